use crate::hdl::prelude::*;

/// A value some cycles later, or at once.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Delay<T: Value = Num> {
    title: Title,
    /// The value now.
    pub early: In<T>,
    /// The value delayed.
    pub late: Out<T>,
    stages: Vec<Reg<T>>,
}

impl<T: Value> Delay<T> {
    pub fn new(bits: usize, cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            early: In::new(bits),
            late: Out::new(bits),
            stages: many(cycles, || Reg::new(bits)),
        }
    }
}

impl<T: Value> Logic for Delay<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.late.next = self.early.val();
        for i in 0..self.stages.len() {
            self.stages[i].next = self.early.val();
            self.late.next = self.stages[i].val();
        }
        for i in 1..self.stages.len() {
            self.stages[i].next = self.stages[i - 1].val();
        }
    }
}
