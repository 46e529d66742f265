//! `--follow`: one packet's way through the fabric.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};
use crosslane_fabric::{End, Fabric, Host, Roster, Topology};
use crosslane_sim::observe::{Interest, Observer, Sighting, Signal};
use crosslane_sim::switch::Packet;
use crosslane_spec::Cycle;
use crosslane_spec::timing::Timing;
use itertools::chain;
use serde::Serialize;

use crate::output::Summary;

/// Watches one packet.
pub struct Follower<'a> {
    fabric: &'a Fabric,
    source: &'a Host,
    pub journey: Journey,
}

/// What became of it.
#[derive(Serialize)]
pub struct Journey {
    source: String,
    /// Which of its source's packets it is, from 1.
    packet: NonZeroU32,
    /// None if the run ended before it reached a switch.
    #[serde(flatten)]
    header: Option<Header>,
    pub hops: Vec<Hop>,
}

#[derive(Serialize)]
struct Header {
    destination: String,
    sl: u8,
    created: u64,
}

/// Its passage through one switch.
#[derive(Serialize)]
pub struct Hop {
    switch: String,
    #[serde(rename = "in")]
    pub arrival: Crossing,
    /// None if it had not left when the run ended, or was dropped here.
    #[serde(rename = "out")]
    pub departure: Option<Crossing>,
    /// Cycles in the switch, beyond the fewest that its pipeline takes.
    waited: Option<u64>,
}

/// Its first word at a port.
#[derive(Clone, Copy, Serialize)]
pub struct Crossing {
    #[serde(skip)]
    pub end: End,
    port: u8,
    lane: u8,
    cycle: u64,
}

impl<'a> Follower<'a> {
    /// Of `HOST` or `HOST:N`. A name may hold colons of its own.
    pub fn new(choice: &str, fabric: &'a Fabric) -> Result<Self> {
        let topology = &fabric.topology;
        let is_name = topology.hosts.iter().any(|host| host.name == choice);
        let (host, packet) = match choice.rsplit_once(':') {
            Some((host, count)) if !is_name => (host, count.trim().parse().ok()),
            _ => (choice, Some(NonZeroU32::MIN)),
        };
        let packet = packet.with_context(|| {
            format!("--follow: `{choice}` is no packet; write HOST or HOST:N, with N from 1")
        })?;
        let found = Roster::new(&topology.hosts).find(&host.trim().into());
        let index = found.map_err(|(cause, fix)| anyhow!("--follow: {cause}; {fix}"))?;
        let source = &topology.hosts[usize::from(index)];
        let journey =
            Journey { source: source.name.clone(), packet, header: None, hops: Vec::new() };
        Ok(Self { fabric, source, journey })
    }

    fn arrives(&mut self, arrival: Crossing, Packet { lrh, created, .. }: Packet) {
        let Topology { switches, hosts, .. } = &self.fabric.topology;
        let answers = |host: &&Host| lrh.dlid.0.wrapping_sub(host.lid.0) < 1 << host.lmc;
        self.journey.header.get_or_insert_with(|| Header {
            destination: (hosts.iter().find(answers))
                .map_or_else(|| format!("LID {}", lrh.dlid.0), |host| host.name.clone()),
            sl: lrh.sl,
            created: created.0,
        });
        let switch = switches[arrival.end.switch].name.clone();
        self.journey.hops.push(Hop { switch, arrival, departure: None, waited: None });
    }

    fn leaves(&mut self, departure: Crossing) {
        let hop = self.journey.hops.last_mut().expect("a packet arrives before it leaves");
        let least = Timing::of(&self.fabric.switch_config(departure.end.switch)).departure;
        hop.waited = Some(departure.cycle - hop.arrival.cycle - least);
        hop.departure = Some(departure);
    }
}

impl Observer for Follower<'_> {
    fn interest(&self) -> Interest {
        Interest::Packet(self.source.lid, self.journey.packet.get() - 1)
    }

    fn see(&mut self, sightings: &[Sighting], _: Cycle) -> ControlFlow<()> {
        for &Sighting { at, end, signal } in sightings {
            let crossing = |packet: Packet| Crossing {
                end,
                port: end.port.0,
                lane: packet.lrh.lane.0,
                cycle: at.0,
            };
            match signal {
                Signal::Received(packet) => self.arrives(crossing(packet), packet),
                Signal::Sent(packet) => self.leaves(crossing(packet)),
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }
}

impl Journey {
    pub fn headline(&self) -> String {
        let packet = format!("packet {} of {}", self.packet, self.source);
        match &self.header {
            Some(Header { destination, sl, created }) => {
                format!("{packet}, for {destination} on SL {sl}, made in cycle {created}")
            }
            None => format!("{packet} was not sent before the run ended"),
        }
    }

    pub fn table(&self) -> Summary {
        let cells = |crossing: Option<Crossing>| match crossing {
            Some(Crossing { port, lane, cycle, .. }) => {
                [port.into(), lane.into(), cycle].map(|number| number.to_string())
            }
            None => ["-"; 3].map(String::from),
        };
        let row = |(number, hop): (usize, &Hop)| {
            let waited = hop.waited.map_or("never left".into(), |cycles| cycles.to_string());
            let place = [number.to_string(), hop.switch.clone()];
            chain![place, cells(Some(hop.arrival)), cells(hop.departure), [waited]].collect()
        };
        let headings =
            "hop switch port-in lane-in cycle-in port-out lane-out cycle-out waited".split(' ');
        Summary {
            headings: headings.collect(),
            rows: (1..).zip(&self.hops).map(row).collect(),
            first_figure: 2,
        }
    }
}

impl fmt::Display for Journey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, " {}", self.headline())?;
        if self.hops.is_empty() { Ok(()) } else { write!(f, "\n{}", self.table()) }
    }
}
