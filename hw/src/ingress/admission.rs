use crosslane_spec::counters::{Event, Fault};
use crosslane_spec::pins::Control;

use crate::Sizes;
use crate::bundles::{Choice, Header, Sweep, event_bit, event_bits};
use crate::cells::{Ram, Read, RoundRobin};
use crate::hdl::prelude::*;

/// Decides whether a packet is stored, and keeps count of the credit that its sender has spent.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Admission {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The message on this input's control pins.
    pub advertised: In,
    /// At h+1: a packet starts.
    pub start: In<bool>,
    /// At h+1: a packet starts that is not read.
    pub too_soon: In<bool>,
    /// At h+1: the lane that it came on.
    pub input_lane: In,
    /// At h+2.
    pub header: Header<kind::In>,
    /// At h+2: it has an output.
    pub routed: In<bool>,
    /// At h+2: its output and output lane, valid if the SL has a lane.
    pub target: Choice<kind::In>,
    /// At h+2: some of its copies have no lane.
    pub lacking: In<bool>,
    /// At h+2: the input holds a VL15 packet.
    pub mailbox_full: In<bool>,
    /// At h+3: the packet is stored.
    pub stored: OutReg<bool>,
    /// At h+3: it is stored for this output, and valid if it joins a data lane's queue.
    pub admitted: Choice<kind::OutReg>,
    /// At h+3: it is dropped, and its sender is owed credit.
    pub refund: OutReg<bool>,
    /// A bit for each event: at h+2 that it is received, and at h+3 its first fault.
    pub events: Out,
    /// At h+3, for a marking scheme: the credit that it leaves its lane.
    pub room: Vec<OutReg>,
    /// A bit for each cause to drop it.
    faults: Reg,
    first_fault: RoundRobin,
    dropped: Local<bool>,
    judging: Reg<bool>,
    unread: Reg<bool>,
    /// The lane's credit before this packet. It never exceeds a lane's share, so the totals that
    /// it comes from need only their low bits.
    free: Reg,
    spent: Reg,
    total: Reg,
    recording: Reg<bool>,
    causes: Local,
    limits: Ram,
    received: Ram,
    lane_at: Const,
    kind_at: Const,
    no_lane_at: Const,
    receiving: Const,
}

impl Admission {
    pub fn new(sizes: &Sizes) -> Self {
        let share_bits = sizes.share_bits;
        let per_lane = || Ram::new(1 << sizes.lane_bits, share_bits, Read::Direct);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            advertised: In::new(Control::BITS),
            start: In::bit(),
            too_soon: In::bit(),
            input_lane: In::new(sizes.lane_bits),
            header: Header::new(sizes),
            routed: In::bit(),
            target: Choice::new(sizes),
            lacking: In::bit(),
            mailbox_full: In::bit(),
            stored: OutReg::bit(),
            admitted: Choice::new(sizes),
            refund: OutReg::bit(),
            events: Out::new(event_bits()),
            room: many(sizes.detectors, || OutReg::new(share_bits)),
            faults: Reg::new(Fault::NoLane as usize + 1),
            first_fault: RoundRobin::new(Fault::NoLane as usize + 1),
            dropped: Local::bit(),
            judging: Reg::bit(),
            unread: Reg::bit(),
            free: Reg::new(share_bits),
            spent: Reg::new(share_bits),
            total: Reg::new(share_bits),
            recording: Reg::bit(),
            causes: Local::new(Fault::NoLane as usize),
            limits: per_lane(),
            received: per_lane(),
            lane_at: Const::new(Control::LANE_AT),
            kind_at: Const::new(Control::KIND_AT),
            no_lane_at: Const::new(Fault::NoLane as u8),
            receiving: Const::new(
                1 << event_bit(Event::Received) | 1 << event_bit(Event::ReceivedData),
            ),
        }
    }
}

impl Logic for Admission {
    #[hdl_gen]
    fn update(&mut self) {
        // Limits come from the pins, so that a packet is judged by what its sender could know.
        self.limits.write.next = self.advertised.val() >> self.kind_at.val();
        self.limits.write_address.next = self.advertised.val() >> self.lane_at.val();
        self.limits.write_data.next = self.advertised.val();

        self.limits.address[0].next = self.input_lane.val();
        self.received.address[0].next = self.input_lane.val();
        self.free.next = self.limits.data[0].val() - self.received.data[0].val();
        self.spent.next = self.received.data[0].val();
        self.judging.next = self.start.val();
        self.unread.next = self.too_soon.val();
        for d in 0..self.room.len() {
            self.room[d].next = self.free.val() - self.header.blocks.val();
        }

        // In the order of `Fault`, after its first.
        self.causes.next = self.header.malformed.val().to_bits()
            | ((!self.header.lane_exists.val() && !self.header.urgent.val()).to_bits() << 1)
            | ((!self.header.urgent.val() && self.free.val() < self.header.blocks.val()).to_bits()
                << 2)
            | ((self.header.urgent.val() && self.mailbox_full.val()).to_bits() << 3)
            | ((!self.routed.val()).to_bits() << 4)
            | ((!self.header.urgent.val() && !self.target.valid.val()).to_bits() << 5);
        self.dropped.next = self.causes.val().any();
        self.faults.next = (((self.causes.val() << 1)
            | (self.lacking.val().to_bits() << self.no_lane_at.val()))
            * self.judging.val())
            | self.unread.val().to_bits();
        self.first_fault.requests.next = self.faults.val();
        self.first_fault.pointer.next = 0.into();
        self.events.next = self.first_fault.choice.val()
            | (self.receiving.val() * (self.judging.val() && !self.header.malformed.val()));

        if self.judging.val() {
            Choice::join(&mut self.target, &mut self.admitted);
        }
        self.stored.next = self.judging.val() && !self.dropped.val();
        self.admitted.valid.next =
            self.judging.val() && !self.dropped.val() && !self.header.urgent.val();
        self.refund.next =
            self.judging.val() && self.header.lane_exists.val() && self.dropped.val();

        self.recording.next = self.judging.val() && self.header.lane_exists.val();
        self.received.write.next = (self.recording.val() || self.sweep.active.val()).into();
        self.received.write_data.next = self.total.val();
        if self.sweep.active.val() {
            self.received.write_address.next = self.sweep.index.val();
            self.total.next = 0.into();
        } else {
            self.received.write_address.next = self.header.lane.val();
            self.total.next = self.spent.val() + self.header.blocks.val();
        }
    }
}
