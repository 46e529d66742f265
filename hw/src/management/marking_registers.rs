use crosslane_spec::limits;
use crosslane_spec::registers::{Register, index};

use super::port_field::PortField;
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
    /// The access, four cycles after the pins.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub value: Out,
    /// The fewest blocks that a packet needs to be marked.
    pub packet_size: OutReg,
    /// The backlog to exceed, plus one largest packet.
    pub level: OutReg,
    /// Eligible packets between two marks.
    pub rate: OutReg,
    /// The outputs that mark even as victims.
    pub victims: OutReg,
    threshold: Reg,
    marking_rate: Reg,
    victim_mask: Reg,
    writes: Local,
    addressed: Local,
    /// Outputs compare with the level four cycles after they take the other settings.
    late_threshold: Delay,
    victim: PortField,
    /// By threshold.
    levels: Vec<Const>,
    threshold_at: Const,
    rate_at: Const,
    size_at: Const,
    victim_at: Const,
    first_threshold: Const,
    first_rate: Const,
    first_size: Const,
    first_victims: Const,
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
        let victims =
            congestion.victim_mask.iter().fold(0u64, |mask, port| mask | 1 << port.index());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            access: Access::new(sizes),
            value: Out::new(bits(Register::MarkingRate)),
            packet_size: OutReg::new(bits(Register::PacketSize)),
            level: OutReg::new(sizes.backlog_bits),
            rate: OutReg::new(bits(Register::MarkingRate)),
            victims: OutReg::new(sizes.ports),
            threshold: Reg::new(bits(Register::Threshold)),
            marking_rate: Reg::new(bits(Register::MarkingRate)),
            victim_mask: Reg::new(sizes.ports),
            writes: Local::new(Register::ALL.len()),
            addressed: Local::new(sizes.ports),
            late_threshold: Delay::new(bits(Register::Threshold), 4),
            victim: PortField::new(sizes, index::VICTIM_PORT),
            levels: limits::THRESHOLD.map(level).collect(),
            threshold_at: Const::new(Register::Threshold as u8),
            rate_at: Const::new(Register::MarkingRate as u8),
            size_at: Const::new(Register::PacketSize as u8),
            victim_at: Const::new(Register::Victim as u8),
            first_threshold: Const::new(congestion.threshold),
            first_rate: Const::new(congestion.marking_rate),
            first_size: Const::new(congestion.packet_size),
            first_victims: Const::new(victims),
        }
    }
}

impl Logic for MarkingRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        self.victim.holder.next = self.access.address.val();
        self.addressed.next = self.victim.exists.val().to_bits() << self.victim.port.val();
        self.writes.next = self.access.register.val() * self.access.write.val();
        if self.clear.val() {
            self.threshold.next = self.first_threshold.val();
            self.marking_rate.next = self.first_rate.val();
            self.packet_size.next = self.first_size.val();
            self.victim_mask.next = self.first_victims.val();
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
            if self.writes.val().get_bit(self.victim_at.val()) {
                self.victim_mask.next = (self.victim_mask.val() & !self.addressed.val())
                    | (self.addressed.val() * self.access.data.val().get_bit(0));
            }
        }

        self.late_threshold.early.next = self.threshold.val();
        self.level.next = self.levels[self.late_threshold.late.val()].val();
        self.rate.next = self.marking_rate.val();
        self.victims.next = self.victim_mask.val();

        self.value.next = (self.threshold.val()
            * self.access.register.val().get_bit(self.threshold_at.val()))
            | (self.marking_rate.val() * self.access.register.val().get_bit(self.rate_at.val()))
            | (self.packet_size.val() * self.access.register.val().get_bit(self.size_at.val()))
            | ((self.victim_mask.val() & self.addressed.val()).any().to_bits()
                * self.access.register.val().get_bit(self.victim_at.val()));
    }
}
