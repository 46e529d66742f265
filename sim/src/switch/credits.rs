//! What each output may still send.

use crosslane_spec::{Blocks, Cycle, Lane, Port, SwitchConfig};

#[derive(Clone, Copy, Default)]
struct Account {
    limit: Blocks,
    sent: Blocks,
}

/// The latest packet's charge. It is booked at once, but the switch sees it only from `due`.
#[derive(Clone, Copy, Default)]
struct Debit {
    lane: Lane,
    blocks: Blocks,
    due: Cycle,
}

#[derive(Clone, Default)]
struct Output {
    accounts: [Account; 16],
    /// A bit for each lane with credit for the largest packet.
    open: u16,
    /// A bit for each lane that its latest packet left without.
    exhausted: u16,
    debit: Debit,
}

pub(super) struct Credits {
    largest: Blocks,
    outputs: Vec<Output>,
}

impl Credits {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            largest: config.largest_blocks(),
            outputs: vec![Output::default(); config.crossbar_ports()],
        }
    }

    /// A bit for each lane that may send, once the latest debit is due.
    #[inline]
    pub fn open_lanes(&self, output: Port) -> u16 {
        self.outputs[output.index()].open
    }

    /// The same in the round at `now`, which may precede that debit.
    pub fn open_lanes_at(&self, now: Cycle, output: Port) -> u16 {
        let Output { open, debit, accounts, .. } = &self.outputs[output.index()];
        let Account { limit, sent } = accounts[debit.lane.index()];
        let undue = now < debit.due && limit.covers(sent - debit.blocks + self.largest);
        open | u16::from(undue) << debit.lane.0
    }

    /// Whether the lane's latest packet used up its credit.
    #[inline]
    pub fn is_exhausted(&self, output: Port, lane: Lane) -> bool {
        self.outputs[output.index()].exhausted >> lane.0 & 1 == 1
    }

    #[inline]
    pub fn limit(&self, output: Port, lane: Lane) -> Blocks {
        self.outputs[output.index()].accounts[lane.index()].limit
    }

    #[inline]
    pub fn set_limit(&mut self, now: Cycle, output: Port, lane: Lane, limit: Blocks) {
        let output = &mut self.outputs[output.index()];
        output.accounts[lane.index()].limit = limit;
        let in_time = output.debit.lane == lane && now <= output.debit.due;
        output.review(lane, self.largest, in_time);
    }

    #[inline]
    pub fn charge(&mut self, due: Cycle, output: Port, lane: Lane, blocks: Blocks) {
        let output = &mut self.outputs[output.index()];
        output.accounts[lane.index()].sent += blocks;
        output.debit = Debit { lane, blocks, due };
        output.review(lane, self.largest, true);
    }
}

impl Output {
    #[inline]
    fn review(&mut self, lane: Lane, largest: Blocks, at_debit: bool) {
        let Account { limit, sent } = self.accounts[lane.index()];
        let bit = 1 << lane.0;
        self.open = self.open & !bit | u16::from(limit.covers(sent + largest)) << lane.0;
        if at_debit {
            self.exhausted = self.exhausted & !bit | !self.open & bit;
        }
    }
}
