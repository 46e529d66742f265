use crosslane_spec::packet::{FECN, NextHeader};

use crate::Sizes;
use crate::bundles::{CHAIN, Choice, Fate, Flit, LENGTH_BITS, Steering};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Holds an output's crossbar path for a packet, and rewrites its lane and FECN. Takes one cycle.
///
/// The ICRC covers neither field, so it stays valid.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Transmitter {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At m: the input and lane of the next packet.
    pub booking: Choice<kind::In>,
    /// From m: what becomes of it.
    pub fate: Fate<kind::In>,
    /// The booked input is at s+1.
    pub started: In<bool>,
    /// At s+2: mark the packet.
    pub mark: In<bool>,
    /// From m+1: a bit for the booked input.
    pub booked: OutReg,
    /// A bit for the input to take words from, while its packet lasts.
    pub source: OutReg,
    /// The same, until a damaged word: the rest of its packet is zeros.
    pub steering: Steering<kind::OutReg>,
    /// Its word.
    pub word: Flit<kind::In>,
    /// The data pins.
    pub tx: Flit<kind::OutReg>,
    /// A first word is on them in the next cycle.
    pub opening: Out<bool>,
    /// With a first word: its PktLen.
    pub length: Out,
    expecting: Reg<bool>,
    discarding: Reg<bool>,
    sending: Local<bool>,
    lrh: Local,
    first: Reg<bool>,
    head: Local,
    lane: Local,
    /// Bit n is set if FECN falls in the nth word from now, without and with a GRH.
    local_due: Local,
    global_due: Local,
    local_later: Reg,
    global_later: Reg,
    rewritten: Local<Word>,
    local_word: Const,
    local_bit: Const,
    global_word: Const,
    global_bit: Const,
    chain_bits: Const,
}

impl Transmitter {
    pub fn new(sizes: &Sizes) -> Self {
        let [(local_word, local_bit), (global_word, global_bit)] =
            [NextHeader::Local, NextHeader::Global].map(|next| {
                let at = 8 * next.fecn_byte().expect("both have a BTH") + FECN.ilog2() as usize;
                (at / sizes.config.width, at % sizes.config.width)
            });
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            booking: Choice::new(sizes),
            fate: Fate::new(sizes),
            started: In::bit(),
            mark: In::bit(),
            booked: OutReg::new(sizes.ports),
            source: OutReg::new(sizes.ports),
            steering: Steering::new(sizes),
            word: Flit::new(sizes),
            tx: Flit::new(sizes),
            opening: Out::bit(),
            length: Out::new(LENGTH_BITS),
            expecting: Reg::bit(),
            discarding: Reg::bit(),
            sending: Local::bit(),
            lrh: Local::new(48),
            first: Reg::bit(),
            head: Local::new(9),
            lane: Local::new(4),
            local_due: Local::new(local_word + 1),
            global_due: Local::new(global_word + 1),
            local_later: Reg::new(local_word),
            global_later: Reg::new(global_word),
            rewritten: Local::new(sizes.config.width),
            local_word: Const::new(local_word),
            local_bit: Const::new(local_bit),
            global_word: Const::new(global_word),
            global_bit: Const::new(global_bit),
            chain_bits: Const::new(index_bits(CHAIN)),
        }
    }
}

impl Logic for Transmitter {
    #[hdl_gen]
    fn update(&mut self) {
        self.booked.next = 1.to_bits() << self.booking.port.val();
        self.first.next = self.expecting.val() && self.started.val();
        self.expecting.next = !self.clear.val()
            && (self.booking.valid.val() || (self.expecting.val() && !self.started.val()));
        if self.expecting.val() && self.started.val() {
            self.discarding.next = self.fate.discard.val();
            self.source.next = self.booked.val();
            self.steering.pairs.next = 1.to_bits() << (self.booking.port.val() >> 1);
            self.steering.seconds.next =
                (self.booking.port.val() & 1) << (self.booking.port.val() >> self.chain_bits.val());
        } else {
            if self.word.last.val() || self.clear.val() {
                self.source.next = 0.into();
            }
            if self.word.bad.val() {
                self.steering.pairs.next = 0.into();
                self.steering.seconds.next = 0.into();
            }
        }

        self.head.next = self.word.data.val().into();
        if self.first.val() {
            // The low bit of LNH tells the two kinds of markable packet apart.
            self.lane.next = self.booking.lane.val() | (!0.to_bits() * self.fate.urgent.val());
            self.local_due.next =
                (self.mark.val() && !self.head.val().get_bit(8)).to_bits() << self.local_word.val();
            self.global_due.next =
                (self.mark.val() && self.head.val().get_bit(8)).to_bits() << self.global_word.val();
        } else {
            self.lane.next = self.head.val() >> 4;
            self.local_due.next = self.local_later.val();
            self.global_due.next = self.global_later.val();
        }
        self.local_later.next = self.local_due.val() >> 1;
        self.global_later.next = self.global_due.val() >> 1;

        self.rewritten.next = self.word.data.val().replace_bit(
            self.local_bit.val(),
            self.word.data.val().get_bit(self.local_bit.val()) || self.local_due.val().get_bit(0),
        );
        self.tx.data.next = self
            .rewritten
            .val()
            .replace_bit(
                self.global_bit.val(),
                self.rewritten.val().get_bit(self.global_bit.val())
                    || self.global_due.val().get_bit(0),
            )
            .replace_bit(4.into(), self.lane.val().get_bit(0))
            .replace_bit(5.into(), self.lane.val().get_bit(1))
            .replace_bit(6.into(), self.lane.val().get_bit(2))
            .replace_bit(7.into(), self.lane.val().get_bit(3));

        self.sending.next = !self.clear.val() && !self.discarding.val();
        self.opening.next = self.sending.val() && self.first.val();
        self.lrh.next = self.tx.data.val().into();
        self.length.next = (((self.lrh.val() >> 32) & 0x7) << 8) | (self.lrh.val() >> 40);
        self.tx.valid.next = self.sending.val() && self.word.valid.val();
        self.tx.last.next = self.sending.val() && self.word.last.val();
        self.tx.bad.next = self.sending.val()
            && self.word.last.val()
            && (self.word.bad.val() || !self.steering.pairs.val().any());
    }
}
