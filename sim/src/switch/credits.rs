//! What each output may still send.

use crosslane_spec::{Blocks, Cycle, Lane};

use super::ports::Output;

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub limit: Blocks,
    sent: Blocks,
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
        let Account { limit, sent } = self.lane(lane).account;
        open | u16::from(now < due && limit.covers(sent - blocks + largest)) << lane.0
    }

    /// Whether the lane's latest packet used up its credit.
    #[inline]
    pub fn is_exhausted(&self, lane: Lane) -> bool {
        self.credits.exhausted >> lane.0 & 1 == 1
    }

    #[inline]
    pub fn raise_limit(&mut self, now: Cycle, lane: Lane, more: Blocks, largest: Blocks) {
        self.lane_mut(lane).account.limit += more;
        let Credits { lane: charged, due, .. } = self.credits;
        self.review(lane, largest, (charged == lane) & (now <= due));
    }

    #[inline]
    pub fn charge(&mut self, due: Cycle, lane: Lane, blocks: Blocks, largest: Blocks) {
        self.lane_mut(lane).account.sent += blocks;
        self.credits = Credits { lane, blocks, due, ..self.credits };
        self.review(lane, largest, true);
    }

    #[inline]
    fn review(&mut self, lane: Lane, largest: Blocks, at_debit: bool) {
        let Account { limit, sent } = self.lane(lane).account;
        let (credits, bit) = (&mut self.credits, 1 << lane.0);
        credits.open = credits.open & !bit | u16::from(limit.covers(sent + largest)) << lane.0;
        let judged = u16::from(at_debit) << lane.0;
        credits.exhausted = credits.exhausted & !judged | !credits.open & judged;
    }
}
