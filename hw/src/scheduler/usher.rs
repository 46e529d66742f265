use crate::Sizes;
use crate::cells::RoundRobin;
use crate::hdl::prelude::*;

/// Gives VL15 its priority: calls one waiting packet in each round, in turn.
///
/// In the next round, that packet's ports ask for each other and nothing else.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Usher {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// At sample: the inputs at which a VL15 packet waits.
    pub waiting: In,
    /// The output of each.
    pub targets: Vec<In>,
    /// At sample: the outputs that would take one.
    pub accepting: In,
    /// At commit: the inputs that are matched.
    pub matched_inputs: In,
    /// At commit: a bit for the input that is called for the next round.
    pub next_input: OutReg,
    /// At commit: a bit for its output.
    pub next_output: OutReg,
    /// At m: a bit for the input whose match is for its VL15 packet.
    pub sent: OutReg,
    eligible: Local,
    found: Local,
    target: Reg,
    /// The input that is called for this round.
    called: Reg,
    pointer: Reg,
    after_input: Reg,
    after_called: Reg,
    turn: RoundRobin,
}

impl Usher {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            commit: In::bit(),
            waiting: In::new(ports),
            targets: many(ports, || In::new(sizes.port_bits)),
            accepting: In::new(ports),
            matched_inputs: In::new(ports),
            next_input: OutReg::new(ports),
            next_output: OutReg::new(ports),
            sent: OutReg::new(ports),
            eligible: Local::new(ports),
            found: Local::new(sizes.port_bits),
            target: Reg::new(sizes.port_bits),
            called: Reg::new(ports),
            pointer: Reg::new(ports),
            after_input: Reg::new(ports),
            after_called: Reg::new(ports),
            turn: RoundRobin::new(ports),
        }
    }
}

impl Logic for Usher {
    #[hdl_gen]
    fn update(&mut self) {
        self.found.next = 0.into();
        for i in 0..self.targets.len() {
            self.eligible.next = self
                .eligible
                .val()
                .replace_bit(i, self.accepting.val().get_bit(self.targets[i].val()));
            self.found.next =
                self.found.val() | (self.targets[i].val() * self.next_input.val().get_bit(i));
        }
        self.turn.requests.next = self.waiting.val() & !self.sent.val() & self.eligible.val();
        self.turn.pointer.next = self.pointer.val();
        if self.clear.val() {
            self.next_input.next = 0.into();
        } else if self.sample.val() {
            self.next_input.next = self.turn.choice.val();
            self.after_input.next = self.turn.following.val();
        }
        self.target.next = self.found.val();
        self.next_output.next = self.next_input.val().any().to_bits() << self.target.val();

        if self.commit.val() {
            self.called.next = self.next_input.val();
            self.after_called.next = self.after_input.val();
        }
        self.sent.next = (self.called.val() & self.matched_inputs.val()) * self.commit.val();
        if self.clear.val() {
            self.pointer.next = 0.into();
        } else if self.commit.val() && (self.called.val() & self.matched_inputs.val()).any() {
            self.pointer.next = self.after_called.val();
        }
    }
}
