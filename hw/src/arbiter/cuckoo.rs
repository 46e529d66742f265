use crosslane_spec::matching::CUCKOO_EPOCH;

use super::evictor::Evictor;
use super::wave::Wave;
use crate::Sizes;
use crate::cells::Transpose;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// The cuckoo arbiter. A pair that has a claim and a request is matched, and a wave matches the rest.
///
/// Each match is a claim for later rounds, until an input that was left out takes the output over.
/// An epoch begins by giving all claims to the next diagonal, which bounds every wait.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Cuckoo {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<OutReg>,
    /// At commit: the inputs that have one.
    pub matched_inputs: OutReg,
    /// At commit: the outputs that have an input.
    pub matched_outputs: OutReg,
    /// A bit for the output that each input has a claim on. No two have the same.
    claims: Vec<Reg>,
    keeping: Vec<Local>,
    keeping_inputs: Local,
    keeping_outputs: Local,
    kept: Vec<Reg>,
    /// At commit: the inputs that have a request.
    asking: Reg,
    asking_now: Local,
    /// At commit: the round had a request.
    counts: Local<bool>,
    rounds: Reg,
    /// After commit or reset: an epoch begins.
    beginning: Reg<bool>,
    /// A bit for the output that input 0 claims next.
    diagonal: Reg,
    by_input: Transpose,
    wave: Wave,
    evictor: Evictor,
    last_round: Const,
    ports: Const,
}

impl Cuckoo {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            commit: In::bit(),
            requests: many(ports, || In::new(ports)),
            matches: many(ports, || OutReg::new(ports)),
            matched_inputs: OutReg::new(ports),
            matched_outputs: OutReg::new(ports),
            claims: many(ports, || Reg::new(ports)),
            keeping: many(ports, || Local::new(ports)),
            keeping_inputs: Local::new(ports),
            keeping_outputs: Local::new(ports),
            kept: many(ports, || Reg::new(ports)),
            asking: Reg::new(ports),
            asking_now: Local::new(ports),
            counts: Local::bit(),
            rounds: Reg::new(index_bits(CUCKOO_EPOCH)),
            beginning: Reg::bit(),
            diagonal: Reg::new(ports),
            by_input: Transpose::new(ports),
            wave: Wave::new(ports),
            evictor: Evictor::new(ports),
            last_round: Const::new(CUCKOO_EPOCH - 1),
            ports: Const::new(ports),
        }
    }
}

impl Logic for Cuckoo {
    #[hdl_gen]
    fn update(&mut self) {
        self.keeping_outputs.next = 0.into();
        self.asking_now.next = 0.into();
        for p in 0..self.claims.len() {
            self.by_input.rows[p].next = self.requests[p].val();
            self.asking_now.next = self.asking_now.val() | self.requests[p].val();
            self.keeping[p].next = self.by_input.columns[p].val() & self.claims[p].val();
            self.keeping_inputs.next =
                self.keeping_inputs.val().replace_bit(p, self.keeping[p].val().any());
            self.keeping_outputs.next = self.keeping_outputs.val() | self.keeping[p].val();
            self.kept[p].next = self.keeping[p].val();
            self.wave.requests[p].next = self.by_input.columns[p].val();
            self.evictor.requests[p].next = self.by_input.columns[p].val();
            self.matches[p].next =
                (self.kept[p].val() | self.wave.matches[p].val()) * !self.commit.val();
        }
        self.wave.free_inputs.next = !self.keeping_inputs.val();
        self.wave.free_outputs.next = !self.keeping_outputs.val();
        self.matched_inputs.next = !self.wave.spare_inputs.val() * !self.commit.val();
        self.matched_outputs.next = !self.wave.spare_outputs.val() * !self.commit.val();
        self.asking.next = self.asking_now.val() * !self.commit.val();
        self.counts.next = self.commit.val() && self.asking.val().any();

        self.evictor.clear.next = self.clear.val();
        self.evictor.commit.next = self.counts.val();
        self.evictor.left_out.next = self.asking.val() & !self.matched_inputs.val();
        self.evictor.forget.next = self.beginning.val();
        for i in 0..self.claims.len() {
            if self.beginning.val() {
                self.claims[i].next =
                    (self.diagonal.val() >> i) | (self.diagonal.val() << (self.ports.val() - i));
            } else {
                self.claims[i].next = (self.claims[i].val() & !self.evictor.contested.val())
                    | self.evictor.won[i].val();
                if self.commit.val() && self.asking.val().get_bit(i) {
                    self.claims[i].next = self.matches[i].val();
                } else if self.counts.val() {
                    self.claims[i].next = self.claims[i].val() & !self.matched_outputs.val();
                }
            }
        }

        self.beginning.next =
            self.clear.val() || (self.counts.val() && self.rounds.val() == self.last_round.val());
        if self.clear.val() {
            self.rounds.next = 0.into();
            self.diagonal.next = 1.into();
        } else if self.counts.val() {
            self.rounds.next = self.rounds.val() + 1;
        } else if self.beginning.val() {
            self.diagonal.next =
                (self.diagonal.val() << 1) | (self.diagonal.val() >> (self.ports.val() - 1));
        }
    }
}
