//! Watching a fabric at its switches' pins: for captures, for following a packet, and for hardware.

use std::ops::ControlFlow;

use crosslane_fabric::End;
use crosslane_spec::{Blocks, Cycle, Lane, Lid};

use crate::switch::Packet;

/// Something on the pins of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The cycle. Every switch raised `ready` in cycle 0, with its tables loaded and all its credit.
    pub at: Cycle,
    /// The port.
    pub end: End,
    /// What is there.
    pub signal: Signal,
}

impl Sighting {
    /// A port shows at most one signal of a kind in a cycle, so this leaves no tie.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        (self.at, self.end, SignalDiscriminants::from(self.signal))
    }
}

/// What a port's pins can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
#[strum_discriminants(vis(), derive(PartialOrd, Ord))]
pub enum Signal {
    /// A packet's first word comes in.
    Received(Packet),
    /// A packet's first word goes out.
    Sent(Packet),
    /// The neighbour's credit limit comes in.
    Credited(Lane, Blocks),
    /// The switch's own goes out.
    Advertised(Lane, Blocks),
    /// A slow link raises or lowers `hold`.
    Hold(bool),
}

/// Which sightings an observer wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interest {
    /// All, at the switches of these indices.
    Switches(Vec<usize>),
    /// Those of one packet: its source's LID, and how many packets that had sent before it.
    Packet(Lid, u32),
}

/// Watches a run, and changes none of its results.
pub trait Observer {
    /// What it wants to see.
    fn interest(&self) -> Interest;

    /// Takes the sightings before `end` that it has not had, by cycle and then by port. It may end
    /// the run.
    fn see(&mut self, sightings: &[Sighting], end: Cycle) -> ControlFlow<()>;
}
