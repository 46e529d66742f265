//! What a fabric's hardware is made of, and the pins and timing that follow from that.

use std::collections::HashSet;

use crosslane_spec::pin::Pin;
use crosslane_spec::timing::Timing;
use crosslane_spec::{SwitchConfig, fabric_pins};

use super::Write;
use super::cable::Cable;
use super::starter::Starter;
use super::station::Station;
use crate::Sizes;
use crate::cells::Rom;
use crate::sizes::value_bits;

/// A switch, and what is written to it after reset.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// What it is built as.
    pub config: SwitchConfig,
    /// In their order.
    pub writes: Vec<Write>,
}

/// A port of a switch, both by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Socket {
    /// The switch.
    pub switch: usize,
    /// Its port.
    pub port: usize,
}

/// One direction of a link between switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The port that sends.
    pub from: Socket,
    /// The port that receives.
    pub to: Socket,
    /// The cycles between them.
    pub delay: u64,
}

/// A fabric's hardware. A port that is neither outer nor on a span is tied off, with its link down.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(super) sites: Vec<Site>,
    pub(super) outer: Vec<Socket>,
    pub(super) inner: Vec<Socket>,
    pub(super) spans: Vec<Span>,
}

impl Plan {
    /// `outer` are the ports that become pins. There must be a switch, all must have the same
    /// width and lanes, and each must be one that can be built.
    pub fn new(mut sites: Vec<Site>, outer: Vec<Socket>, spans: Vec<Span>) -> Self {
        // Rounds count from `ready`, which comes when reset has swept the longest table. Holding
        // the quicker switches in reset instead would lose the credit that hosts advertise early.
        let sweep = |site: &Site| Timing::of(&site.config).sweep;
        let longest = sites.iter().map(sweep).max().expect("a fabric has a switch");
        for Site { config, .. } in sites.iter_mut().filter(|site| sweep(site) < longest) {
            config.lids = longest as usize - config.lanes;
        }
        let sockets = sites.iter().enumerate().flat_map(|(switch, site)| {
            (0..site.config.crossbar_ports()).map(move |port| Socket { switch, port })
        });
        let is_outer: HashSet<_> = outer.iter().collect();
        let inner = sockets.filter(|socket| !is_outer.contains(socket)).collect();
        Self { sites, outer, inner, spans }
    }

    /// The switches.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The port behind each part of the `rx` and `tx` pins.
    pub fn outer(&self) -> &[Socket] {
        &self.outer
    }

    /// The port that each part of the `tap` pins shows.
    pub fn inner(&self) -> &[Socket] {
        &self.inner
    }

    /// The cables.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Any of the switches, for what they have in common.
    pub fn common(&self) -> &SwitchConfig {
        &self.sites[0].config
    }

    /// From the last cycle of reset to the one in which every switch becomes ready.
    pub fn start_up(&self) -> u64 {
        Timing::of(self.common()).start_up()
    }

    /// From then to the fabric's `ready`.
    pub fn loading(&self) -> u64 {
        let writing =
            |site: &Site| site.writes.len() as u64 * (Timing::of(&site.config).response + 1);
        // The first write and `ready` each come from a register.
        self.sites.iter().map(writing).max().unwrap_or(0) + self.pause() + 2
    }

    /// The pins, in the module's order.
    pub fn pins(&self) -> Vec<Pin> {
        let outer = fabric_pins::outer(self.common()).into_iter();
        let outer = outer.map(|pin| pin.times(self.outer.len()));
        let taps = fabric_pins::taps(self.common()).into_iter();
        let taps = taps.map(|pin| pin.times(self.inner.len()));
        outer.chain(taps).filter(|pin| pin.parts(self.common()) > 0).collect()
    }

    pub(super) fn station(&self, site: &Site) -> Station {
        Station::new(&Sizes::of(&site.config), self.step_bits())
    }

    pub(super) fn tables(&self, site: &Site) -> Rom {
        let entries = site.writes.iter().map(|write| write.entry()).collect();
        Rom::new(self.step_bits(), Write::ENTRY_BITS, entries)
    }

    pub(super) fn cable(&self, span: &Span) -> Cable {
        Cable::new(&Sizes::of(self.common()), span.delay as usize)
    }

    pub(super) fn starter(&self) -> Starter {
        Starter::new(self.sites.len(), self.pause() as usize)
    }

    /// The same for all, so that switches of one size are one module.
    fn step_bits(&self) -> usize {
        value_bits(self.sites.iter().map(|site| site.writes.len()).max().unwrap_or(0))
    }

    /// Long enough for the first credit to cross every cable, and to push out what was there.
    fn pause(&self) -> u64 {
        self.spans.iter().map(|span| span.delay).fold(Starter::LEAST_PAUSE, u64::max)
    }
}
