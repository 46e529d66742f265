use crate::Sizes;
use crate::hdl::prelude::*;

/// The CRC-64 polynomial of ECMA-182. An odd number of taps makes each step keep the parity.
const TAPS: u64 = 0x42F0_E1EB_A9EA_3693;

/// A new pseudo-random word in every cycle, for all payloads and choices.
///
/// Each word has odd parity, and its lowest bit is the highest of the word before. So a checker
/// needs no copy of the sequence.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Pattern {
    title: Title,
    /// Low for reset.
    pub running: In<bool>,
    /// This cycle's word.
    pub word: OutReg<Word>,
    taps: Const,
    top: Const,
}

impl Pattern {
    pub fn new(sizes: &Sizes) -> Self {
        const { assert!(TAPS.count_ones() % 2 == 1 && TAPS & 1 == 1) };
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            word: OutReg::new(sizes.config.width),
            taps: Const::new(TAPS),
            top: Const::new(sizes.config.width - 1),
        }
    }
}

impl Logic for Pattern {
    #[hdl_gen]
    fn update(&mut self) {
        if self.running.val() {
            self.word.next = (self.word.val() << 1.into())
                ^ (self.taps.val() * self.word.val().get_bit(self.top.val())).into();
        } else {
            self.word.next = self.taps.val().into();
        }
    }
}
