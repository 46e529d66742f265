//! The chains of registers that feed a design's inputs and take its outputs.

use crate::hdl::prelude::*;

/// A shift register, with every stage as an output.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Feed {
    title: Title,
    pub first: In<bool>,
    pub value: OutReg<Word>,
    shifted: Local<Word>,
}

impl Feed {
    pub fn new(bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            first: In::bit(),
            value: OutReg::new(bits),
            shifted: Local::new(bits),
        }
    }
}

impl Logic for Feed {
    #[hdl_gen]
    fn update(&mut self) {
        self.shifted.next = self.value.val().replace_bit(0.into(), self.first.val());
        for i in 1..self.value.width() {
            self.shifted.next =
                self.shifted.val().replace_bit(i.into(), self.value.val().get_bit(i.to_bits() - 1));
        }
        self.value.next = self.shifted.val();
    }
}

/// A chain of registers, each taking the parity of the one before and three bits: one LUT a stage.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Fold {
    title: Title,
    pub first: In<bool>,
    pub value: In<Word>,
    pub last: Out<bool>,
    parities: Vec<Local<bool>>,
    stages: Vec<Reg<bool>>,
    /// The lowest bit of each stage.
    taps: Vec<Const>,
}

impl Fold {
    pub fn new(bits: usize) -> Self {
        let taps: Vec<_> = (0..bits).step_by(3).map(Const::new).collect();
        Self {
            title: Title::of::<Self>(),
            first: In::bit(),
            value: In::new(bits),
            last: Out::bit(),
            parities: many(taps.len(), Local::bit),
            stages: many(taps.len(), Reg::bit),
            taps,
        }
    }
}

impl Logic for Fold {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.stages.len() {
            self.parities[i].next = self.value.val().get_bit(self.taps[i].val())
                ^ self.value.val().get_bit(self.taps[i].val() + 1)
                ^ self.value.val().get_bit(self.taps[i].val() + 2);
            self.last.next = self.stages[i].val();
        }
        self.stages[0].next = self.first.val() ^ self.parities[0].val();
        for i in 1..self.stages.len() {
            self.stages[i].next = self.stages[i - 1].val() ^ self.parities[i].val();
        }
    }
}
