//! The dividers of each family's PLL, within the limits that `ecppll` and `icepll` keep to.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crosslane_spec::SettingError;
use itertools::iproduct;

const MHZ: usize = 1_000_000;

/// A vendor's PLL primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// `EHXPLLL`, with feedback from its output.
    Ecp5,
    /// `SB_PLL40_CORE`, with feedback from its oscillator.
    Ice40,
}

/// A PLL that is set to one frequency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pll {
    pub primitive: Primitive,
    pub input_hz: usize,
    pub input_divider: usize,
    pub feedback_divider: usize,
    pub output_divider: usize,
}

impl Primitive {
    fn output_mhz(self) -> RangeInclusive<f64> {
        match self {
            Self::Ecp5 => 10.0..=400.0,
            Self::Ice40 => 16.0..=275.0,
        }
    }

    /// Every input, feedback and output divider.
    fn dividers(self) -> impl Iterator<Item = (usize, usize, usize)> {
        match self {
            Self::Ecp5 => iproduct!(1..=128, 1..=80, Vec::from_iter(1..=128)),
            Self::Ice40 => iproduct!(1..=16, 1..=128, vec![2, 4, 8, 16, 32, 64]),
        }
    }
}

impl Pll {
    /// The setting that comes nearest to `mhz` without passing it.
    pub fn nearest(primitive: Primitive, input_mhz: usize, mhz: f64) -> Result<Self, SettingError> {
        let settings = primitive.dividers().map(|(input, feedback, output)| Self {
            primitive,
            input_hz: input_mhz * MHZ,
            input_divider: input,
            feedback_divider: feedback,
            output_divider: output,
        });
        let settings: Vec<_> = settings.filter(Self::is_within_limits).collect();
        let best = settings.iter().filter(|pll| pll.mhz() <= mhz).min_by_key(|pll| pll.rank());
        let highest = *primitive.output_mhz().end();
        best.copied().filter(|_| mhz <= highest).ok_or_else(|| {
            let lowest = settings.iter().map(Self::mhz).fold(highest, f64::min);
            SettingError::new(
                "switch.clock_mhz",
                format!("the board's PLL cannot make {mhz} MHz"),
                format!("use {} to {highest}", (lowest * 10.0).ceil() / 10.0),
            )
        })
    }

    /// The clock that it makes, rounded down.
    pub fn hz(&self) -> usize {
        self.oscillator_hz() / self.output_divider
    }

    /// The same in MHz.
    pub fn mhz(&self) -> f64 {
        self.hz() as f64 / MHZ as f64
    }

    fn detector_hz(&self) -> usize {
        self.input_hz / self.input_divider
    }

    fn oscillator_hz(&self) -> usize {
        let around_loop = match self.primitive {
            Primitive::Ecp5 => self.feedback_divider * self.output_divider,
            Primitive::Ice40 => self.feedback_divider,
        };
        self.input_hz * around_loop / self.input_divider
    }

    fn is_within_limits(&self) -> bool {
        let (detector, oscillator) = match self.primitive {
            Primitive::Ecp5 => (3_125_000..=400 * MHZ, 400 * MHZ..=800 * MHZ),
            Primitive::Ice40 => (10 * MHZ..=133 * MHZ, 533 * MHZ..=1066 * MHZ),
        };
        detector.contains(&self.detector_hz())
            && oscillator.contains(&self.oscillator_hz())
            && self.primitive.output_mhz().contains(&self.mhz())
    }

    /// Lower is better: the fastest clock, then the least jitter.
    fn rank(&self) -> impl Ord {
        (Reverse(self.hz()), self.input_divider, self.oscillator_hz().abs_diff(600 * MHZ))
    }
}
