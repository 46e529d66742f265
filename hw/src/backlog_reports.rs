use crosslane_spec::timing::SPACING;

use crate::Sizes;
use crate::bundles::Arrival;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// How many reports there can be in one cycle.
pub fn groups(sizes: &Sizes) -> usize {
    sizes.ports.div_ceil(SPACING as usize)
}

/// Tells the outputs of arriving packets, one input of every eight in each cycle.
///
/// Packets start at least eight cycles apart, so none is missed, and the outputs need no adder
/// trees over all inputs.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct BacklogReports {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Rounds have begun; the turns count from there.
    pub running: In<bool>,
    /// At h+3, from each input.
    pub arrivals: Vec<Arrival<kind::In>>,
    /// A cycle after an input's turn, from its group.
    pub reports: Vec<Arrival<kind::OutReg>>,
    turn: Reg,
    notes: Vec<Arrival<kind::Reg>>,
    gathered: Vec<Arrival<kind::Local>>,
    called: Vec<Local<bool>>,
    turn_mask: Const,
    turn_bits: Const,
}

impl BacklogReports {
    pub fn new(sizes: &Sizes) -> Self {
        let turn_bits = index_bits(SPACING as usize);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            running: In::bit(),
            arrivals: many(sizes.ports, || Arrival::new(sizes)),
            reports: many(groups(sizes), || Arrival::new(sizes)),
            turn: Reg::new(turn_bits),
            notes: many(sizes.ports, || Arrival::new(sizes)),
            gathered: many(groups(sizes), || Arrival::new(sizes)),
            called: many(sizes.ports, Local::bit),
            turn_mask: Const::new(SPACING - 1),
            turn_bits: Const::new(turn_bits),
        }
    }
}

impl Logic for BacklogReports {
    #[hdl_gen]
    fn update(&mut self) {
        self.turn.next = (self.turn.val() + 1) * self.running.val();
        for i in 0..self.notes.len() {
            self.called[i].next = self.turn.val() == (i.to_bits() & self.turn_mask.val());
            if self.arrivals[i].blocks.val().any() {
                Arrival::join(&mut self.arrivals[i], &mut self.notes[i]);
            } else if self.called[i].val() || self.clear.val() {
                self.notes[i].blocks.next = 0.into();
            }
        }

        for g in 0..self.reports.len() {
            self.gathered[g].port.next = 0.into();
            self.gathered[g].lane.next = 0.into();
            self.gathered[g].blocks.next = 0.into();
            for i in 0..self.notes.len() {
                if (i.to_bits() >> self.turn_bits.val()) == g {
                    self.gathered[g].port.next = self.gathered[g].port.val()
                        | (self.notes[i].port.val() * self.called[i].val());
                    self.gathered[g].lane.next = self.gathered[g].lane.val()
                        | (self.notes[i].lane.val() * self.called[i].val());
                    self.gathered[g].blocks.next = self.gathered[g].blocks.val()
                        | (self.notes[i].blocks.val() * self.called[i].val());
                }
            }
            Arrival::join(&mut self.gathered[g], &mut self.reports[g]);
        }
    }
}
