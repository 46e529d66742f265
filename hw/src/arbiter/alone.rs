use super::Arbiter;
use crate::Sizes;
use crate::cells::Transpose;
use crate::hdl::prelude::*;

/// The arbiter with no switch around it: it runs one round for each `start`.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Alone {
    title: Title,
    /// Reset.
    pub reset: In<bool>,
    /// The first cycle of a round.
    pub start: In<bool>,
    /// After start: for each input, the outputs that it asks for.
    pub request: Vec<In>,
    /// After start: the lane that each output's requests are for.
    pub lane: Vec<In>,
    /// In the cycle after start: for each input and output, the queue's length or age.
    pub weight: Vec<Vec<In>>,
    /// The last cycle of a round.
    pub done: Out<bool>,
    /// With done: a bit for each input's output.
    pub grant: Vec<Out>,
    by_output: Transpose,
    phases: Phases,
    matcher: Arbiter,
}

pinned!(Alone { reset, start, request, lane, weight, done, grant });

impl Alone {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, weight_bits) = (sizes.ports, sizes.config.weight_bits());
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            start: In::bit(),
            request: many(ports, || In::new(ports)),
            lane: many(ports, || In::new(sizes.lane_bits)),
            weight: many(sizes.weighed, || many(ports, || In::new(weight_bits))),
            done: Out::bit(),
            grant: many(ports, || Out::new(ports)),
            by_output: Transpose::new(ports),
            phases: Phases::new(sizes.timing.round as usize),
            matcher: Arbiter::new(sizes),
        }
    }
}

impl Logic for Alone {
    #[hdl_gen]
    fn update(&mut self) {
        self.phases.reset.next = self.reset.val();
        self.phases.start.next = self.start.val();
        self.done.next = self.phases.done.val();
        self.matcher.clear.next = self.phases.clear.val();
        self.matcher.phase.next = self.phases.phase.val();
        for p in 0..self.request.len() {
            self.by_output.rows[p].next = self.request[p].val();
            self.matcher.requests[p].next = self.by_output.columns[p].val();
            self.matcher.lanes[p].next = self.lane[p].val();
            for o in 0..self.weight.len() {
                self.matcher.weights[o][p].next = self.weight[p][o].val();
            }
            self.grant[p].next = self.matcher.matches[p].val();
        }
    }
}

/// Counts the cycles of a round. As in the switch, the arbiter is cleared at a commit.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
struct Phases {
    title: Title,
    reset: In<bool>,
    start: In<bool>,
    /// The cycle after a reset.
    clear: OutReg<bool>,
    /// A bit for each cycle of a round, and none between rounds.
    phase: Out,
    done: Out<bool>,
    /// The phases after the first.
    later: Reg,
    last: Const,
}

impl Phases {
    fn new(round: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            start: In::bit(),
            clear: OutReg::bit(),
            phase: Out::new(round),
            done: Out::bit(),
            later: Reg::new(round - 1),
            last: Const::new(round - 2),
        }
    }
}

impl Logic for Phases {
    #[hdl_gen]
    fn update(&mut self) {
        self.phase.next = (self.later.val() << 1) | self.start.val().to_bits();
        self.done.next = self.later.val().get_bit(self.last.val()) && !self.clear.val();
        self.clear.next = self.reset.val();
        if self.reset.val() {
            self.later.next = 1.to_bits() << self.last.val();
        } else {
            self.later.next = self.phase.val();
        }
    }
}
