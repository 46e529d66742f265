//! What besides credit lets an output's lanes compete: its link, its tables and its lifetimes.

use crosslane_spec::counters::Fault;
use crosslane_spec::{Cycle, Lane, Port};

use super::{Surroundings, Switch};

/// The levels on a port's `link_up` and `hold` pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkState {
    /// Packets may leave.
    #[default]
    Up,
    /// They wait.
    Held,
    /// They are discarded.
    Down,
}

#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub link: LinkState,
    /// A bit for each lane that a table serves.
    pub listed: u16,
    /// A bit for each lane that is stalled.
    pub stalled: u16,
    /// A bit for each other lane that has been blocked for a lifetime.
    pub expired: u16,
}

impl Outlet {
    pub fn new(listed: u16) -> Self {
        Self { link: LinkState::Up, listed, stalled: 0, expired: 0 }
    }

    /// Of the lanes with credit, those that may send.
    #[inline]
    pub fn sendable(self, credited: u16) -> u16 {
        if self.link == LinkState::Held { 0 } else { credited & self.listed }
    }

    /// The lanes that compete, if only to have a packet discarded.
    #[inline]
    pub fn open(self, credited: u16) -> u16 {
        let doomed = if self.link == LinkState::Down { !0 } else { self.stalled | self.expired };
        self.sendable(credited) | doomed
    }

    /// Why a packet that is matched on an open lane is discarded, if it is.
    #[inline]
    pub fn verdict(self, credited: u16, lane: Lane) -> Option<Fault> {
        let has = |lanes: u16| lanes >> lane.0 & 1 == 1;
        match self.link {
            LinkState::Down => Some(Fault::LinkDown),
            _ if has(self.stalled) => Some(Fault::Stalled),
            _ => (!has(self.sendable(credited))).then_some(Fault::Expired),
        }
    }
}

impl<const W: usize> Switch<W> {
    /// A port's link changes its state, before [`Phase::Decide`](crate::calendar::Phase::Decide).
    pub fn set_link(
        &mut self,
        now: Cycle,
        port: Port,
        link: LinkState,
        around: &mut impl Surroundings,
    ) {
        self.outputs[port.index()].outlet.link = link;
        self.scheduler.call_round(now, around);
    }
}
