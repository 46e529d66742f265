use crosslane_spec::ArbiterKind::{self, Drrm, Ilqf, InputFirst, Iocf, Islip, Pim, Rrm};
use crosslane_spec::matching::random;

use super::choosers::{Heaviest, Lottery, Seniority, Turn};
use super::handshake::Handshake;
use crate::Sizes;
use crate::cells::Transpose;
use crate::hdl::prelude::*;

/// The arbiters that iterate. They differ in which side proposes, and in how a port chooses.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Iterative {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each cycle of a round.
    pub phase: In,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// After sample: the lane that each output's requests are for.
    pub lanes: Vec<In>,
    /// In the cycle after sample: for each output and input, the queue's length or age.
    pub weights: Vec<Vec<In>>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<Out>,
    /// At commit: the inputs that have one.
    pub matched_inputs: Out,
    /// At commit: the outputs that have an input.
    pub matched_outputs: Out,
    handshake: Handshake,
    /// If inputs propose.
    requests_by_input: Vec<Transpose>,
    matches_by_input: Vec<Transpose>,
    /// For each side, the ports whose choice was served in the cycle before.
    served: Vec<Local>,
    /// One of these four has a chooser for each side and port.
    turns: Vec<Vec<Turn>>,
    seniorities: Vec<Vec<Seniority>>,
    lotteries: Vec<Vec<Lottery>>,
    scales: Vec<Vec<Heaviest>>,
    held_weights: Vec<Vec<Reg>>,
    proposed_weights: Vec<Reg>,
    seeds: Vec<Vec<Const>>,
    output_side: Const,
    /// A proposal counts as served even if it is declined.
    eager: Const,
}

impl Iterative {
    pub fn new(sizes: &Sizes, kind: ArbiterKind) -> Self {
        let (ports, weight_bits) = (sizes.ports, sizes.config.weight_bits());
        let output_side = usize::from(matches!(kind, Drrm | InputFirst));
        let sides = |kinds: &[ArbiterKind]| if kinds.contains(&kind) { 2 } else { 0 };
        let turns = |side| {
            many(ports, || Turn::new(ports, if side == output_side { sizes.lanes } else { 1 }))
        };
        let seeds = |side| (0..ports).map(|port| Const::new(random::seed(port, side))).collect();
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phase: In::new(sizes.timing.round as usize),
            requests: many(ports, || In::new(ports)),
            lanes: many(ports, || In::new(sizes.lane_bits)),
            weights: many(sizes.weighed, || many(ports, || In::new(weight_bits))),
            matches: many(ports, || Out::new(ports)),
            matched_inputs: Out::new(ports),
            matched_outputs: Out::new(ports),
            handshake: Handshake::new(sizes),
            requests_by_input: many(output_side, || Transpose::new(ports)),
            matches_by_input: many(output_side, || Transpose::new(ports)),
            served: many(sides(&[Islip, Rrm, Drrm, InputFirst]), || Local::new(ports)),
            turns: (0..sides(&[Islip, Rrm, Drrm])).map(turns).collect(),
            seniorities: many(sides(&[InputFirst]), || many(ports, || Seniority::new(ports))),
            lotteries: many(sides(&[Pim]), || many(ports, || Lottery::new(ports, 1, false))),
            scales: many(sides(&[Ilqf, Iocf]), || {
                many(ports, || Heaviest::new(ports, weight_bits))
            }),
            held_weights: many(sizes.weighed, || many(ports, || Reg::new(weight_bits))),
            proposed_weights: many(sizes.weighed, || Reg::new(weight_bits)),
            seeds: [false, true].map(seeds).into(),
            output_side: Const::new(output_side),
            eager: Const::new(u8::from(kind == Rrm)),
        }
    }
}

impl Logic for Iterative {
    #[hdl_gen]
    fn update(&mut self) {
        self.handshake.phase.next = self.phase.val();
        self.matched_outputs.next = self.handshake.matched[0].val();
        self.matched_inputs.next = self.handshake.matched[1].val();
        for p in 0..self.requests.len() {
            self.handshake.requests[p].next = self.requests[p].val();
            self.matches[p].next = self.handshake.matches[p].val();
            for t in 0..self.requests_by_input.len() {
                self.requests_by_input[t].rows[p].next = self.requests[p].val();
                self.handshake.requests[p].next = self.requests_by_input[t].columns[p].val();
                self.matches_by_input[t].rows[p].next = self.handshake.matches[p].val();
                self.matches[p].next = self.matches_by_input[t].columns[p].val();
                self.matched_inputs.next = self.handshake.matched[0].val();
                self.matched_outputs.next = self.handshake.matched[1].val();
            }
        }

        // Only the first iteration counts, or a port that always lost it could starve.
        for s in 0..self.served.len() {
            self.served[s].next = self.handshake.matched[s].val() * self.handshake.first.val();
            if self.eager.val().any() && self.output_side.val() == s {
                for p in 0..self.requests.len() {
                    self.served[s].next = self.served[s]
                        .val()
                        .replace_bit(p, self.handshake.first.val() && self.requests[p].val().any());
                }
            }
        }

        for p in 0..self.requests.len() {
            for s in 0..self.turns.len() {
                self.turns[s][p].clear.next = self.clear.val();
                self.turns[s][p].candidates.next = self.handshake.candidates[s][p].val();
                self.turns[s][p].lane.next = self.lanes[p].val() * (self.output_side.val() == s);
                self.turns[s][p].advance.next = self.served[s].val().get_bit(p);
                self.handshake.choices[s][p].next = self.turns[s][p].choice.val();
            }
            for s in 0..self.seniorities.len() {
                self.seniorities[s][p].clear.next = self.clear.val();
                self.seniorities[s][p].candidates.next = self.handshake.candidates[s][p].val();
                self.seniorities[s][p].advance.next = self.served[s].val().get_bit(p);
                self.handshake.choices[s][p].next = self.seniorities[s][p].choice.val();
            }
            for s in 0..self.lotteries.len() {
                self.lotteries[s][p].clear.next = self.clear.val();
                self.lotteries[s][p].seed.next = self.seeds[s][p].val();
                for c in 0..self.requests.len() {
                    self.lotteries[s][p].tickets[c].next =
                        self.handshake.candidates[s][p].val().get_bit(c).into();
                }
                self.lotteries[s][p].draw.next = self.handshake.choosing.val().get_bit(s);
                self.handshake.choices[s][p].next = self.lotteries[s][p].choice.val();
            }
            for s in 0..self.scales.len() {
                self.scales[s][p].candidates.next = self.handshake.candidates[s][p].val();
                self.handshake.choices[s][p].next = self.scales[s][p].choice.val();
            }
        }

        for o in 0..self.weights.len() {
            self.proposed_weights[o].next = self.scales[0][o].weight.val();
            for i in 0..self.requests.len() {
                // An empty queue's age is unknown to a four-state simulator.
                if self.phase.val().get_bit(1) {
                    self.held_weights[o][i].next =
                        self.weights[o][i].val() * self.requests[o].val().get_bit(i);
                }
                self.scales[0][o].weights[i].next = self.held_weights[o][i].val();
                self.scales[1][i].weights[o].next = self.proposed_weights[o].val();
            }
        }
    }
}
