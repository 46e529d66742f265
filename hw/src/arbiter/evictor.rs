use super::choosers::Turn;
use crate::cells::Transpose;
use crate::hdl::prelude::*;

/// Finds the outputs that the cuckoo arbiter's left-out inputs take over, between two rounds.
///
/// Each wishes for its next output in turn, and each output yields to its next wisher. Queues that
/// have asked in every round of the epoch come first: they are likely long, and keep a match longer.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Evictor {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// From two cycles before commit: for each input, the outputs that it asks for.
    pub requests: Vec<In>,
    /// The last cycle of a round that has a request.
    pub commit: In<bool>,
    /// At commit: the inputs that asked and have no match.
    pub left_out: In,
    /// An epoch begins, as one does after reset.
    pub forget: In<bool>,
    /// In the cycle after commit: a bit for the output that each input takes over.
    pub won: Vec<Out>,
    /// In the same cycle: all of those outputs.
    pub contested: Out,
    asking: Vec<Reg>,
    /// For each input, the outputs that it has asked for in every round of the epoch.
    steady: Vec<Reg>,
    candidates: Vec<Reg>,
    wishes: Vec<Reg>,
    was_contested: Reg,
    wishers: Vec<Turn>,
    by_output: Transpose,
    yielders: Vec<Turn>,
    by_input: Transpose,
}

impl Evictor {
    pub fn new(ports: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            requests: many(ports, || In::new(ports)),
            commit: In::bit(),
            left_out: In::new(ports),
            forget: In::bit(),
            won: many(ports, || Out::new(ports)),
            contested: Out::new(ports),
            asking: many(ports, || Reg::new(ports)),
            steady: many(ports, || Reg::new(ports)),
            candidates: many(ports, || Reg::new(ports)),
            wishes: many(ports, || Reg::new(ports)),
            was_contested: Reg::new(ports),
            wishers: many(ports, || Turn::new(ports, 1)),
            by_output: Transpose::new(ports),
            yielders: many(ports, || Turn::new(ports, 1)),
            by_input: Transpose::new(ports),
        }
    }
}

impl Logic for Evictor {
    #[hdl_gen]
    fn update(&mut self) {
        self.contested.next = 0.into();
        for i in 0..self.requests.len() {
            self.asking[i].next = self.requests[i].val();
            if self.forget.val() {
                self.steady[i].next = !0.to_bits();
            } else if self.commit.val() {
                self.steady[i].next = self.steady[i].val() & self.asking[i].val();
            }
            self.candidates[i].next = self.asking[i].val();
            if (self.asking[i].val() & self.steady[i].val()).any() {
                self.candidates[i].next = self.asking[i].val() & self.steady[i].val();
            }

            self.wishers[i].clear.next = self.clear.val();
            self.wishers[i].lane.next = 0.into();
            self.wishers[i].candidates.next = self.candidates[i].val();
            self.wishers[i].advance.next = self.wishes[i].val().any();
            self.wishes[i].next = self.wishers[i].choice.val()
                * (!self.clear.val() && self.commit.val() && self.left_out.val().get_bit(i));
            self.contested.next = self.contested.val() | self.wishes[i].val();
            self.by_output.rows[i].next = self.wishes[i].val();
            self.won[i].next = self.by_input.columns[i].val();
        }

        self.was_contested.next = self.contested.val() * !self.clear.val();
        for o in 0..self.yielders.len() {
            self.yielders[o].clear.next = self.clear.val();
            self.yielders[o].lane.next = 0.into();
            self.yielders[o].candidates.next = self.by_output.columns[o].val();
            self.yielders[o].advance.next = self.was_contested.val().get_bit(o);
            self.by_input.rows[o].next = self.yielders[o].choice.val();
        }
    }
}
