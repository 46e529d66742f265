use crate::hdl::prelude::*;

/// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
///
/// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
/// instead of one for each value.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Lookup {
    title: Title,
    /// The values.
    pub values: Vec<In>,
    /// For each taker, a bit for each value; at most one is set.
    pub selects: Vec<In>,
    /// What each taker gets.
    pub selected: Vec<Out>,
    /// For each bit, the values that have it set.
    planes: Vec<Local>,
}

impl Lookup {
    /// `count` values of `bits`, and as many takers.
    pub fn new(count: usize, bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            values: many(count, || In::new(bits)),
            selects: many(count, || In::new(count)),
            selected: many(count, || Out::new(bits)),
            planes: many(bits.max(1), || Local::new(count)),
        }
    }
}

impl Logic for Lookup {
    #[hdl_gen]
    fn update(&mut self) {
        for b in 0..self.planes.len() {
            for i in 0..self.values.len() {
                self.planes[b].next =
                    self.planes[b].val().replace_bit(i, self.values[i].val().get_bit(b));
            }
            for o in 0..self.selects.len() {
                self.selected[o].next = self.selected[o]
                    .val()
                    .replace_bit(b, (self.selects[o].val() & self.planes[b].val()).any());
            }
        }
    }
}
