//! The cells that arrive. Nothing here depends on the arbiter or on the queues.

use crosslane_spec::scenario::Scenario;

use super::coins::Coins;
use crate::port_map::PortMap;
use crate::port_set::PortSet;
use crate::random::{SmallRng, Stream};
use crate::traffic::{Burst, Destinations};

/// A copy goes through the same arrivals again.
#[derive(Clone)]
pub(super) struct Inflow<const W: usize> {
    destinations: Destinations,
    /// Whether an input that is between bursts starts one.
    starts: Coins<W>,
    bursting: PortSet<W>,
    /// By input: what its cells draw their outputs from.
    streams: PortMap<SmallRng, W>,
    bursts: PortMap<Burst, W>,
}

impl<const W: usize> Inflow<W> {
    pub fn new(Scenario { switch, traffic, run, .. }: &Scenario) -> Self {
        let destinations = Destinations::new(traffic, switch.ports, true, run.seed);
        let odds = |input| (1.0 + destinations.mean_pause(input)).recip();
        Self {
            starts: Coins::new(&Vec::from_iter((0..switch.ports).map(odds)), run.seed),
            destinations,
            bursting: PortSet::EMPTY,
            streams: PortMap::from_fn(|input| Stream::Host(input).small_rng(run.seed)),
            bursts: PortMap::default(),
        }
    }

    pub fn destinations(&self) -> &Destinations {
        &self.destinations
    }

    /// The inputs at which a cell arrives in the next slot. Each then draws its output, or skips it.
    #[inline(always)]
    pub fn next_inputs(&mut self) -> PortSet<W> {
        self.starts.toss() | self.bursting
    }

    /// Passes over a cell whose output a copy is going to draw. Only a burst's end depends on it.
    #[inline(always)]
    pub fn skip_output(&mut self, input: usize) {
        if self.destinations.has_bursts() {
            self.next_output(input);
        }
    }

    /// The output of an input's next cell, whenever that comes.
    #[inline(always)]
    pub fn next_output(&mut self, input: usize) -> usize {
        let (burst, stream) = (&mut self.bursts[input], &mut self.streams[input]);
        let output = self.destinations.pick(input, burst, stream);
        if self.destinations.has_bursts() {
            self.bursting.insert(input);
            self.bursting.remove_if(!burst.goes_on(), input);
        }
        output
    }
}
