//! Where cells wait, and the requests that follow from that.

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{ArbiterKind, Cycle, Queues, Sight};

use super::cells::Cells;
use crate::arbiter::{Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;
use crate::traffic::{Destinations, Rng, Stream};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Discipline {
    /// A queue for each input and output.
    VirtualOutput,
    /// A queue for each input. A cell draws its output only on reaching the head, which gives the
    /// same outputs in the same order, and leaves nothing to store.
    Fifo,
    /// A queue for each output. It requests as the input of the same number, so none conflict.
    Output,
}

pub(super) struct Queueing<const W: usize> {
    discipline: Discipline,
    sight: Sight,
    ports: usize,
    destinations: Destinations,
    /// By input: the stream that its cells draw their outputs from.
    streams: PortMap<Rng, W>,
    cells: Cells,
    requests: Requests<W>,
}

impl<const W: usize> Queueing<W> {
    pub fn new(scenario: &Scenario, sight: Sight) -> Self {
        let Scenario { switch, traffic, run, .. } = scenario;
        let ports = switch.ports;
        let (discipline, queues) = match (switch.arbiter.kind(), switch.queues) {
            (Some(ArbiterKind::OutputQueued), _) => (Discipline::Output, ports),
            (Some(ArbiterKind::Fifo), _) | (_, Queues::Fifo) => (Discipline::Fifo, ports),
            (_, Queues::Voq) => (Discipline::VirtualOutput, ports * ports),
        };
        Self {
            discipline,
            sight,
            ports,
            destinations: Destinations::new(traffic, ports, true, run.seed),
            streams: PortMap::from_fn(|input| Stream::Host(input).rng(run.seed)),
            cells: Cells::new(queues),
            requests: Requests::new(ports),
        }
    }

    pub fn senders(&self) -> PortSet<W> {
        self.destinations.senders().collect()
    }

    pub fn requests(&self) -> &Requests<W> {
        &self.requests
    }

    pub fn cells(&mut self) -> &mut Cells {
        &mut self.cells
    }

    /// Queues a cell at each of `inputs`.
    #[inline(never)]
    pub fn arrive(&mut self, inputs: PortSet<W>, now: Cycle) {
        self.requests.now = now;
        self.requests.arrivals.clear();
        if self.sight == Sight::Ages {
            self.requests.age();
        }
        match self.discipline {
            Discipline::VirtualOutput => inputs.iter().for_each(|input| {
                let output = self.draw_output(input);
                self.requests.insert(input, output);
                self.cells.push(input * self.ports + output, now);
                self.weigh(input * self.ports + output, input, output, now);
                if self.sight == Sight::Lengths {
                    self.requests.arrivals.push(Match { input, output });
                }
            }),
            Discipline::Fifo => inputs.iter().for_each(|input| {
                if self.cells.push(input, now) {
                    self.request_for_head(input);
                }
            }),
            Discipline::Output => inputs.iter().for_each(|input| {
                let output = self.draw_output(input);
                self.cells.push(output, now);
                self.requests.insert(output, output);
            }),
        }
    }

    /// Sends the cell of each match, and tells `waited` of the waits that are known.
    #[inline(never)]
    pub fn depart(&mut self, matches: &[Match], now: Cycle, mut waited: impl FnMut(u64)) {
        match self.discipline {
            Discipline::VirtualOutput => matches.iter().for_each(|&Match { input, output }| {
                let more = self.cells.pop(input * self.ports + output, now, &mut waited);
                self.requests.remove_if(!more, input, output);
                self.weigh(input * self.ports + output, input, output, now);
            }),
            Discipline::Fifo => matches.iter().for_each(|&Match { input, output }| {
                self.requests.remove_if(true, input, output);
                if self.cells.pop(input, now, &mut waited) {
                    self.request_for_head(input);
                }
            }),
            Discipline::Output => matches.iter().for_each(|&Match { output, .. }| {
                let more = self.cells.pop(output, now, &mut waited);
                self.requests.remove_if(!more, output, output);
            }),
        }
    }

    #[inline]
    fn weigh(&mut self, queue: usize, input: usize, output: usize, now: Cycle) {
        let weight = match self.sight {
            Sight::Requests => return,
            Sight::Lengths => self.cells.length(queue).try_into().unwrap_or(u32::MAX),
            Sight::Ages => self.cells.age(queue, now),
        };
        self.requests.set_weight(input, output, weight);
    }

    #[inline]
    fn draw_output(&mut self, input: usize) -> usize {
        self.destinations.pick(input, &mut self.streams[input])
    }

    fn request_for_head(&mut self, input: usize) {
        let output = self.draw_output(input);
        self.requests.insert(input, output);
    }
}
