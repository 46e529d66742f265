use crosslane_spec::link::LinkFault;

use super::bundles::{Charge, Report, Stored, WireWord, unit_bits};
use super::gauge::Gauge;
use super::vcrc::{CRC_BITS, Vcrc};
use crate::Sizes;
use crate::hdl::prelude::*;

/// Judges each frame at its last word: a packet for the core, flow control, or a fault.
///
/// A packet's words go into the buffer as they come, and are taken back unless it is accepted.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Inspector {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The frames.
    pub early: WireWord<kind::In>,
    /// The buffer has no room for the largest packet.
    pub crowded: In<bool>,
    /// What goes into it.
    pub stored: Stored<kind::OutReg>,
    /// The packet is good.
    pub accepted: Charge<kind::OutReg>,
    /// The frame is no good packet.
    pub rejected: OutReg<bool>,
    /// It is good flow control.
    pub heard: Report<kind::OutReg>,
    /// A bit for each cause.
    pub faults: OutReg,
    vcrc: Vcrc,
    /// What each unit would hold if the CRC were there.
    seals: Vec<Local>,
    seal_at: Local,
    /// The word beside the gauge.
    word: WireWord<kind::Reg>,
    first: Reg<bool>,
    crc_fails: Reg<bool>,
    gauge: Gauge,
    was_admitted: Reg<bool>,
    admitted: Local<bool>,
    bytes: Local,
    is_report: Local<bool>,
    length_holds: Local<bool>,
    is_sound: Local<bool>,
    accepting: Local<bool>,
    /// A bit for each fault that the frame has, in the order of the causes.
    causes: Local,
    lanes: Const,
}

impl Inspector {
    pub fn new(sizes: &Sizes) -> Self {
        use LinkFault::*;
        let causes = [ArrivedBad, BadCrc, BadFlowControl, BadLength, Overflow];
        assert!(LinkFault::ALL.starts_with(&causes));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            early: WireWord::new(sizes),
            crowded: In::bit(),
            stored: Stored::new(sizes),
            accepted: Charge::new(sizes),
            rejected: OutReg::bit(),
            heard: Report::new(sizes),
            faults: OutReg::new(causes.len()),
            vcrc: Vcrc::new(sizes),
            seals: many(1 << unit_bits(sizes), || Local::new(CRC_BITS)),
            seal_at: Local::new(unit_bits(sizes)),
            word: WireWord::new(sizes),
            first: Reg::bit(),
            crc_fails: Reg::bit(),
            gauge: Gauge::new(sizes),
            was_admitted: Reg::bit(),
            admitted: Local::bit(),
            bytes: Local::new(32),
            is_report: Local::bit(),
            length_holds: Local::bit(),
            is_sound: Local::bit(),
            accepting: Local::bit(),
            causes: Local::new(causes.len()),
            lanes: Const::new(sizes.lanes),
        }
    }
}

impl Logic for Inspector {
    #[hdl_gen]
    fn update(&mut self) {
        self.vcrc.clear.next = self.clear.val();
        WireWord::join(&mut self.early, &mut self.vcrc.early);
        for u in 0..self.seals.len() {
            self.seals[u].next = (self.vcrc.late.data.val() >> (u.to_bits() << 5)).into();
        }
        self.seal_at.next = self.vcrc.late.units.val();
        self.crc_fails.next = self.seals[self.seal_at.val()].val() != self.vcrc.crc.val()
            || (self.vcrc.first.val() && !self.seal_at.val().any());
        WireWord::join(&mut self.vcrc.late, &mut self.word);
        self.first.next = self.vcrc.first.val();
        self.gauge.valid.next = self.vcrc.late.valid.val();
        self.gauge.first.next = self.vcrc.first.val();
        self.gauge.lrh.next = self.vcrc.late.data.val().into();

        self.admitted.next = self.was_admitted.val();
        if self.first.val() {
            self.admitted.next = !self.gauge.malformed.val() && !self.crowded.val();
        }
        self.was_admitted.next = self.admitted.val();
        self.stored.valid.next =
            self.word.valid.val() && self.admitted.val() && self.gauge.is_inside.val();
        self.stored.last.next = self.gauge.is_last.val();
        self.stored.bad.next = false;
        self.stored.units.next = 0.into();
        self.stored.data.next = self.word.data.val();

        // Fields are big-endian, and the first byte is the word's lowest.
        self.bytes.next = self.word.data.val().into();
        self.heard.is_initial.next = self.bytes.val().get_bit(4);
        self.heard.sent.next = ((self.bytes.val() & 0xF) << 8) | ((self.bytes.val() >> 8) & 0xFF);
        self.heard.lane.next = self.bytes.val() >> 20;
        self.heard.limit.next = (((self.bytes.val() >> 16) & 0xF) << 8) | (self.bytes.val() >> 24);
        self.is_report.next = self.first.val()
            && self.word.units.val() == 1
            && !((self.bytes.val() >> 5) & 0x7).any()
            && ((self.bytes.val() >> 20) & 0xF) < self.lanes.val();
        self.length_holds.next =
            !self.gauge.malformed.val() && self.gauge.left.val() == self.word.units.val();
        self.is_sound.next = self.word.last.val() && !self.word.bad.val() && !self.crc_fails.val();
        self.accepting.next = self.is_sound.val()
            && !self.word.flow.val()
            && self.length_holds.val()
            && self.admitted.val();

        self.heard.valid.next = self.is_sound.val() && self.word.flow.val() && self.is_report.val();
        self.accepted.valid.next = self.accepting.val();
        self.accepted.lane.next = self.gauge.lane.val();
        self.accepted.blocks.next = self.gauge.blocks.val();
        self.rejected.next = self.word.last.val() && !self.accepting.val();
        if self.word.bad.val() {
            self.causes.next = 0b1.into();
        } else if self.crc_fails.val() {
            self.causes.next = 0b10.into();
        } else if self.word.flow.val() {
            self.causes.next = (!self.is_report.val()).to_bits() << 2;
        } else if !self.length_holds.val() {
            self.causes.next = 0b1000.into();
        } else {
            self.causes.next = (!self.admitted.val()).to_bits() << 4;
        }
        self.faults.next = self.causes.val() * self.word.last.val();

        if self.clear.val() {
            self.word.valid.next = false;
            self.word.last.next = false;
            self.stored.valid.next = false;
            self.accepted.valid.next = false;
            self.rejected.next = false;
            self.heard.valid.next = false;
            self.faults.next = 0.into();
        }
    }
}
