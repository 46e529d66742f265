//! What an arbiter is shown in one round.

use crosslane_spec::{Cycle, Lane};

use super::Match;
use super::weights::Weights;
use crate::port_map::PortMap;
use crate::port_set::PortSet;

/// Which inputs want which outputs in one round. Ports count from 0.
#[derive(Clone, Debug)]
pub struct Requests<const W: usize = 1> {
    /// The round's cycle, or its slot.
    pub now: Cycle,
    /// By output: the lane that its requests are for. The slot model has only lane 0.
    pub lanes: Vec<Lane>,
    /// For an arbiter that sees lengths: the packets or cells that came since its last round.
    pub arrivals: Vec<Match>,
    inputs: PortSet<W>,
    outputs: PortSet<W>,
    by_input: PortMap<PortSet<W>, W>,
    by_output: PortMap<PortSet<W>, W>,
    /// By output, then input.
    pub(super) weights: Weights,
}

impl<const W: usize> Requests<W> {
    /// No requests among `ports` ports.
    pub fn new(ports: usize) -> Self {
        Self {
            now: Cycle(0),
            lanes: vec![Lane(0); ports],
            arrivals: Vec::new(),
            inputs: PortSet::EMPTY,
            outputs: PortSet::EMPTY,
            by_input: PortMap::default(),
            by_output: PortMap::default(),
            weights: Weights::new(ports),
        }
    }

    /// How many inputs there are, and as many outputs.
    #[inline]
    pub fn ports(&self) -> usize {
        self.lanes.len()
    }

    /// The inputs that make any request.
    #[inline]
    pub fn inputs(&self) -> PortSet<W> {
        self.inputs
    }

    /// The outputs that have any request.
    #[inline]
    pub fn outputs(&self) -> PortSet<W> {
        self.outputs
    }

    /// The inputs that request `output`.
    #[inline]
    pub fn inputs_of(&self, output: usize) -> PortSet<W> {
        self.by_output[output]
    }

    /// The outputs that `input` requests.
    #[inline]
    pub fn outputs_of(&self, input: usize) -> PortSet<W> {
        self.by_input[input]
    }

    /// Whether `input` requests `output`.
    #[inline]
    pub fn contains(&self, input: usize, output: usize) -> bool {
        self.by_output[output].contains(input)
    }

    /// Every request, by output and then by input.
    pub fn pairs(&self) -> impl Iterator<Item = Match> {
        self.outputs.iter().flat_map(|output| {
            self.by_output[output].iter().map(move |input| Match { input, output })
        })
    }

    /// The length or the age of a queue that requests, as [`Arbiter::sight`] asked.
    ///
    /// [`Arbiter::sight`]: super::Arbiter::sight
    #[inline]
    pub fn weight(&self, input: usize, output: usize) -> u32 {
        self.weights.get(output, input)
    }

    /// Adds a request.
    #[inline]
    pub fn insert(&mut self, input: usize, output: usize) {
        self.by_output[output].insert(input);
        self.by_input[input].insert(output);
        self.outputs.insert(output);
        self.inputs.insert(input);
    }

    /// Takes a request back if `condition` holds, without a branch.
    #[inline]
    pub fn remove_if(&mut self, condition: bool, input: usize, output: usize) {
        self.by_output[output].remove_if(condition, input);
        self.by_input[input].remove_if(condition, output);
        self.outputs.remove_if(self.by_output[output].is_empty(), output);
        self.inputs.remove_if(self.by_input[input].is_empty(), input);
    }

    /// Takes back every request.
    #[inline]
    pub fn clear(&mut self) {
        for output in std::mem::take(&mut self.outputs) {
            self.by_output[output] = PortSet::EMPTY;
        }
        for input in std::mem::take(&mut self.inputs) {
            self.by_input[input] = PortSet::EMPTY;
        }
    }

    /// Sets a queue's length or age.
    #[inline]
    pub fn set_weight(&mut self, input: usize, output: usize, weight: u32) {
        self.weights.set(output, input, weight);
    }

    /// Adds one to every weight.
    #[inline]
    pub fn age(&mut self) {
        self.weights.grow_all();
    }
}
