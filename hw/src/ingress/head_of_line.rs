use crate::Sizes;
use crate::bundles::Choice;
use crate::hdl::prelude::*;

/// With FIFO queues: the one output that each lane's oldest packet waits for.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct HeadOfLine {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At h+3: a packet joins an empty queue.
    pub first: Choice<kind::In>,
    /// A queue gets a new head.
    pub head: Choice<kind::In>,
    /// At m: a packet is matched.
    pub pop: In<bool>,
    /// From m: its lane.
    pub pop_lane: In,
    /// At s+2: the packet behind it has been read.
    pub fetched: In<bool>,
    /// For each lane, its head's output. A popped lane has none from m+1 until s+4.
    pub wishes: Vec<Out>,
    ports: Vec<Reg>,
    resting: Reg<bool>,
    waking: Reg<bool>,
}

impl HeadOfLine {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            first: Choice::new(sizes),
            head: Choice::new(sizes),
            pop: In::bit(),
            pop_lane: In::new(sizes.lane_bits),
            fetched: In::bit(),
            wishes: many(sizes.lanes, || Out::new(sizes.ports)),
            ports: many(sizes.lanes, || Reg::new(sizes.port_bits)),
            resting: Reg::bit(),
            waking: Reg::bit(),
        }
    }
}

impl Logic for HeadOfLine {
    #[hdl_gen]
    fn update(&mut self) {
        self.waking.next = self.fetched.val();
        self.resting.next =
            !self.clear.val() && (self.pop.val() || (self.resting.val() && !self.waking.val()));
        for l in 0..self.ports.len() {
            if self.first.valid.val() && self.first.lane.val() == l {
                self.ports[l].next = self.first.port.val();
            } else if self.head.valid.val() && self.head.lane.val() == l {
                self.ports[l].next = self.head.port.val();
            }
            self.wishes[l].next =
                (!self.resting.val() || self.pop_lane.val() != l).to_bits() << self.ports[l].val();
        }
    }
}
