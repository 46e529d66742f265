//! What each output may still send.

use crosslane_spec::{Blocks, Cycle, Lane};

use super::ports::Output;

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub limit: Blocks,
    /// The limit, less all that has been sent.
    left: Blocks,
}

#[derive(Clone, Default)]
#[repr(Rust, packed(2))]
pub(super) struct Credits {
    /// A bit for each lane with credit for the largest packet, once the latest debit is due.
    pub open: u16,
    /// A bit for each lane that its latest packet left without.
    exhausted: u16,
    /// The latest packet's charge. It is booked at once, but the switch sees it only from `due`.
    lane: Lane,
    blocks: Blocks,
    due: Cycle,
}

impl<const W: usize> Output<W> {
    /// A bit for each lane with credit in the round at `now`, which may precede the latest debit.
    pub fn credited_at(&self, now: Cycle, largest: Blocks) -> u16 {
        let Credits { open, lane, blocks, due, .. } = self.credits;
        open | u16::from(now < due && self.lane(lane).account.covers(largest - blocks)) << lane.0
    }

    /// Whether the lane's latest packet used up its credit.
    #[inline]
    pub fn is_exhausted(&self, lane: Lane) -> bool {
        self.credits.exhausted >> lane.0 & 1 == 1
    }

    #[inline(always)]
    pub fn raise_limit(&mut self, now: Cycle, lane: Lane, more: Blocks, largest: Blocks) {
        let account = &mut self.lane_mut(lane).account;
        account.limit += more;
        account.left += more;
        let is_open = account.covers(largest);
        let Credits { lane: charged, due, .. } = self.credits;
        self.credits.review(lane, is_open, (charged == lane) & (now <= due));
    }

    #[inline(always)]
    pub fn charge(&mut self, due: Cycle, lane: Lane, blocks: Blocks, largest: Blocks) {
        let account = &mut self.lane_mut(lane).account;
        account.left -= blocks;
        let is_open = account.covers(largest);
        self.credits = Credits { lane, blocks, due, ..self.credits };
        self.credits.review(lane, is_open, true);
    }
}

impl Account {
    #[inline(always)]
    fn covers(&self, blocks: Blocks) -> bool {
        self.left.covers(blocks)
    }
}

impl Credits {
    #[inline(always)]
    fn review(&mut self, lane: Lane, is_open: bool, at_debit: bool) {
        self.open = self.open & !(1 << lane.0) | u16::from(is_open) << lane.0;
        let judged = u16::from(at_debit) << lane.0;
        self.exhausted = self.exhausted & !judged | !self.open & judged;
    }
}
