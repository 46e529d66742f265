use std::ops::RangeInclusive;

use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// The next number of a range, and after its last the first. Takes no time.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Successor {
    title: Title,
    /// A number in the range.
    pub number: In,
    /// The one after it.
    pub following: Out,
    lowest: Const,
    highest: Const,
}

impl Successor {
    pub fn new(range: RangeInclusive<usize>) -> Self {
        let bits = value_bits(*range.end());
        Self {
            title: Title::of::<Self>(),
            number: In::new(bits),
            following: Out::new(bits),
            lowest: Const::new(*range.start()),
            highest: Const::new(*range.end()),
        }
    }
}

impl Logic for Successor {
    #[hdl_gen]
    fn update(&mut self) {
        if self.number.val() == self.highest.val() {
            self.following.next = self.lowest.val();
        } else {
            self.following.next = self.number.val() + 1;
        }
    }
}
