//! Each lane's credit, as the core counts it and as the wire does.

use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::Control;
use crosslane_spec::wire::FlowControl;
use crosslane_spec::{Blocks, Lane};

/// How far the far end has got on a lane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum FarEnd {
    #[default]
    Unheard,
    Initial,
    Normal,
}

#[derive(Clone, Copy, Default)]
struct Account {
    far_end: FarEnd,
    /// FCTBS.
    sent: Blocks,
    /// What the core has charged beyond that, for good.
    refused: Blocks,
    /// ABR.
    received: Blocks,
    /// What the core's buffer has free.
    free: Blocks,
    core_limit: Blocks,
}

pub struct Credit(Vec<Account>);

impl Credit {
    pub fn new(lanes: usize) -> Self {
        Self(vec![Account::default(); lanes])
    }

    pub fn is_up(&self) -> bool {
        self.0[0].far_end == FarEnd::Normal
    }

    pub fn forget_far_end(&mut self) {
        self.0.iter_mut().for_each(|account| account.far_end = FarEnd::Unheard);
    }

    pub fn send(&mut self, lrh: Lrh) {
        self.change(lrh.lane, |account| account.sent += lrh.blocks());
    }

    pub fn refuse(&mut self, lrh: Lrh) {
        self.change(lrh.lane, |account| account.refused += lrh.blocks());
    }

    pub fn deliver(&mut self, lrh: Lrh) {
        self.change(lrh.lane, |account| {
            account.received += lrh.blocks();
            account.free -= lrh.blocks();
        });
    }

    pub fn raise(&mut self, lane: Lane, limit: Blocks) {
        self.change(lane, |account| {
            account.free += limit - std::mem::replace(&mut account.core_limit, limit);
        });
    }

    pub fn report(&self, lane: Lane) -> FlowControl {
        let Account { far_end, sent, received, free, .. } = self.0[lane.index()];
        FlowControl { initial: far_end == FarEnd::Unheard, sent, lane, limit: received + free }
    }

    /// Whether the far end has yet to learn that it is heard.
    pub fn needs_answer(&self, report: FlowControl) -> bool {
        report.initial || self.0[report.lane.index()].far_end != FarEnd::Normal
    }

    /// Returns the message for the core.
    pub fn hear(&mut self, FlowControl { initial, sent, lane, limit }: FlowControl) -> Control {
        let account = &mut self.0[lane.index()];
        account.received = sent;
        account.far_end = if initial { FarEnd::Initial } else { FarEnd::Normal };
        if initial { Control::default() } else { Control::credit(lane, limit + account.refused) }
    }

    /// VL15 has no account, and nor has a lane that the link lacks.
    fn change(&mut self, lane: Lane, change: impl FnOnce(&mut Account)) {
        self.0.get_mut(lane.index()).map(change);
    }
}
