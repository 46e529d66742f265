use crosslane_spec::pins::Control;

use super::map::Finding;
use super::parity::Parity;
use super::shape::{batch_bits, length_bits, lid_bits, unit_shift};
use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;

/// Parts of a word that the first cycle of its parity folds together: two levels of logic.
const PARTS: usize = 16;

/// Checks and counts the packets that leave one port, and gives credit back. Takes two cycles.
///
/// The packets are raw, and so have no FECN bit for the switch to change.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Checker {
    title: Title,
    /// Low for reset.
    pub running: In<bool>,
    /// Starts the count again.
    pub next_batch: In<bool>,
    /// The port's number, which is its LID.
    pub port: In,
    /// From the switch.
    pub flit: Flit<kind::In>,
    /// Give `offer` to the switch.
    pub offering: In<bool>,
    /// The planner's credit message.
    pub offer: In,
    /// To the switch's control pins, at once.
    pub message: Out,
    /// A packet has ended.
    pub ended: OutReg<bool>,
    /// Packets of this batch so far. The top bit says that it is complete.
    pub received: OutReg,
    /// A pulse for each error, in the order of `ERRORS`.
    pub findings: OutReg,
    /// This word continues a packet.
    continuing: Reg<bool>,
    /// So did the word before.
    linked: Reg<bool>,
    top_before: Reg<bool>,
    lrh: Local,
    length: Local,
    dlid: Local,
    /// Words of this packet from the one before to the last.
    left: Reg,
    misframed: Local<bool>,
    folding: Local<Word>,
    folded: Reg,
    folded_valid: Reg<bool>,
    parity: Parity,
    parts: Vec<Const>,
    top: Const,
    unit_shift: Const,
    batch_bits: Const,
    wrong_data: Const,
    wrong_length: Const,
    wrong_port: Const,
    ended_bad: Const,
    surplus: Const,
}

impl Checker {
    pub fn new(sizes: &Sizes) -> Self {
        let part_bits = sizes.config.width / PARTS;
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            next_batch: In::bit(),
            port: In::new(lid_bits(sizes)),
            flit: Flit::new(sizes),
            offering: In::bit(),
            offer: In::new(Control::BITS),
            message: Out::new(Control::BITS),
            ended: OutReg::bit(),
            received: OutReg::new(batch_bits(sizes) + 1),
            findings: OutReg::new(Finding::ALL.len()),
            continuing: Reg::bit(),
            linked: Reg::bit(),
            top_before: Reg::bit(),
            lrh: Local::new(48),
            length: Local::new(11),
            dlid: Local::new(lid_bits(sizes)),
            left: Reg::new(length_bits(sizes)),
            misframed: Local::bit(),
            folding: Local::new(part_bits),
            folded: Reg::new(part_bits),
            folded_valid: Reg::bit(),
            parity: Parity::new(part_bits),
            parts: (0..PARTS).map(|part| Const::new(part * part_bits)).collect(),
            top: Const::new(sizes.config.width - 1),
            unit_shift: Const::new(unit_shift(sizes)),
            batch_bits: Const::new(batch_bits(sizes)),
            wrong_data: Const::new(Finding::WrongData.mask()),
            wrong_length: Const::new(Finding::WrongLength.mask()),
            wrong_port: Const::new(Finding::WrongPort.mask()),
            ended_bad: Const::new(Finding::EndedBad.mask()),
            surplus: Const::new(Finding::Surplus.mask()),
        }
    }
}

impl Logic for Checker {
    #[hdl_gen]
    fn update(&mut self) {
        self.message.next = self.offer.val() * self.offering.val();

        // Parity covers the bits of these fields that no test packet uses.
        self.lrh.next = self.flit.data.val().into();
        self.dlid.next = self.lrh.val() >> 24;
        self.length.next = (((self.lrh.val() >> 32) & 0x7) << 8) | (self.lrh.val() >> 40);

        self.continuing.next = self.flit.valid.val() && !self.flit.last.val();
        self.ended.next = self.flit.valid.val() && self.flit.last.val();
        if self.continuing.val() {
            self.left.next = self.left.val() - 1;
            self.misframed.next =
                !self.flit.valid.val() || self.flit.last.val() != (self.left.val() == 2);
        } else {
            self.left.next = self.length.val() >> self.unit_shift.val();
            self.misframed.next = self.flit.valid.val() && self.flit.last.val();
        }

        self.folding.next = self.flit.data.val();
        for p in 1..self.parts.len() {
            self.folding.next = self.folding.val() ^ (self.flit.data.val() >> self.parts[p].val());
        }
        self.folded.next = self.folding.val().into();
        self.folded_valid.next = self.flit.valid.val();
        self.parity.bits.next = self.folded.val();
        self.linked.next = self.continuing.val() && self.flit.valid.val() && !self.flit.last.val();
        self.top_before.next = self.flit.data.val().get_bit(self.top.val());

        if !self.running.val() || self.next_batch.val() {
            self.received.next = 0.into();
        } else if self.ended.val() {
            self.received.next = self.received.val() + 1;
        }

        self.findings.next = (self.wrong_data.val()
            * ((self.folded_valid.val() && !self.parity.odd.val())
                || (self.linked.val() && self.lrh.val().get_bit(0) != self.top_before.val())))
            | (self.wrong_length.val() * self.misframed.val())
            | (self.wrong_port.val()
                * (self.flit.valid.val()
                    && !self.continuing.val()
                    && self.dlid.val() != self.port.val()))
            | (self.ended_bad.val() * (self.flit.valid.val() && self.flit.bad.val()))
            | (self.surplus.val()
                * (self.ended.val() && self.received.val().get_bit(self.batch_bits.val())));
    }
}
