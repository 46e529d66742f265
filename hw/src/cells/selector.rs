use std::ops::Mul;

use crate::hdl::prelude::*;

/// A value that a condition can turn to zero.
pub trait Gated: Value + Mul<bool, Output = Self> {}

impl Gated for Num {}
impl Gated for Word {}

/// For each taker, the one of several values that its bit selects, or zero. Combinational.
///
/// Gating and ORing takes fewer LUTs than a tree of multiplexers, and spreads the selects' load.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Selector<T: Gated = Num> {
    title: Title,
    /// The values.
    pub values: Vec<In<T>>,
    /// For each taker, a bit for each value; at most one is set.
    pub selects: Vec<In>,
    /// What each taker gets.
    pub selected: Vec<Out<T>>,
}

impl<T: Gated> Selector<T> {
    /// `count` values of `bits`, and as many takers.
    pub fn new(count: usize, bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            values: many(count, || In::new(bits)),
            selects: many(count, || In::new(count)),
            selected: many(count, || Out::new(bits)),
        }
    }
}

impl<T: Gated> Logic for Selector<T> {
    #[hdl_gen]
    fn update(&mut self) {
        for o in 0..self.selects.len() {
            self.selected[o].next = self.values[0].val() * self.selects[o].val().get_bit(0);
            for i in 1..self.values.len() {
                self.selected[o].next = self.selected[o].val()
                    | (self.values[i].val() * self.selects[o].val().get_bit(i));
            }
        }
    }
}
