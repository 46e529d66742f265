use crosslane_spec::registers::Register;

use super::entry_writer::EntryWriter;
use super::port_register::PortRegister;
use crate::Sizes;
use crate::bundles::{Access, EntryWrite, LaneRules, Sweep};
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// The registers that set each output's lane tables and lifetime.
///
/// A write takes effect just before a commit, so that a round sees one value from start to end.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LaneRegisters {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// A bit for each cycle of a round.
    pub phase: In,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub value: Out,
    /// Each output's registers.
    pub rules: Vec<LaneRules<kind::Out>>,
    /// Writes each output's tables.
    pub writes: Vec<EntryWrite<kind::Out>>,
    /// The tables may favour some lanes: they did after reset, or have been written since.
    pub weighted: OutReg<bool>,
    write: Delay<bool>,
    due: Reg<bool>,
    nearly: Local<bool>,
    apply: Reg<bool>,
    entries: Vec<EntryWriter>,
    limits: Vec<PortRegister>,
    lifetimes: Vec<PortRegister>,
    stall_counts: Vec<PortRegister>,
    early_phase: Const,
    table_at: Const,
    first_weighted: Const,
}

impl LaneRegisters {
    pub fn new(sizes: &Sizes) -> Self {
        let rules = &sizes.config.lane_rules;
        let registers =
            |count, register, first| many(count, || PortRegister::new(sizes, register, |_| first));
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            phase: In::new(sizes.timing.round as usize),
            access: Access::new(sizes),
            value: Out::new(Register::HighLimit.describe().bits),
            rules: many(sizes.ports, || LaneRules::new(sizes)),
            writes: many(sizes.ports, || EntryWrite::new(sizes)),
            weighted: OutReg::bit(),
            write: Delay::new(1, 2),
            due: Reg::bit(),
            nearly: Local::bit(),
            apply: Reg::bit(),
            entries: many(sizes.lane_arbiters, || EntryWriter::new(sizes)),
            limits: registers(sizes.lane_arbiters, Register::HighLimit, rules.high_limit),
            lifetimes: registers(sizes.watchdogs, Register::Lifetime, rules.lifetime),
            stall_counts: registers(sizes.watchdogs, Register::StallCount, rules.stall_count),
            early_phase: Const::new(sizes.timing.round - 3),
            table_at: Const::new(Register::LaneTable as u8),
            first_weighted: Const::new(sizes.config.is_weighted()),
        }
    }
}

impl Logic for LaneRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        self.write.early.next = self.access.write.val();
        self.nearly.next = self.due.val() && self.phase.val().get_bit(self.early_phase.val());
        self.due.next = !self.sweep.active.val()
            && (self.write.late.val() || (self.due.val() && !self.nearly.val()));
        self.apply.next = self.nearly.val();

        self.value.next = 0.into();
        self.weighted.next = false;
        for o in 0..self.rules.len() {
            self.rules[o].high_limit.next = 0.into();
            self.rules[o].lifetime.next = 0.into();
            self.rules[o].stall_count.next = 0.into();
            self.writes[o].tables.next = 0.into();
            self.writes[o].entry.next = 0.into();
            self.writes[o].lanes.next = 0.into();
            self.writes[o].spare.next = 0.into();
        }

        for t in 0..self.entries.len() {
            Sweep::join(&mut self.sweep, &mut self.entries[t].sweep);
            Access::join(&mut self.access, &mut self.entries[t].access);
            self.entries[t].apply.next = self.nearly.val();
            self.limits[t].clear.next = self.sweep.active.val();
            Access::join(&mut self.access, &mut self.limits[t].access);
            self.limits[t].apply.next = self.apply.val();
            self.value.next = self.value.val() | self.limits[t].read.val();
            for o in 0..self.rules.len() {
                self.rules[o].high_limit.next = self.limits[t].values[o].val();
                EntryWrite::join(&mut self.entries[t].write, &mut self.writes[o]);
                self.writes[o].tables.next =
                    self.entries[t].write.tables.val() * self.entries[t].outputs.val().get_bit(o);
            }
            self.weighted.next = self.weighted.val()
                || (self.apply.val() && self.access.register.val().get_bit(self.table_at.val()));
            if self.sweep.active.val() {
                self.weighted.next = self.first_weighted.val().any();
            }
        }

        for w in 0..self.lifetimes.len() {
            self.lifetimes[w].clear.next = self.sweep.active.val();
            Access::join(&mut self.access, &mut self.lifetimes[w].access);
            self.lifetimes[w].apply.next = self.apply.val();
            self.stall_counts[w].clear.next = self.sweep.active.val();
            Access::join(&mut self.access, &mut self.stall_counts[w].access);
            self.stall_counts[w].apply.next = self.apply.val();
            self.value.next =
                self.value.val() | self.lifetimes[w].read.val() | self.stall_counts[w].read.val();
            for o in 0..self.rules.len() {
                self.rules[o].lifetime.next = self.lifetimes[w].values[o].val();
                self.rules[o].stall_count.next = self.stall_counts[w].values[o].val();
            }
        }
    }
}
