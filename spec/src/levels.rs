//! The values of any list of pins in one cycle.

use std::ops::Range;
use std::sync::Arc;

use bitvec::prelude::*;

use crate::SwitchConfig;
use crate::pin::{CLOCK, Pin};

/// Bits of a pin, lowest first.
pub type Bits = BitSlice<u8, Lsb0>;

/// Names a whole pin, as `"reset"`, or the part of the port at an index, as `("rx_valid", 2)`.
pub trait Place: Copy {
    /// The pin's name, and the index.
    fn split(self) -> (&'static str, Option<usize>);
}

impl Place for &'static str {
    fn split(self) -> (&'static str, Option<usize>) {
        (self, None)
    }
}

impl Place for (&'static str, usize) {
    fn split(self) -> (&'static str, Option<usize>) {
        (self.0, Some(self.1))
    }
}

impl Place for (&'static str, Option<usize>) {
    fn split(self) -> Self {
        self
    }
}

/// A module's inputs but the clock, or its outputs. Naming any other pin is a panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels {
    /// Each pin and its bits, which start a byte.
    layout: Arc<[(Pin, Range<usize>)]>,
    bytes: Vec<u8>,
}

impl Levels {
    /// The inputs and the outputs among `pins`, all low.
    pub fn idle(pins: &[Pin], config: &SwitchConfig) -> (Self, Self) {
        let side = |output| {
            let mut bytes = Vec::new();
            let pins = pins.iter().filter(|&&pin| pin.output == output && pin != CLOCK);
            let layout = pins.map(|&pin| {
                let (start, bits) = (8 * bytes.len(), pin.total_bits(config));
                bytes.resize((start + bits).div_ceil(8), 0);
                (pin, start..start + bits)
            });
            Self { layout: layout.collect(), bytes }
        };
        (side(false), side(true))
    }

    /// Each pin, with the index of each of its parts.
    pub fn parts(&self) -> impl Iterator<Item = (&Pin, usize)> {
        let layout = self.layout.iter();
        layout.flat_map(|(pin, span)| (0..span.len() / pin.bits).map(move |index| (pin, index)))
    }

    /// Makes every pin low.
    pub fn clear(&mut self) {
        self.bytes.fill(0);
    }

    /// The bits at a place.
    pub fn bits(&self, place: impl Place) -> &Bits {
        &self.bytes.view_bits()[self.span(place)]
    }

    /// The same, to change.
    pub fn bits_mut(&mut self, place: impl Place) -> &mut Bits {
        let span = self.span(place);
        &mut self.bytes.view_bits_mut()[span]
    }

    /// The bytes of a whole pin, or of a part that fills its bytes.
    pub fn bytes(&self, place: impl Place) -> &[u8] {
        &self.bytes[self.byte_span(place)]
    }

    /// The same, to change.
    pub fn bytes_mut(&mut self, place: impl Place) -> &mut [u8] {
        let span = self.byte_span(place);
        &mut self.bytes[span]
    }

    /// The number at a place of up to 64 bits.
    pub fn get(&self, place: impl Place) -> u64 {
        self.bits(place).load_le()
    }

    /// Puts the low bits of `value` there.
    pub fn set(&mut self, place: impl Place, value: impl Into<u64>) {
        self.bits_mut(place).store_le(value.into());
    }

    /// Whether any bit there is high.
    pub fn is_high(&self, place: impl Place) -> bool {
        self.bits(place).any()
    }

    /// A part of `pin`, unless the pin that it counts with is low.
    pub fn counting(&self, pin: &Pin, index: usize) -> Option<&Bits> {
        let counts = pin.valid.map(|valid| self.bits(valid));
        let counts = counts.is_none_or(|valid| valid[if valid.len() == 1 { 0 } else { index }]);
        counts.then(|| self.bits((pin.name, index)))
    }

    fn span(&self, place: impl Place) -> Range<usize> {
        let (name, index) = place.split();
        let found = self.layout.iter().find(|(pin, _)| pin.name == name);
        let (pin, whole) = found.unwrap_or_else(|| panic!("`{name}` is not among these pins"));
        let Some(index) = index else { return whole.clone() };
        let start = whole.start + index * pin.bits;
        assert!(start < whole.end, "`{name}` has no part {index}");
        start..start + pin.bits
    }

    fn byte_span(&self, place: impl Place) -> Range<usize> {
        let Range { start, end } = self.span(place);
        assert!(start.is_multiple_of(8), "a part of `{}` starts within a byte", place.split().0);
        start / 8..end.div_ceil(8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pin::{each, input, output};

    #[test]
    fn parts_lie_side_by_side_and_count_with_their_valid() {
        let tag = each(input("tag", 3, "")).with("valid");
        let pins = [CLOCK, each(input("valid", 1, "")), tag, output("done", 1, "")];
        let (mut inputs, outputs) = Levels::idle(&pins, &SwitchConfig::default());
        assert_eq!((inputs.parts().count(), outputs.parts().count()), (16, 1));

        inputs.set(("tag", 2), 0xFFu8);
        inputs.set(("valid", 2), true);
        assert_eq!(inputs.bytes("tag"), [0b1100_0000, 0b1, 0]);
        assert_eq!([inputs.get("valid"), inputs.get(("tag", 2))], [0b100, 7]);
        assert_eq!([1, 2].map(|index| inputs.counting(&tag, index).is_some()), [false, true]);
    }
}
