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

    pub fn senders(&self) -> usize {
        self.destinations.senders()
    }

    /// Tells `arrive` the input and output of each cell of the next slot, and counts them.
    #[inline(always)]
    pub fn slot(&mut self, mut arrive: impl FnMut(usize, usize)) -> u64 {
        let inputs = self.starts.toss() | self.bursting;
        if self.destinations.has_bursts() {
            self.bursting = inputs;
            for input in inputs {
                arrive(input, self.next_output(input));
                self.bursting.remove_if(!self.bursts[input].goes_on(), input);
            }
        } else {
            for input in inputs {
                arrive(input, self.destinations.draw(input, &mut self.streams[input]));
            }
        }
        inputs.len() as u64
    }

    /// The output of an input's next cell, whenever that comes.
    #[inline(always)]
    pub fn next_output(&mut self, input: usize) -> usize {
        self.destinations.pick(input, &mut self.bursts[input], &mut self.streams[input])
    }
}
