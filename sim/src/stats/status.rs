//! Telling a steady run from a saturated one, by how its backlog moves.
//!
//! A steady backlog gives back in one bin what it gained in another, so its net growth is small
//! beside the scatter between bins. A saturated one gains in bin after bin.

use super::meter::BINS;
use super::{Passage, Stats};
use crate::report::Status;

/// Fewer measured packets show nothing.
const FEWEST_PACKETS: u64 = 20;
/// A run must last this many latencies.
const FEWEST_LATENCIES: f64 = 10.0;
/// Any queue grows while it fills, so growth must last the time of this many packets.
const FEWEST_PACKET_TIMES: f64 = 100.0;
/// Growth beyond this many standard errors is not chance.
const SIGNIFICANT: f64 = 3.0;
/// Growth within this many standard errors is the usual scatter.
const NEGLIGIBLE: f64 = 1.0;
/// Growth within this share of the words created is no growth, however regular.
const NEGLIGIBLE_SHARE: f64 = 0.001;
/// Queues that are filling to a steady level make less of their growth in the second half.
const LEAST_LATE_SHARE: f64 = 1.0 / 3.0;

pub(super) fn judge(stats: &Stats, passage: &Passage) -> Status {
    let latency = passage.latency.summary();
    let cycles = stats.window.cycles() as f64;
    let outlasts = |latency: f64| cycles >= FEWEST_LATENCIES * latency;
    // Overload stretches latencies with the run, so only the unloaded one can rule it out.
    if latency.count < FEWEST_PACKETS || !outlasts(stats.unloaded_latency as f64) {
        return Status::Inconclusive;
    }
    let (created, delivered) = (passage.created.bins(), passage.delivered.bins());
    let gains: [f64; BINS] = std::array::from_fn(|bin| created[bin] as f64 - delivered[bin] as f64);
    let (whole, late) = (Growth::over(&gains), Growth::over(&gains[BINS / 2..]));
    let still_growing = late.exceeds(NEGLIGIBLE) && late.net >= LEAST_LATE_SHARE * whole.net;
    let tiny = whole.net <= NEGLIGIBLE_SHARE * passage.created.total() as f64;
    let packet_time = passage.delivered.total() as f64 / latency.count as f64;
    if whole.exceeds(SIGNIFICANT) && still_growing && cycles >= FEWEST_PACKET_TIMES * packet_time {
        Status::Saturated
    } else if (tiny || !whole.exceeds(NEGLIGIBLE)) && latency.mean().is_some_and(outlasts) {
        Status::Steady
    } else {
        Status::Inconclusive
    }
}

/// The backlog's growth over some bins, in words.
struct Growth {
    net: f64,
    /// The standard error of `net`, were the bins independent.
    error: f64,
}

impl Growth {
    fn over(gains: &[f64]) -> Self {
        let (net, bins) = (gains.iter().sum::<f64>(), gains.len() as f64);
        let squares: f64 = gains.iter().map(|gain| (gain - net / bins).powi(2)).sum();
        Self { net, error: (squares / (bins - 1.0) * bins).sqrt() }
    }

    fn exceeds(&self, errors: f64) -> bool {
        self.net > errors * self.error
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::Cycle;
    use crosslane_spec::scenario::{Run, Scenario};

    use super::*;

    /// The status of a run of 1000 cycles whose backlog gains `gain(bin)` of 1000 words a bin.
    fn status(packets: u64, latency: u64, gain: impl Fn(i64) -> i64) -> Status {
        let run = Run { cycles: 1000, warmup: 0, ..Run::default() };
        let mut stats = Stats::new(&Scenario { run, ..Scenario::default() }, 20, 20.0);
        let mut passage = Passage::new(stats.window);
        for bin in 0..BINS as u64 {
            passage.created.add_at(Cycle(bin * 50), 1000);
            passage.delivered.add_at(Cycle(bin * 50), (1000 - gain(bin as i64)) as u64);
        }
        (0..packets).for_each(|_| passage.latency.record(latency));
        stats.unloaded_latency = latency;
        judge(&stats, &passage)
    }

    #[test]
    fn a_backlog_that_is_level_or_only_scatters_is_steady() {
        assert_eq!(status(2000, 100, |_| 0), Status::Steady);
        assert_eq!(status(2000, 100, |bin| if bin % 2 == 0 { 90 } else { -80 }), Status::Steady);
    }

    #[test]
    fn a_backlog_that_grows_to_the_end_is_saturated() {
        assert_eq!(status(2000, 100, |bin| 5 + bin % 3), Status::Saturated);
    }

    #[test]
    fn a_backlog_that_levels_off_is_inconclusive() {
        assert_eq!(status(2000, 100, |bin| (12 - bin).max(0) * 10), Status::Inconclusive);
    }

    #[test]
    fn growth_over_a_few_long_packets_is_inconclusive() {
        assert_eq!(status(1000, 100, |_| 100), Status::Inconclusive);
    }

    #[test]
    fn few_packets_or_a_long_latency_leave_it_open() {
        for gain in [0, 100] {
            assert_eq!(status(19, 100, |_| gain), Status::Inconclusive);
            assert_eq!(status(2000, 101, |_| gain), Status::Inconclusive);
        }
    }
}
