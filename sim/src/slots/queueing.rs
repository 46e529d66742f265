//! Where cells wait, and the requests that follow from that.

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{ArbiterKind, Cycle, Queues, Sight};

use super::cells::{Cells, MOST_TIMES, Queue};
use super::inflow::Inflow;
use crate::arbiter::{Match, Requests};
use crate::port_map::PortMap;
use crate::stats::{Flow, Flows, Stats};

/// Weights stop here, which leaves an age room to grow before it is next set.
const HEAVIEST: u64 = 1 << 31;

enum Discipline<const W: usize> {
    /// A queue for each input and output.
    VirtualOutput,
    /// A queue for each input.
    Fifo(Box<Heads<W>>),
    /// A queue for each output. It requests as the input of the same number, so none conflict.
    Output,
}

/// The outputs of the cells at the heads of FIFOs. A copy of the inflow draws each again as its
/// cell reaches the head, which leaves nothing to store.
struct Heads<const W: usize> {
    inflow: Inflow<W>,
    outputs: PortMap<usize, W>,
}

impl<const W: usize> Heads<W> {
    #[inline]
    fn advance(&mut self, input: usize) -> usize {
        self.outputs[input] = self.inflow.next_output(input);
        self.outputs[input]
    }
}

pub(super) struct Queueing<const W: usize> {
    discipline: Discipline<W>,
    sight: Sight,
    ports: usize,
    cells: Cells,
    /// By queue: the cells that left during the warm-up.
    early: Vec<u64>,
    requests: Requests<W>,
}

impl<const W: usize> Queueing<W> {
    pub fn new(Scenario { switch, .. }: &Scenario, sight: Sight, inflow: &Inflow<W>) -> Self {
        let ports = switch.ports;
        let (discipline, queues) = match (switch.arbiter.kind(), switch.queues) {
            (Some(ArbiterKind::OutputQueued), _) => (Discipline::Output, ports),
            (Some(ArbiterKind::Fifo), _) | (_, Queues::Fifo) => {
                let heads = Heads { inflow: inflow.clone(), outputs: PortMap::default() };
                (Discipline::Fifo(Box::new(heads)), ports)
            }
            (_, Queues::Voq) => (Discipline::VirtualOutput, ports * ports),
        };
        let cells = Cells::new(queues, MOST_TIMES);
        Self { discipline, sight, ports, cells, early: Vec::new(), requests: Requests::new(ports) }
    }

    pub fn requests(&self) -> &Requests<W> {
        &self.requests
    }

    /// Queues the cells of the next slot, and counts them.
    #[inline(never)]
    pub fn arrive(&mut self, inflow: &mut Inflow<W>, now: Cycle) -> u64 {
        let Self { cells, requests, ports, sight, .. } = self;
        let (ports, sight) = (*ports, *sight);
        requests.now = now;
        requests.arrivals.clear();
        if sight == Sight::Ages {
            requests.age();
        }
        match &mut self.discipline {
            Discipline::VirtualOutput if sight == Sight::Requests => {
                inflow.slot(|input, output| {
                    cells.push(input * ports + output, now);
                    requests.insert(input, output);
                })
            }
            Discipline::VirtualOutput => inflow.slot(|input, output| {
                let queue = cells.push(input * ports + output, now);
                requests.insert(input, output);
                show_arrival(requests, sight, Match { input, output }, queue);
            }),
            Discipline::Fifo(heads) => inflow.slot(|input, _| {
                let queue = cells.push(input, now);
                if queue.length() == 1 {
                    requests.insert(input, heads.advance(input));
                }
                show_arrival(requests, sight, Match { input, output: heads.outputs[input] }, queue);
            }),
            Discipline::Output => inflow.slot(|_, output| {
                cells.push(output, now);
                requests.insert(output, output);
            }),
        }
    }

    /// Sends the cell of each match, and tells `waited` of its wait.
    #[inline(never)]
    pub fn depart(&mut self, matches: &[Match], now: Cycle, mut waited: impl FnMut(u64)) {
        let (queues, requests) = (self.cells.queues(), &mut self.requests);
        let (ports, sight) = (self.ports, self.sight);
        let mut leave = |queue: &mut Queue| waited(queue.pop(now));
        match &mut self.discipline {
            Discipline::VirtualOutput => matches.iter().for_each(|&pair| {
                let queue = &mut queues[pair.input * ports + pair.output];
                leave(queue);
                requests.remove_if(queue.length() == 0, pair.input, pair.output);
                weigh(requests, sight, pair, queue);
            }),
            Discipline::Fifo(heads) => matches.iter().for_each(|&Match { input, output }| {
                let queue = &mut queues[input];
                leave(queue);
                requests.remove_if(true, input, output);
                if queue.length() > 0 {
                    let output = heads.advance(input);
                    requests.insert(input, output);
                    weigh(requests, sight, Match { input, output }, queue);
                }
            }),
            Discipline::Output => matches.iter().for_each(|&Match { output, .. }| {
                leave(&mut queues[output]);
                requests.remove_if(queues[output].length() == 0, output, output);
            }),
        }
    }

    pub fn end_warmup(&mut self) {
        self.early = self.cells.queues().iter().map(|queue| queue.left).collect();
    }

    /// Records what is left in the queues, and what became of each flow of `inflow`.
    pub fn finish(mut self, inflow: Inflow<W>, stats: &mut Stats) {
        let end = stats.window.end();
        stats.overflowed = self.cells.is_thinned();
        for queue in self.cells.queues().iter().filter(|queue| queue.length() > 0) {
            stats.counts.in_flight += queue.length();
            stats.leave_waiting(queue.age(end));
        }
        match self.discipline {
            Discipline::VirtualOutput => self.read_flows(&mut stats.flows),
            Discipline::Fifo(_) => self.replay_flows(inflow, stats, |input, _| input),
            Discipline::Output => self.replay_flows(inflow, stats, |_, output| output),
        }
    }

    fn read_flows(&mut self, flows: &mut Flows) {
        for (index, (queue, &early)) in self.cells.queues().iter().zip(&self.early).enumerate() {
            *flows.between(index / self.ports, index % self.ports) =
                Flow { created: queue.joined, early, delivered: queue.left - early };
        }
    }

    /// Queues that flows share keep no record of whose a cell is. But cells leave in order, so
    /// going through the arrivals again tells each one's fate from its place in its queue.
    fn replay_flows(
        &mut self,
        mut inflow: Inflow<W>,
        stats: &mut Stats,
        queue_of: impl Fn(usize, usize) -> usize,
    ) {
        let (queues, mut joined) = (self.cells.queues(), vec![0; self.ports]);
        for _ in 0..stats.window.end().0 {
            inflow.slot(|input, output| {
                let (index, flow) = (queue_of(input, output), stats.flows.between(input, output));
                let place = joined[index];
                joined[index] += 1;
                flow.created += 1;
                flow.early += u64::from(place < self.early[index]);
                flow.delivered +=
                    u64::from((self.early[index]..queues[index].left).contains(&place));
            });
        }
    }
}

/// Shows an arbiter that the queue behind a request has grown.
#[inline(always)]
fn show_arrival<const W: usize>(
    requests: &mut Requests<W>,
    sight: Sight,
    pair: Match,
    queue: &Queue,
) {
    weigh(requests, sight, pair, queue);
    if sight == Sight::Lengths {
        requests.arrivals.push(pair);
    }
}

#[inline(always)]
fn weigh<const W: usize>(requests: &mut Requests<W>, sight: Sight, pair: Match, queue: &Queue) {
    let weight = match sight {
        Sight::Requests => return,
        Sight::Lengths => queue.length(),
        Sight::Ages => queue.age(requests.now),
    };
    requests.set_weight(pair.input, pair.output, weight.min(HEAVIEST) as u32);
}
