use crate::Sizes;
use crate::bundles::{Choice, Roster};
use crate::hdl::prelude::*;

/// An output's lane for one round: the first, by rank, that is open and asked for by a free input.
///
/// Only that lane's requests reach the arbiter.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LanePicker {
    title: Title,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// At sample: for each lane, the inputs that wait for it.
    pub requests: Vec<In>,
    /// At sample: the lanes that may compete.
    pub open: In,
    /// At sample: VL15 may.
    pub accepting: In<bool>,
    /// At sample: for each lane, the lower lanes that it comes before.
    pub overtakes: Vec<In>,
    /// At commit: the inputs of the next round.
    pub next_round: Roster<kind::In>,
    /// At commit: this output joins it.
    pub joins: In<bool>,
    /// At commit: it is called for a VL15 packet.
    pub called: In<bool>,
    /// At commit: the queue that it is reserved for, if it is.
    pub reservation: Choice<kind::In>,
    /// It takes part in this round.
    pub free: OutReg<bool>,
    /// It takes part for VL15.
    pub urgent: OutReg<bool>,
    /// After sample: the lane; 0 for VL15.
    pub lane: OutReg,
    /// After sample: the inputs that compete for this output.
    pub contenders: Out,
    allowed_inputs: Reg,
    allowed_lanes: Reg,
    seen: Vec<Reg>,
    /// A bit for the lane, if any competes.
    picked: Reg,
    first: Local,
    asked: Local,
    eligible: Local,
    /// For each lane, the lanes that come before it.
    before: Vec<Local>,
    chosen: Local,
    gathered: Local,
}

impl LanePicker {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, lanes) = (sizes.ports, sizes.lanes);
        Self {
            title: Title::of::<Self>(),
            sample: In::bit(),
            commit: In::bit(),
            requests: many(lanes, || In::new(ports)),
            open: In::new(lanes),
            accepting: In::bit(),
            overtakes: many(lanes, || In::new(lanes)),
            next_round: Roster::new(sizes),
            joins: In::bit(),
            called: In::bit(),
            reservation: Choice::new(sizes),
            free: OutReg::bit(),
            urgent: OutReg::bit(),
            lane: OutReg::new(sizes.lane_bits),
            contenders: Out::new(ports),
            allowed_inputs: Reg::new(ports),
            allowed_lanes: Reg::new(lanes),
            seen: many(lanes, || Reg::new(ports)),
            picked: Reg::new(lanes),
            first: Local::new(lanes),
            asked: Local::new(lanes),
            eligible: Local::new(lanes),
            before: many(lanes, || Local::new(lanes)),
            chosen: Local::new(sizes.lane_bits),
            gathered: Local::new(ports),
        }
    }
}

impl Logic for LanePicker {
    #[hdl_gen]
    fn update(&mut self) {
        if self.commit.val() {
            self.free.next = self.joins.val();
            self.urgent.next = self.joins.val() && self.called.val();
            if self.called.val() {
                self.allowed_inputs.next = self.next_round.called.val();
            } else if self.reservation.valid.val() {
                self.allowed_inputs.next =
                    self.next_round.joining.val() & (1.to_bits() << self.reservation.port.val());
            } else {
                self.allowed_inputs.next =
                    self.next_round.joining.val() & !self.next_round.reserved.val();
            }
            if self.called.val() || !self.joins.val() {
                self.allowed_lanes.next = 0.into();
            } else if self.reservation.valid.val() {
                self.allowed_lanes.next = 1.to_bits() << self.reservation.lane.val();
            } else {
                self.allowed_lanes.next = !0.to_bits();
            }
        }

        for l in 0..self.requests.len() {
            self.asked.next = self
                .asked
                .val()
                .replace_bit(l, (self.requests[l].val() & self.allowed_inputs.val()).any());
            for k in 0..self.requests.len() {
                self.before[l].next = self.before[l].val().replace_bit(
                    k,
                    self.overtakes[k].val().get_bit(l)
                        || (k.to_bits() < l && !self.overtakes[l].val().get_bit(k)),
                );
            }
        }
        self.eligible.next = self.asked.val() & self.allowed_lanes.val() & self.open.val();
        for l in 0..self.requests.len() {
            self.first.next = self.first.val().replace_bit(
                l,
                self.eligible.val().get_bit(l)
                    && !(self.eligible.val() & self.before[l].val()).any(),
            );
        }
        self.chosen.next = 0.into();
        self.gathered.next = 0.into();
        for l in 0..self.requests.len() {
            self.chosen.next = self.chosen.val() | (l.to_bits() * self.first.val().get_bit(l));
            self.gathered.next =
                self.gathered.val() | (self.seen[l].val() * self.picked.val().get_bit(l));
        }
        self.contenders.next = self.gathered.val() & self.allowed_inputs.val();
        if self.sample.val() {
            self.lane.next = self.chosen.val();
            self.picked.next =
                self.first.val() | (self.urgent.val() && self.accepting.val()).to_bits();
            for l in 0..self.requests.len() {
                self.seen[l].next = self.requests[l].val();
            }
            // Lane 0 stands in for VL15, which the called input is sure to ask for.
            if self.urgent.val() {
                self.seen[0].next = !0.to_bits();
            }
        }
    }
}
