use crosslane_spec::registers::Register;
use crosslane_spec::{Port, limits};

use super::port_register::PortRegister;
use crate::Sizes;
use crate::bundles::Access;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// The registers that set FECN marking.
///
/// Each output of this block is timed so that a write reaches packets and rounds together.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct MarkingRegisters {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub value: Out,
    /// The fewest blocks that a packet needs to be marked.
    pub packet_size: OutReg,
    /// The backlog to exceed, plus one largest packet.
    pub level: OutReg,
    /// Eligible packets between two marks.
    pub rate: OutReg,
    /// For each output: it marks even as a victim.
    pub victims: Vec<OutReg<bool>>,
    threshold: Reg,
    marking_rate: Reg,
    write: Delay<bool>,
    writes: Local,
    /// Outputs compare with the level four cycles after they take the other settings.
    late_threshold: Delay,
    victim: PortRegister,
    /// By threshold.
    levels: Vec<Const>,
    threshold_at: Const,
    rate_at: Const,
    size_at: Const,
    first_threshold: Const,
    first_rate: Const,
    first_size: Const,
}

impl MarkingRegisters {
    pub fn new(sizes: &Sizes) -> Self {
        let (config, congestion) = (&sizes.config, &sizes.config.congestion);
        let bits = |register: Register| register.describe().bits;
        let level = |threshold| {
            let biased = config
                .marking_level(threshold)
                .map(|level| level + u32::from(config.largest_blocks().0));
            Const::new(biased.unwrap_or((1 << sizes.backlog_bits) - 1))
        };
        let is_victim = |index| congestion.victim_mask.contains(&Port::at(index)).into();
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            access: Access::new(sizes),
            value: Out::new(bits(Register::MarkingRate)),
            packet_size: OutReg::new(bits(Register::PacketSize)),
            level: OutReg::new(sizes.backlog_bits),
            rate: OutReg::new(bits(Register::MarkingRate)),
            victims: many(sizes.ports, OutReg::bit),
            threshold: Reg::new(bits(Register::Threshold)),
            marking_rate: Reg::new(bits(Register::MarkingRate)),
            write: Delay::new(1, 3),
            writes: Local::new(config.registers().len()),
            late_threshold: Delay::new(bits(Register::Threshold), 4),
            victim: PortRegister::new(sizes, Register::Victim, is_victim),
            levels: limits::THRESHOLD.map(level).collect(),
            threshold_at: Const::new(Register::Threshold as u8),
            rate_at: Const::new(Register::MarkingRate as u8),
            size_at: Const::new(Register::PacketSize as u8),
            first_threshold: Const::new(congestion.threshold),
            first_rate: Const::new(congestion.marking_rate),
            first_size: Const::new(congestion.packet_size),
        }
    }
}

impl Logic for MarkingRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        self.write.early.next = self.access.write.val();
        self.victim.clear.next = self.clear.val();
        Access::join(&mut self.access, &mut self.victim.access);
        self.victim.apply.next = self.write.late.val();
        self.writes.next = self.access.register.val() * self.write.late.val();
        if self.clear.val() {
            self.threshold.next = self.first_threshold.val();
            self.marking_rate.next = self.first_rate.val();
            self.packet_size.next = self.first_size.val();
        } else {
            if self.writes.val().get_bit(self.threshold_at.val()) {
                self.threshold.next = self.access.data.val();
            }
            if self.writes.val().get_bit(self.rate_at.val()) {
                self.marking_rate.next = self.access.data.val();
            }
            if self.writes.val().get_bit(self.size_at.val()) {
                self.packet_size.next = self.access.data.val();
            }
        }

        self.late_threshold.early.next = self.threshold.val();
        self.level.next = self.levels[self.late_threshold.late.val()].val();
        self.rate.next = self.marking_rate.val();
        for p in 0..self.victims.len() {
            self.victims[p].next = self.victim.values[p].val().any();
        }

        self.value.next = (self.threshold.val()
            * self.access.register.val().get_bit(self.threshold_at.val()))
            | (self.marking_rate.val() * self.access.register.val().get_bit(self.rate_at.val()))
            | (self.packet_size.val() * self.access.register.val().get_bit(self.size_at.val()))
            | self.victim.read.val();
    }
}
