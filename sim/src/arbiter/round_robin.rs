//! Round-robin pointers.

use super::Requests;
use crate::port_map::PortMap;
use crate::port_set::PortSet;

/// The port that has the highest priority, kept as the set of the ports before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Pointer<const W: usize>(PortSet<W>);

impl<const W: usize> Pointer<W> {
    /// The first of `ports` at or after the pointer, which moves past it if `advance` is set.
    #[inline(always)]
    pub fn pick(&mut self, ports: PortSet<W>, advance: bool) -> usize {
        let port = ports.first_outside(self.0).expect("policies see no empty set");
        if advance {
            self.pass(port);
        }
        port
    }

    /// Gives `port` the lowest priority.
    pub fn pass(&mut self, port: usize) {
        self.0 = PortSet::first_n(port + 1);
    }
}

/// A pointer for each output lane and for each input, all starting at the first port.
pub(super) struct Pointers<const W: usize> {
    outputs: Vec<PortMap<Pointer<W>, W>>,
    inputs: PortMap<Pointer<W>, W>,
}

impl<const W: usize> Pointers<W> {
    pub fn new(lanes: usize) -> Self {
        Self { outputs: vec![PortMap::default(); lanes], inputs: PortMap::default() }
    }

    /// The pointer of the lane that `output` has in this round.
    pub fn of_output(&mut self, output: usize, requests: &Requests<W>) -> &mut Pointer<W> {
        &mut self.outputs[requests.lanes[output].index()][output]
    }

    pub fn of_input(&mut self, input: usize) -> &mut Pointer<W> {
        &mut self.inputs[input]
    }
}
