use crate::hdl::prelude::*;

/// A square matrix of bits, turned over. It is only wires.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Transpose {
    title: Title,
    /// The matrix, by row.
    pub rows: Vec<In>,
    /// The same, by column.
    pub columns: Vec<Out>,
}

impl Transpose {
    pub fn new(size: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            rows: many(size, || In::new(size)),
            columns: many(size, || Out::new(size)),
        }
    }
}

impl Logic for Transpose {
    #[hdl_gen]
    fn update(&mut self) {
        for c in 0..self.columns.len() {
            for r in 0..self.rows.len() {
                self.columns[c].next =
                    self.columns[c].val().replace_bit(r, self.rows[r].val().get_bit(c));
            }
        }
    }
}
