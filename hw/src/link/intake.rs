use crosslane_spec::link::LinkFault;

use super::bundles::{Charge, Stored};
use super::gauge::Gauge;
use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;

/// Takes the core's packets: refuses those that it cannot buffer, and cuts each to its PktLen.
/// Takes three cycles.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Intake {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The pins.
    pub flit: Flit<kind::In>,
    /// The buffer has no room for the largest packet.
    pub crowded: In<bool>,
    /// What goes into it.
    pub word: Stored<kind::OutReg>,
    /// A packet that does not.
    pub refused: Charge<kind::OutReg>,
    /// A bit for each cause.
    pub faults: OutReg,
    /// The word after one cycle.
    taken: Flit<kind::Reg>,
    taken_first: Reg<bool>,
    /// The word after two, beside the gauge.
    gauged: Flit<kind::Reg>,
    gauged_first: Reg<bool>,
    /// It has `last`, or no word follows it.
    gauged_ends: Reg<bool>,
    gauge: Gauge,
    was_admitted: Reg<bool>,
    admitted: Local<bool>,
    refusing: Local<bool>,
    storing: Local<bool>,
    ending: Local<bool>,
    spoiled: Local<bool>,
    refused_cause: Const,
    spoiled_cause: Const,
}

impl Intake {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            flit: Flit::new(sizes),
            crowded: In::bit(),
            word: Stored::new(sizes),
            refused: Charge::new(sizes),
            faults: OutReg::new(LinkFault::COUNT),
            taken: Flit::new(sizes),
            taken_first: Reg::bit(),
            gauged: Flit::new(sizes),
            gauged_first: Reg::bit(),
            gauged_ends: Reg::bit(),
            gauge: Gauge::new(sizes),
            was_admitted: Reg::bit(),
            admitted: Local::bit(),
            refusing: Local::bit(),
            storing: Local::bit(),
            ending: Local::bit(),
            spoiled: Local::bit(),
            refused_cause: Const::new(LinkFault::Refused as usize),
            spoiled_cause: Const::new(LinkFault::Spoiled as usize),
        }
    }
}

impl Logic for Intake {
    #[hdl_gen]
    fn update(&mut self) {
        Flit::join(&mut self.flit, &mut self.taken);
        self.taken_first.next = !self.taken.valid.val() || self.taken.last.val();

        Flit::join(&mut self.taken, &mut self.gauged);
        self.gauged_first.next = self.taken_first.val();
        self.gauged_ends.next = self.taken.last.val() || !self.flit.valid.val();
        self.gauge.valid.next = self.taken.valid.val();
        self.gauge.first.next = self.taken_first.val();
        self.gauge.lrh.next = self.taken.data.val().into();

        self.admitted.next = self.was_admitted.val();
        if self.gauged_first.val() {
            self.admitted.next = !self.gauge.malformed.val() && !self.crowded.val();
        }
        self.was_admitted.next = self.admitted.val();
        self.refusing.next =
            self.gauged.valid.val() && self.gauged_first.val() && !self.admitted.val();
        self.storing.next =
            self.gauged.valid.val() && self.admitted.val() && self.gauge.is_inside.val();
        self.ending.next = self.gauged_ends.val() || self.gauge.is_last.val();
        self.spoiled.next =
            self.ending.val() && !(self.gauged.last.val() && self.gauge.is_last.val());

        self.word.valid.next = self.storing.val();
        self.word.last.next = self.ending.val();
        self.word.bad.next = self.spoiled.val() || self.gauged.bad.val();
        self.word.units.next = self.gauge.left.val() * self.gauge.is_last.val();
        self.word.data.next = self.gauged.data.val();
        self.refused.valid.next = self.refusing.val();
        self.refused.lane.next = self.gauge.lane.val();
        self.refused.blocks.next = self.gauge.blocks.val();
        self.faults.next = (self.refusing.val().to_bits() << self.refused_cause.val())
            | ((self.storing.val() && self.spoiled.val()).to_bits() << self.spoiled_cause.val());

        if self.clear.val() {
            self.taken.valid.next = false;
            self.gauged.valid.next = false;
            self.word.valid.next = false;
            self.refused.valid.next = false;
            self.faults.next = 0.into();
        }
    }
}
