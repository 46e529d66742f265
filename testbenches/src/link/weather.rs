//! What befalls a link, a spell at a time.

use crosslane_sim::random::Rng;
use crosslane_spec::link::LinkShape;
use crosslane_spec::scenario::Scenario;
use rand::Rng as _;
use rand::seq::IndexedRandom;

/// How long a reset takes the PHY down at both ends.
const RETRAINING: u64 = 32;
/// The share of spells with trouble, over the share of packets that break a rule.
const TROUBLE_RATIO: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The PHY is down at both ends.
    Outage,
    /// It drops for single cycles, which only the near end notices.
    Flicker,
    /// Random words arrive in place of the far end's.
    Noise,
    /// The near PHY stalls, and the core ignores `hold` and `link_up`.
    DeafCore,
    /// Frames arrive that have a right CRC around anything at all.
    Forgery,
    /// Small packets arrive with no spacing and no credit.
    Flood,
}

#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub until: u64,
    pub trouble: Option<Trouble>,
    /// By end: the share of cycles in which the PHY takes no word.
    pub pauses: [f64; 2],
    /// By end: its host frees nothing.
    pub stalled: [bool; 2],
}

impl Weather {
    pub fn retraining(now: u64) -> Self {
        Self { until: now + RETRAINING, trouble: Some(Trouble::Outage), ..Self::default() }
    }

    pub fn draw(scenario: &Scenario, now: u64, may_forge: bool, rng: &mut Rng) -> Self {
        use Trouble::*;
        let (shares, shape) = (&scenario.cosim, LinkShape::of(&scenario.switch));
        let troubles = [Outage, Flicker, Noise, DeafCore, Forgery, Flood];
        let trouble = troubles[..if may_forge { 6 } else { 4 }].choose(rng).copied();
        let trouble =
            trouble.filter(|_| rng.random_bool((TROUBLE_RATIO * shares.bad_packets).min(0.6)));
        let longest = match trouble {
            Some(DeafCore | Flood) => 3 * shape.rx_depth.max(shape.tx_depth) as u64,
            _ => 300,
        };
        let mut is_slow = || rng.random_bool(shares.slow_receivers);
        let (slow, stalled) = ([is_slow(), is_slow()], [is_slow(), is_slow()]);
        let pauses =
            slow.map(|slow| if slow { rng.random_range(0.0..1.3f64).min(1.0) } else { 0.0 });
        Self { until: now + rng.random_range(1..=longest), trouble, pauses, stalled }
    }
}
