//! The widths that follow from a configuration.

use crosslane_spec::timing::{SPACING, Timing};
use crosslane_spec::{Blocks, Marking, Queues, SwitchConfig};

/// Bits that number `count` things from 0; none for a single thing.
pub fn index_bits(count: usize) -> usize {
    count.next_power_of_two().ilog2() as usize
}

/// Bits that hold any value up to `largest`.
pub fn value_bits(largest: usize) -> usize {
    index_bits(largest + 1)
}

/// A configuration, with the counts and widths that blocks are built from.
pub struct Sizes {
    pub config: SwitchConfig,
    pub timing: Timing,
    /// Ports of the crossbar, of which port 0 is the last.
    pub ports: usize,
    pub lanes: usize,
    pub port_bits: usize,
    pub lane_bits: usize,
    /// Numbers a block of an input's buffer.
    pub block_bits: usize,
    /// Numbers a word within a block.
    pub offset_bits: usize,
    /// Numbers a word within a packet.
    pub word_bits: usize,
    /// Holds the credit that a good packet takes.
    pub credit_bits: usize,
    /// Holds the credit of a lane's buffer.
    pub share_bits: usize,
    /// Holds the cycles that a match waits for its ports.
    pub wait_bits: usize,
    /// Holds the cycles that a match keeps its ports busy.
    pub span_bits: usize,
    /// Holds the blocks that wait for one output lane, plus one largest packet.
    pub backlog_bits: usize,
    /// 1 if marking is by threshold, else 0.
    pub markers: usize,
    /// 1 if it is by any other scheme, else 0.
    pub detectors: usize,
    /// Entries in a lane table.
    pub entries: usize,
    pub entry_bits: usize,
    /// 1 if there are lane tables, else 0.
    pub lane_arbiters: usize,
    /// 1 if there are lifetimes, else 0.
    pub watchdogs: usize,
    /// 1 if there is VL15, else 0.
    pub mailboxes: usize,
    /// 1 if there is multicast, else 0.
    pub copiers: usize,
    /// The ports if the arbiter sees lengths or ages, else 0.
    pub weighed: usize,
    pub fifo: bool,
    /// An input's queues for each lane: one an output, or with FIFOs just one.
    pub fan: usize,
}

impl Sizes {
    pub fn of(config: &SwitchConfig) -> Self {
        let timing = Timing::of(config);
        let largest = usize::from(config.largest_blocks().0);
        let words = config.words(config.largest_packet());
        let fifo = config.queues == Queues::Fifo;
        let (ports, entries) = (config.crossbar_ports(), config.table_entries());
        let marking = config.congestion.marking;
        Self {
            config: config.clone(),
            timing,
            ports,
            lanes: config.lanes,
            port_bits: index_bits(ports),
            lane_bits: index_bits(config.lanes),
            block_bits: index_bits(config.input_blocks()),
            offset_bits: index_bits(config.words(Blocks::BYTES)),
            word_bits: index_bits(words),
            credit_bits: value_bits(largest),
            share_bits: value_bits(config.lane_blocks().0.into()),
            wait_bits: index_bits(timing.round as usize),
            span_bits: index_bits(words.max(SPACING as usize) + timing.round as usize),
            backlog_bits: value_bits(ports * config.input_blocks() + largest),
            markers: (marking == Marking::Threshold).into(),
            detectors: marking.has_detector().into(),
            entries,
            entry_bits: index_bits(entries),
            lane_arbiters: (entries > 0).into(),
            watchdogs: config.lifetimes.into(),
            mailboxes: config.vl15.into(),
            copiers: (config.multicast > 0).into(),
            weighed: if config.weight_bits() > 0 { ports } else { 0 },
            fifo,
            fan: if fifo { 1 } else { ports },
        }
    }
}
