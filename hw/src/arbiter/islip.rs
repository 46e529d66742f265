use crate::Sizes;
use crate::cells::RoundRobin;
use crate::hdl::prelude::*;

/// The cycle of a round in which the first iteration accepts.
const FIRST_ACCEPT: usize = 2;

/// iSLIP: each iteration takes one cycle to grant and one to accept.
///
/// An output keeps a grant pointer for each lane. With only one, traffic on other lanes could carry
/// it past the same input every time.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Islip {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each cycle of a round.
    pub phase: In,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// After sample: the lane that each output's requests are for.
    pub lanes: Vec<In>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<OutReg>,
    /// At commit: the inputs that have one.
    pub matched_inputs: OutReg,
    /// At commit: the outputs that have an input.
    pub matched_outputs: Out,
    grants: Vec<Reg>,
    /// For each input, the outputs that granted it.
    offers: Vec<Local>,
    offered: Local,
    grant_pointers: Vec<Vec<Reg>>,
    past_grants: Vec<Reg>,
    accept_pointers: Vec<Reg>,
    granters: Vec<RoundRobin>,
    accepters: Vec<RoundRobin>,
    /// All ones if there is more than one iteration, so that a single one pays nothing for others.
    iterating: Const,
    accept_phases: Const,
    first_accept: Const,
    commit: Const,
}

impl Islip {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, iterations) = (sizes.ports, sizes.config.arbiter.iterations());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phase: In::new(sizes.timing.round as usize),
            requests: many(ports, || In::new(ports)),
            lanes: many(ports, || In::new(sizes.lane_bits)),
            matches: many(ports, || OutReg::new(ports)),
            matched_inputs: OutReg::new(ports),
            matched_outputs: Out::new(ports),
            grants: many(ports, || Reg::new(ports)),
            offers: many(ports, || Local::new(ports)),
            offered: Local::new(ports),
            grant_pointers: many(ports, || many(sizes.lanes, || Reg::new(ports))),
            past_grants: many(ports, || Reg::new(ports)),
            accept_pointers: many(ports, || Reg::new(ports)),
            granters: many(ports, || RoundRobin::new(ports)),
            accepters: many(ports, || RoundRobin::new(ports)),
            iterating: Const::new(if iterations > 1 { u64::MAX } else { 0 }),
            accept_phases: Const::new(
                (0..iterations).map(|i| 1u64 << (FIRST_ACCEPT + 2 * i)).sum::<u64>(),
            ),
            first_accept: Const::new(FIRST_ACCEPT),
            commit: Const::new(sizes.timing.round - 1),
        }
    }
}

impl Logic for Islip {
    #[hdl_gen]
    fn update(&mut self) {
        self.matched_outputs.next = 0.into();
        for i in 0..self.matches.len() {
            self.matched_outputs.next = self.matched_outputs.val() | self.matches[i].val();
        }

        self.offered.next = 0.into();
        for o in 0..self.grants.len() {
            self.granters[o].requests.next = (self.requests[o].val()
                & !(self.matched_inputs.val() & self.iterating.val()))
                * !(self.matched_outputs.val().get_bit(o) && self.iterating.val().any());
            self.granters[o].pointer.next = self.grant_pointers[o][self.lanes[o].val()].val();
            self.grants[o].next = self.granters[o].choice.val();
            self.past_grants[o].next = self.granters[o].following.val();
            self.offered.next = self.offered.val() | self.grants[o].val();
            for i in 0..self.offers.len() {
                self.offers[i].next =
                    self.offers[i].val().replace_bit(o, self.grants[o].val().get_bit(i));
            }
            // The cycle after the first accept shows the matches of the first iteration alone.
            for l in 0..self.grant_pointers[0].len() {
                if self.clear.val() {
                    self.grant_pointers[o][l].next = 0.into();
                } else if self.phase.val().get_bit(self.first_accept.val() + 1)
                    && self.matched_outputs.val().get_bit(o)
                    && self.lanes[o].val() == l
                {
                    self.grant_pointers[o][l].next = self.past_grants[o].val();
                }
            }
        }

        for i in 0..self.matches.len() {
            self.accepters[i].requests.next = self.offers[i].val();
            self.accepters[i].pointer.next = self.accept_pointers[i].val();
            if self.clear.val() {
                self.accept_pointers[i].next = 0.into();
            } else if self.phase.val().get_bit(self.first_accept.val())
                && self.offered.val().get_bit(i)
            {
                self.accept_pointers[i].next = self.accepters[i].following.val();
            }
        }

        if self.phase.val().get_bit(self.commit.val()) {
            self.matched_inputs.next = 0.into();
            for i in 0..self.matches.len() {
                self.matches[i].next = 0.into();
            }
        } else if (self.phase.val() & self.accept_phases.val()).any() {
            self.matched_inputs.next =
                (self.matched_inputs.val() & self.iterating.val()) | self.offered.val();
            for i in 0..self.matches.len() {
                self.matches[i].next =
                    (self.matches[i].val() & self.iterating.val()) | self.accepters[i].choice.val();
            }
        }
    }
}
