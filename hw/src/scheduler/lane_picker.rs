use crate::Sizes;
use crate::bundles::Choice;
use crate::cells::RoundRobin;
use crate::hdl::prelude::*;

/// An output's lane for one round: the first, in turn, with credit and a request from a free input.
///
/// Only that lane's requests reach the arbiter, and the turn moves on only if they win a match.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LanePicker {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// At sample: for each lane, the inputs that wait for it.
    pub requests: Vec<In>,
    /// At sample: the lanes with credit.
    pub open: In,
    /// At commit: this output is matched.
    pub matched: In<bool>,
    /// At commit: it will be free in time for the next round.
    pub soon: In<bool>,
    /// At commit: the inputs that join the next round.
    pub joining: In,
    /// At commit: the inputs that guards have reserved.
    pub reserved_inputs: In,
    /// At commit: the queue that this output is reserved for, if it is.
    pub reservation: Choice<kind::In>,
    /// After sample: the lane.
    pub lane: OutReg,
    /// After sample: the inputs that compete for this output.
    pub contenders: Out,
    allowed_inputs: Reg,
    allowed_lanes: Reg,
    seen: Vec<Reg>,
    picked: Reg<bool>,
    pointer: Reg,
    following: Reg,
    eligible: Local,
    chosen: Local,
    turn: RoundRobin,
}

impl LanePicker {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            commit: In::bit(),
            requests: many(sizes.lanes, || In::new(sizes.ports)),
            open: In::new(sizes.lanes),
            matched: In::bit(),
            soon: In::bit(),
            joining: In::new(sizes.ports),
            reserved_inputs: In::new(sizes.ports),
            reservation: Choice::new(sizes),
            lane: OutReg::new(sizes.lane_bits),
            contenders: Out::new(sizes.ports),
            allowed_inputs: Reg::new(sizes.ports),
            allowed_lanes: Reg::new(sizes.lanes),
            seen: many(sizes.lanes, || Reg::new(sizes.ports)),
            picked: Reg::bit(),
            pointer: Reg::new(sizes.lanes),
            following: Reg::new(sizes.lanes),
            eligible: Local::new(sizes.lanes),
            chosen: Local::new(sizes.lane_bits),
            turn: RoundRobin::new(sizes.lanes),
        }
    }
}

impl Logic for LanePicker {
    #[hdl_gen]
    fn update(&mut self) {
        if self.commit.val() {
            if self.reservation.valid.val() {
                self.allowed_inputs.next =
                    self.joining.val() & (1.to_bits() << self.reservation.port.val());
                self.allowed_lanes.next = 1.to_bits() << self.reservation.lane.val();
            } else {
                self.allowed_inputs.next = self.joining.val() & !self.reserved_inputs.val();
                self.allowed_lanes.next = !0.to_bits();
            }
            if self.matched.val() || !self.soon.val() {
                self.allowed_lanes.next = 0.into();
            }
        }

        for l in 0..self.requests.len() {
            self.eligible.next = self
                .eligible
                .val()
                .replace_bit(l, (self.requests[l].val() & self.allowed_inputs.val()).any());
        }
        self.turn.requests.next = self.eligible.val() & self.allowed_lanes.val() & self.open.val();
        self.turn.pointer.next = self.pointer.val();
        self.chosen.next = 0.into();
        for l in 0..self.requests.len() {
            self.chosen.next =
                self.chosen.val() | (l.to_bits() * self.turn.choice.val().get_bit(l));
        }
        if self.sample.val() {
            self.lane.next = self.chosen.val();
            self.picked.next =
                (self.eligible.val() & self.allowed_lanes.val() & self.open.val()).any();
            self.following.next = self.turn.following.val();
            for l in 0..self.requests.len() {
                self.seen[l].next = self.requests[l].val();
            }
        }
        self.contenders.next =
            (self.seen[self.lane.val()].val() & self.allowed_inputs.val()) * self.picked.val();

        if self.clear.val() {
            self.pointer.next = 0.into();
        } else if self.commit.val() && self.matched.val() {
            self.pointer.next = self.following.val();
        }
    }
}
