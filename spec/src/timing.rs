//! Every delay that shows at the pins, in cycles. `docs/ports.md` gives the rules around them.

use crate::SwitchConfig;
use crate::matching::round_cycles;
use crate::packet::SERVICE_LEVELS;

/// The least time from one packet's first word to the next's, on any port.
pub const SPACING: u64 = 8;
/// From a cycle of reset to idle outputs.
pub const RESET_DELAY: u64 = 2;
/// From a management write to the first packet or round that sees it.
pub const WRITE_DELAY: u64 = 3;
/// From a management read to its answer.
pub const READ_DELAY: u64 = 6;
/// From the word that shows a fault to the first management read that counts it.
pub const COUNT_DELAY: u64 = 2;
/// From a dropped packet's first word to the earliest return of its credit.
pub const REFUND_DELAY: u64 = 5;
/// From an input's turn to report an arrival to the first round whose marking counts it.
pub const BACKLOG_DELAY: u64 = 2;
/// With FIFO queues, how long before a packet's first word leaves the next in its queue competes.
pub const FIFO_LEAD: u64 = 3;

/// The delays that depend on a switch's size and arbiter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// From one round of matching to the next.
    pub round: u64,
    /// From a round to the earliest first word of a packet that it matched.
    pub departure: u64,
    /// From a round to the charging of its packets' credit.
    pub debit: u64,
    /// How long the starvation guard stays on one queue of each output: one largest packet.
    pub dwell: u64,
    /// How long the guard takes to visit every queue.
    pub rotation: u64,
    /// How long reset takes to write the tables and advertise credit.
    pub sweep: u64,
}

impl Timing {
    /// The timing of a switch.
    pub fn of(config: &SwitchConfig) -> Self {
        let round = round_cycles(config) as u64;
        let longest = config.words(config.largest_packet()) as u64;
        let dwell = longest.max(2 * round).next_multiple_of(round);
        let deepest = config.lids.max(config.ports * SERVICE_LEVELS).max(config.input_blocks());
        Self {
            round,
            departure: round + 8,
            debit: round + 4,
            dwell,
            rotation: dwell * (config.ports * config.lanes) as u64,
            sweep: (deepest.next_multiple_of(SERVICE_LEVELS) + config.lanes) as u64,
        }
    }

    /// From the last cycle of reset to `ready`.
    pub fn start_up(&self) -> u64 {
        self.sweep + RESET_DELAY
    }

    /// First word in to first word out on an idle switch, at best and at worst.
    pub fn idle_latency(&self) -> std::ops::RangeInclusive<u64> {
        self.departure..=self.departure + self.round - 1
    }

    /// The longest that a packet stays at the head of its queue while its lane has credit.
    pub fn wait_bound(&self) -> u64 {
        2 * self.rotation + self.dwell + self.departure + 2 * self.round
    }
}
