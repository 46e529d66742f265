use crate::Sizes;
use crate::cells::Transpose;
use crate::hdl::prelude::*;

/// The iterations of a round: in one cycle the ports of one side propose, and in the next those of
/// the other accept. Each iteration matches ports that the ones before left unmatched.
///
/// Side 0 proposes and side 1 accepts. What each port chooses is decided outside.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Handshake {
    title: Title,
    /// A bit for each cycle of a round.
    pub phase: In,
    /// After sample: for each proposer, those that it could be matched with.
    pub requests: Vec<In>,
    /// A bit for the side whose choices count in this cycle.
    pub choosing: Out,
    /// For each side and port, those that it chooses from.
    pub candidates: Vec<Vec<Out>>,
    /// The one that it chooses, in the same cycle.
    pub choices: Vec<Vec<In>>,
    /// The matches are those of the first iteration, and were chosen in the cycle before.
    pub first: Out<bool>,
    /// At commit: for each accepter, a bit for its proposer.
    pub matches: Vec<OutReg>,
    /// At commit: for each side, the ports that are matched.
    pub matched: Vec<Out>,
    proposals: Vec<Reg>,
    offers: Transpose,
    offered: Local,
    accepted: Local,
    /// The matched ports have registers of their own, as much of the switch waits for them.
    proposers: Reg,
    accepters: Reg,
    /// All ones if there is more than one iteration, so that a single one pays nothing for others.
    iterating: Const,
    propose_phases: Const,
    after_first: Const,
    commit: Const,
}

impl Handshake {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, iterations) = (sizes.ports, sizes.config.arbiter.iterations());
        let commit = sizes.timing.round as usize - 1;
        let start = commit - 2 * iterations;
        Self {
            title: Title::of::<Self>(),
            phase: In::new(commit + 1),
            requests: many(ports, || In::new(ports)),
            choosing: Out::new(2),
            candidates: many(2, || many(ports, || Out::new(ports))),
            choices: many(2, || many(ports, || In::new(ports))),
            first: Out::bit(),
            matches: many(ports, || OutReg::new(ports)),
            matched: many(2, || Out::new(ports)),
            proposals: many(ports, || Reg::new(ports)),
            offers: Transpose::new(ports),
            offered: Local::new(ports),
            accepted: Local::new(ports),
            proposers: Reg::new(ports),
            accepters: Reg::new(ports),
            iterating: Const::new(if iterations > 1 { u64::MAX } else { 0 }),
            propose_phases: Const::new((start..commit).step_by(2).map(|at| 1 << at).sum::<u64>()),
            after_first: Const::new(start + 2),
            commit: Const::new(commit),
        }
    }
}

impl Logic for Handshake {
    #[hdl_gen]
    fn update(&mut self) {
        self.choosing.next = (self.phase.val() & self.propose_phases.val()).any().to_bits()
            | ((self.phase.val() & (self.propose_phases.val() << 1)).any().to_bits() << 1);
        self.first.next = self.phase.val().get_bit(self.after_first.val());
        self.matched[1].next = self.accepters.val();
        self.matched[0].next = self.proposers.val();
        self.accepted.next = 0.into();
        for a in 0..self.matches.len() {
            self.accepted.next = self.accepted.val() | self.choices[1][a].val();
        }

        self.offered.next = 0.into();
        for p in 0..self.proposals.len() {
            self.candidates[0][p].next = (self.requests[p].val()
                & !(self.accepters.val() & self.iterating.val()))
                * !(self.matched[0].val().get_bit(p) && self.iterating.val().any());
            self.proposals[p].next = self.choices[0][p].val();
            self.offers.rows[p].next = self.proposals[p].val();
            self.offered.next = self.offered.val() | self.proposals[p].val();
            self.candidates[1][p].next = self.offers.columns[p].val();
        }

        if self.phase.val().get_bit(self.commit.val()) {
            self.proposers.next = 0.into();
            self.accepters.next = 0.into();
            for a in 0..self.matches.len() {
                self.matches[a].next = 0.into();
            }
        } else if self.choosing.val().get_bit(1) {
            self.proposers.next =
                (self.proposers.val() & self.iterating.val()) | self.accepted.val();
            self.accepters.next =
                (self.accepters.val() & self.iterating.val()) | self.offered.val();
            for a in 0..self.matches.len() {
                self.matches[a].next =
                    (self.matches[a].val() & self.iterating.val()) | self.choices[1][a].val();
            }
        }
    }
}
