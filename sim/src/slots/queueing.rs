//! Where cells wait, and the requests that follow from that.

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{ArbiterKind, Cycle, Queues};

use super::cells::Cells;
use crate::arbiter::{Match, Requests};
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
    ports: usize,
    destinations: Destinations,
    /// By input: the stream that its cells draw their outputs from.
    streams: Vec<Rng>,
    cells: Cells,
    requests: Requests<W>,
}

impl<const W: usize> Queueing<W> {
    pub fn new(scenario: &Scenario) -> Self {
        let Scenario { switch, traffic, run, .. } = scenario;
        let ports = switch.ports;
        let (discipline, queues) = match (switch.arbiter.kind, switch.queues) {
            (ArbiterKind::OutputQueued, _) => (Discipline::Output, ports),
            (ArbiterKind::Fifo, _) | (_, Queues::Fifo) => (Discipline::Fifo, ports),
            (_, Queues::Voq) => (Discipline::VirtualOutput, ports * ports),
        };
        Self {
            discipline,
            ports,
            destinations: Destinations::new(traffic, ports, true, run.seed),
            streams: (0..ports).map(|input| Stream::Host(input).rng(run.seed)).collect(),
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

    /// Queues a cell that arrives at `input`.
    #[inline]
    pub fn arrive(&mut self, input: usize, now: Cycle) {
        if self.discipline == Discipline::Fifo {
            if self.cells.push(input, now) {
                self.request_for_head(input);
            }
        } else {
            let output = self.draw_output(input);
            let input = if self.discipline == Discipline::Output { output } else { input };
            let pair = Match { input, output };
            self.cells.push(self.queue_of(pair), now);
            self.set_request(pair, true);
        }
    }

    /// Sends the cell of a match, and gives its wait if that is known.
    #[inline]
    pub fn depart(&mut self, pair: Match, now: Cycle) -> Option<u64> {
        let (wait, more) = self.cells.pop(self.queue_of(pair), now);
        let fifo = self.discipline == Discipline::Fifo;
        self.set_request(pair, more && !fifo);
        if fifo && more {
            self.request_for_head(pair.input);
        }
        wait
    }

    fn queue_of(&self, Match { input, output }: Match) -> usize {
        match self.discipline {
            Discipline::VirtualOutput => input * self.ports + output,
            Discipline::Fifo | Discipline::Output => input,
        }
    }

    #[inline]
    fn draw_output(&mut self, input: usize) -> usize {
        self.destinations.pick(input, &mut self.streams[input])
    }

    fn request_for_head(&mut self, input: usize) {
        let output = self.draw_output(input);
        self.set_request(Match { input, output }, true);
    }

    #[inline]
    fn set_request(&mut self, Match { input, output }: Match, wanted: bool) {
        let inputs = &mut self.requests.inputs[output];
        inputs.set(input, wanted);
        self.requests.outputs.set(output, wanted || !inputs.is_empty());
    }
}
