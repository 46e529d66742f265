use crosslane_spec::matching::random;
use crosslane_spec::matching::sw_qps::{PROPOSALS, PROPOSE_AT, WINDOW};

use super::choosers::Lottery;
use super::diary::Diary;
use crate::Sizes;
use crate::cells::Transpose;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Sliding-window queue-proportional sampling.
///
/// Each input proposes to one output, drawn in proportion to its cells that have no slot yet. Each
/// output books its longest proposals into a window of slots, whose first is the round's match.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct SwQps {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each cycle of a round.
    pub phase: In,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// In the cycle after sample: for each output and input, the queue's length.
    pub weights: Vec<Vec<In>>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<OutReg>,
    /// For each input and output, the cells that have a slot.
    booked: Vec<Vec<Reg>>,
    /// And those that have none.
    unbooked: Vec<Vec<Reg>>,
    proposing: Vec<Local>,
    proposed: Vec<Reg>,
    input_slots: Vec<Reg>,
    new_slots: Vec<Local>,
    asking: Local,
    /// The round had a request, and its bookings are made.
    sliding: Reg<bool>,
    lotteries: Vec<Lottery>,
    proposals: Transpose,
    diaries: Vec<Diary>,
    due: Transpose,
    seeds: Vec<Const>,
    propose_at: Const,
    pick_phases: Const,
    match_at: Const,
}

impl SwQps {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, bits) = (sizes.ports, sizes.config.weight_bits());
        let picks = (0..PROPOSALS).map(|pick| 1 << (PROPOSE_AT + 1 + 2 * pick));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phase: In::new(sizes.timing.round as usize),
            requests: many(ports, || In::new(ports)),
            weights: many(ports, || many(ports, || In::new(bits))),
            matches: many(ports, || OutReg::new(ports)),
            booked: many(ports, || many(ports, || Reg::new(value_bits(WINDOW)))),
            unbooked: many(ports, || many(ports, || Reg::new(bits))),
            proposing: many(ports, || Local::new(bits)),
            proposed: many(ports, || Reg::new(bits)),
            input_slots: many(ports, || Reg::new(WINDOW)),
            new_slots: many(ports, || Local::new(WINDOW)),
            asking: Local::new(ports),
            sliding: Reg::bit(),
            lotteries: many(ports, || Lottery::new(ports, bits, true)),
            proposals: Transpose::new(ports),
            diaries: many(ports, || Diary::new(sizes)),
            due: Transpose::new(ports),
            seeds: (0..ports).map(|input| Const::new(random::seed(input, true))).collect(),
            propose_at: Const::new(PROPOSE_AT),
            pick_phases: Const::new(picks.sum::<u64>()),
            match_at: Const::new(sizes.timing.round - 2),
        }
    }
}

impl Logic for SwQps {
    #[hdl_gen]
    fn update(&mut self) {
        self.asking.next = 0.into();
        for o in 0..self.diaries.len() {
            self.asking.next = self.asking.val() | self.requests[o].val();
            self.diaries[o].clear.next = self.clear.val();
            self.diaries[o].load.next = self.phase.val().get_bit(self.propose_at.val());
            self.diaries[o].proposals.next = self.proposals.columns[o].val();
            self.diaries[o].pick.next = (self.phase.val() & self.pick_phases.val()).any();
            self.diaries[o].slide.next = self.sliding.val();
            self.due.rows[o].next = self.diaries[o].due.val() & self.requests[o].val();
        }
        self.sliding.next =
            self.phase.val().get_bit(self.match_at.val()) && self.asking.val().any();

        for i in 0..self.lotteries.len() {
            self.lotteries[i].clear.next = self.clear.val();
            self.lotteries[i].seed.next = self.seeds[i].val();
            self.lotteries[i].draw.next = self.phase.val().get_bit(self.propose_at.val());
            self.proposals.rows[i].next = self.lotteries[i].choice.val();
            self.proposing[i].next = 0.into();
            self.new_slots[i].next = 0.into();
            for o in 0..self.diaries.len() {
                if self.phase.val().get_bit(1) {
                    self.unbooked[i][o].next = (self.weights[o][i].val() - self.booked[i][o].val())
                        * (self.requests[o].val().get_bit(i)
                            && self.weights[o][i].val() > self.booked[i][o].val());
                }
                self.lotteries[i].tickets[o].next = self.unbooked[i][o].val();
                self.proposing[i].next = self.proposing[i].val()
                    | (self.unbooked[i][o].val() * self.lotteries[i].choice.val().get_bit(o));

                self.diaries[o].lengths[i].next = self.proposed[i].val();
                self.diaries[o].input_slots[i].next = self.input_slots[i].val();
                self.new_slots[i].next = self.new_slots[i].val()
                    | (self.diaries[o].slot.val() * self.diaries[o].chosen.val().get_bit(i));
                if self.clear.val() {
                    self.booked[i][o].next = 0.into();
                } else if self.sliding.val() && self.diaries[o].due.val().get_bit(i) {
                    self.booked[i][o].next = self.booked[i][o].val() - 1;
                } else if self.diaries[o].chosen.val().get_bit(i)
                    && self.diaries[o].slot.val().any()
                {
                    self.booked[i][o].next = self.booked[i][o].val() + 1;
                }
            }

            if self.phase.val().get_bit(self.propose_at.val()) {
                self.proposed[i].next = self.proposing[i].val();
            }
            self.input_slots[i].next = self.input_slots[i].val() | self.new_slots[i].val();
            if self.clear.val() {
                self.input_slots[i].next = 0.into();
            } else if self.sliding.val() {
                self.input_slots[i].next = self.input_slots[i].val() >> 1;
            }
            self.matches[i].next =
                self.due.columns[i].val() * self.phase.val().get_bit(self.match_at.val());
        }
    }
}
