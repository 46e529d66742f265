use crosslane_spec::timing::WEIGHTED_ROTATIONS;

use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Where the starvation guards look: the same lane for all outputs, and a different input for each.
///
/// It steps through the lanes, and then moves every output on by one input.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Patrol {
    title: Title,
    /// Rounds have begun.
    pub running: In<bool>,
    /// A round ends.
    pub commit: In<bool>,
    /// The lane tables may favour some lanes, which the guards should seldom overrule.
    pub weighted: In<bool>,
    /// They may reserve in this rotation.
    pub enforcing: Out<bool>,
    /// This is the first round at this place.
    pub arrived: OutReg<bool>,
    /// The lane.
    pub lane: OutReg,
    /// Each output's input.
    pub inputs: Vec<OutReg>,
    /// Rounds spent at this place.
    rounds: Reg,
    rotations: Reg,
    leaving: Local<bool>,
    last_round: Const,
    last_lane: Const,
    last_port: Const,
}

impl Patrol {
    pub fn new(sizes: &Sizes) -> Self {
        let rounds = (sizes.timing.dwell / sizes.timing.round) as usize;
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            commit: In::bit(),
            weighted: In::bit(),
            enforcing: Out::bit(),
            arrived: OutReg::bit(),
            lane: OutReg::new(sizes.lane_bits),
            inputs: many(sizes.ports, || OutReg::new(sizes.port_bits)),
            rounds: Reg::new(index_bits(rounds)),
            rotations: Reg::new(index_bits(WEIGHTED_ROTATIONS as usize)),
            leaving: Local::bit(),
            last_round: Const::new(rounds - 1),
            last_lane: Const::new(sizes.lanes - 1),
            last_port: Const::new(sizes.ports - 1),
        }
    }
}

impl Logic for Patrol {
    #[hdl_gen]
    fn update(&mut self) {
        self.leaving.next = self.rounds.val() == self.last_round.val();
        self.enforcing.next = !self.weighted.val() || !self.rotations.val().any();
        if !self.running.val() {
            self.rotations.next = 0.into();
            self.arrived.next = true;
            self.rounds.next = 0.into();
            self.lane.next = 0.into();
            for o in 0..self.inputs.len() {
                self.inputs[o].next = o.into();
            }
        } else if self.commit.val() {
            self.arrived.next = self.leaving.val();
            self.rounds.next = (self.rounds.val() + 1) * !self.leaving.val();
            if self.leaving.val() && self.lane.val() == self.last_lane.val() {
                if self.inputs[0].val() == self.last_port.val() {
                    self.rotations.next = self.rotations.val() + 1;
                }
                self.lane.next = 0.into();
                for o in 0..self.inputs.len() {
                    self.inputs[o].next = self.inputs[0].val();
                }
                for o in 1..self.inputs.len() {
                    self.inputs[o - 1].next = self.inputs[o].val();
                }
            } else if self.leaving.val() {
                self.lane.next = self.lane.val() + 1;
            }
        }
    }
}
