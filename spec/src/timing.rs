//! Every delay that shows at the pins, in cycles. `docs/ports.md` gives the rules around them.

use crate::SwitchConfig;
use crate::lanes::{self, Priority};
use crate::matching::round_cycles;
use crate::packet::SERVICE_LEVELS;

/// The least time from one packet's first word to the next's, on any port.
pub const SPACING: u64 = 8;
/// From a cycle of reset to idle outputs.
pub const RESET_DELAY: u64 = 2;
/// From the start of a management write to the first packet or round that sees it.
pub const WRITE_DELAY: u64 = 4;
/// From the word that shows a fault to its count. A received packet counts with its first word.
pub const FAULT_DELAY: u64 = 1;
/// How long before its first word a sent packet counts.
pub const SENT_LEAD: u64 = 2;
/// From a dropped packet's first word to the earliest return of its credit.
pub const REFUND_DELAY: u64 = 5;
/// From an input's turn to report an arrival to the first round whose marking counts it.
pub const BACKLOG_DELAY: u64 = 2;
/// With FIFO queues, how long before a packet's first word leaves the next in its queue competes.
pub const FIFO_LEAD: u64 = 3;
/// How long reset lets the buffers fall quiet before it frees their blocks.
pub const STOCK_DELAY: usize = 16;
/// With weighted lanes, the guard reserves in one of this many rotations.
pub const WEIGHTED_ROTATIONS: u64 = 512;

/// The delays that depend on a switch's size and arbiter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// From one round of matching to the next.
    pub round: u64,
    /// From a round to the earliest first word of a packet that it matched.
    pub departure: u64,
    /// From a round to the charging of its packets' credit.
    pub debit: u64,
    /// From a round to the count of an output's wait or discard in it.
    pub verdict: u64,
    /// From a round to when the next copy of a multicast packet that it matched joins its queue.
    pub requeue: u64,
    /// From one inspection of an output's lanes to the next, at the shortest lifetime.
    pub tick: u64,
    /// From one turn of a port's counters to the next.
    pub turns: u64,
    /// From the start of a management access to its response.
    pub response: u64,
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
        let ports = config.crossbar_ports();
        let lane_tables = Priority::ALL.len() * config.table_entries().next_power_of_two();
        let tables = [config.lids, config.multicast, ports * SERVICE_LEVELS, lane_tables];
        let deepest = tables.into_iter().fold(STOCK_DELAY + config.input_blocks(), usize::max);
        let tick = lanes::SHORTEST_LIFETIME * config.clock_mhz / f64::from(lanes::TICKS_A_LIFETIME);
        let turns = (ports as u64).next_power_of_two().clamp(4, SPACING);
        Self {
            round,
            departure: round + 8,
            debit: round + 4,
            verdict: round + 2,
            requeue: 2 * round + 3,
            tick: (tick.round() as u64).next_multiple_of(round),
            turns,
            response: (turns + 10).max(round + 5),
            dwell,
            rotation: dwell * (ports * config.lanes) as u64,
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
    pub fn wait_bound(&self, weighted: bool) -> u64 {
        let rotations = 1 + if weighted { WEIGHTED_ROTATIONS } else { 1 };
        rotations * self.rotation + self.dwell + self.departure + 2 * self.round
    }
}
