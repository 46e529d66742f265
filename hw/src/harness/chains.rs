//! The chains of registers that feed a design's inputs and take its outputs.

use crate::hdl::prelude::*;

/// A shift register, with every stage as an output.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Feed<T: Indexed> {
    title: Title,
    pub first: In<bool>,
    pub value: OutReg<T>,
    pub last: Out<bool>,
    shifted: Local<T>,
    top: Const,
}

impl<T: Indexed> Feed<T> {
    pub fn new(bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            first: In::bit(),
            value: OutReg::new(bits),
            last: Out::bit(),
            shifted: Local::new(bits),
            top: Const::new(bits - 1),
        }
    }
}

impl<T: Indexed> Logic for Feed<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.shifted.next = self.value.val().replace_bit(0.into(), self.first.val());
        for i in 1..self.value.width() {
            self.shifted.next =
                self.shifted.val().replace_bit(i.into(), self.value.val().get_bit(i.to_bits() - 1));
        }
        self.value.next = self.shifted.val();
        self.last.next = self.value.val().get_bit(self.top.val());
    }
}

/// A chain of registers, each taking the parity of the one before and three bits: one LUT a stage.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Fold<T: Indexed> {
    title: Title,
    pub first: In<bool>,
    pub value: In<T>,
    pub last: Out<bool>,
    parities: Vec<Local<bool>>,
    stages: Vec<Reg<bool>>,
    /// The lowest bit of each stage.
    taps: Vec<Const>,
}

impl<T: Indexed> Fold<T> {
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

impl<T: Indexed> Logic for Fold<T> {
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

/// The bit operations that numbers and words share.
pub trait Indexed: Value {
    fn get_bit(self, at: Num) -> bool;
    fn replace_bit(self, at: Num, bit: bool) -> Self;
}

macro_rules! indexed {
    ($($type:ty),*) => {$(
        impl Indexed for $type {
            fn get_bit(self, at: Num) -> bool {
                self.get_bit(at)
            }

            fn replace_bit(self, at: Num, bit: bool) -> Self {
                self.replace_bit(at, bit)
            }
        }
    )*};
}

indexed!(Num, Word);
