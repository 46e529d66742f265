use crate::Sizes;
use crate::bundles::{Choice, Sweep};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// One output's starvation guard: reserves it for a queue that has waited since the last visit.
///
/// The reservation ends when the queue is served, its lane closes, or the patrol moves on.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Guard {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The queue that the patrol is at, valid in its first round there.
    pub visited: Choice<kind::In>,
    /// It may reserve on this visit.
    pub enforcing: In<bool>,
    /// For each lane, the inputs that wait for it.
    pub requests: Vec<In>,
    /// The lanes that may compete.
    pub open: In,
    /// At m: this queue is served.
    pub served: Choice<kind::In>,
    /// Match this output with the visited queue only.
    pub reserved: OutReg<bool>,
    /// m+1, which is never a sample, so `stale` needs only one write port.
    acquitting: Reg<bool>,
    visited_queue: Local,
    served_queue: Local,
    lane_requests: Local,
    /// For each queue: it was waiting at its last visit, and has not been served since.
    stale: Ram,
    lane_bits: Const,
}

impl Guard {
    pub fn new(sizes: &Sizes) -> Self {
        let queue_bits = sizes.port_bits + sizes.lane_bits;
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            sample: In::bit(),
            visited: Choice::new(sizes),
            enforcing: In::bit(),
            requests: many(sizes.lanes, || In::new(sizes.ports)),
            open: In::new(sizes.lanes),
            served: Choice::new(sizes),
            reserved: OutReg::bit(),
            acquitting: Reg::bit(),
            visited_queue: Local::new(queue_bits),
            served_queue: Local::new(queue_bits),
            lane_requests: Local::new(sizes.ports),
            stale: Ram::new(1 << queue_bits, 1, Read::Direct),
            lane_bits: Const::new(sizes.lane_bits),
        }
    }
}

impl Logic for Guard {
    #[hdl_gen]
    fn update(&mut self) {
        self.visited_queue.next =
            (self.visited.port.val() << self.lane_bits.val()) | self.visited.lane.val();
        self.served_queue.next =
            (self.served.port.val() << self.lane_bits.val()) | self.served.lane.val();
        self.lane_requests.next = self.requests[self.visited.lane.val()].val();
        self.acquitting.next = self.served.valid.val();

        self.stale.address[0].next = self.visited_queue.val();
        if self.sweep.active.val()
            || (self.acquitting.val() && self.served_queue.val() == self.visited_queue.val())
            || (self.sample.val() && !self.open.val().get_bit(self.visited.lane.val()))
        {
            self.reserved.next = false;
        } else if self.sample.val() && self.visited.valid.val() {
            self.reserved.next = self.enforcing.val() && self.stale.data[0].val().any();
        }

        self.stale.write.next = (self.sweep.active.val()
            || self.acquitting.val()
            || (self.sample.val() && self.visited.valid.val()))
        .into();
        self.stale.write_data.next = 0.into();
        if self.sweep.active.val() {
            self.stale.write_address.next = self.sweep.index.val();
        } else if self.sample.val() {
            self.stale.write_address.next = self.visited_queue.val();
            self.stale.write_data.next =
                self.lane_requests.val().get_bit(self.visited.port.val()).into();
        } else {
            self.stale.write_address.next = self.served_queue.val();
        }
    }
}
