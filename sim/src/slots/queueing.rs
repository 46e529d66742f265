//! Where cells wait, and the requests that follow from that.

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{ArbiterKind, Cycle, Queues, Sight};

use super::cells::{CUT_EVERY, Cells, MOST_TIMES, Queue};
use super::heads::Heads;
use super::inflow::Inflow;
use crate::arbiter::{Match, Requests};
use crate::stats::{Flow, Flows, Stats};

enum Discipline<const W: usize> {
    /// A queue for each input and output.
    VirtualOutput,
    /// A queue for each input.
    Fifo(Box<Heads<W>>),
    /// A queue for each output. It requests as the input of the same number, so none conflict.
    Output,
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
                (Discipline::Fifo(Box::new(Heads::new(inflow.clone(), ports))), ports)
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
    #[inline(always)]
    pub fn arrive(&mut self, inflow: &mut Inflow<W>, now: Cycle) -> u64 {
        let Self { cells, requests, ports, sight, .. } = self;
        let (ports, sight) = (*ports, *sight);
        if now.0.is_multiple_of(CUT_EVERY) {
            cells.cut_ages(now);
        }
        requests.now = now;
        requests.arrivals.clear();
        if sight == Sight::Ages {
            requests.age();
        }
        let inputs = inflow.next_inputs();
        match &mut self.discipline {
            Discipline::VirtualOutput => {
                for input in inputs {
                    let output = inflow.next_output(input);
                    requests.insert(input, output);
                    let queue = cells.push(input * ports + output, now);
                    show_arrival(requests, sight, Match { input, output }, queue);
                }
            }
            Discipline::Fifo(heads) => {
                for input in inputs {
                    inflow.skip_output(input);
                    let queue = cells.push(input, now);
                    if queue.length() == 1 {
                        requests.insert(input, heads.advance(input));
                    }
                    let output = heads.output(input);
                    show_arrival(requests, sight, Match { input, output }, queue);
                }
            }
            Discipline::Output => {
                for input in inputs {
                    let output = inflow.next_output(input);
                    requests.insert(output, output);
                    cells.push(output, now);
                }
            }
        }
        inputs.len() as u64
    }

    /// Sends the cell of each match, and tells `waited` of its wait.
    #[inline(always)]
    pub fn depart(&mut self, matches: &[Match], now: Cycle, mut waited: impl FnMut(u64)) {
        let (queues, requests) = (self.cells.queues(), &mut self.requests);
        let (ports, sight) = (self.ports, self.sight);
        match &mut self.discipline {
            Discipline::VirtualOutput => {
                for &Match { input, output } in matches {
                    let queue = &mut queues[input * ports + output];
                    let wait = queue.pop(now);
                    requests.remove_if(queue.length() == 0, input, output);
                    weigh(requests, sight, Match { input, output }, queue);
                    waited(wait);
                }
            }
            Discipline::Fifo(heads) => {
                for &Match { input, output } in matches {
                    let queue = &mut queues[input];
                    waited(queue.pop(now));
                    heads.deliver(input);
                    requests.remove_if(true, input, output);
                    if queue.length() > 0 {
                        let output = heads.advance(input);
                        requests.insert(input, output);
                        weigh(requests, sight, Match { input, output }, queue);
                    }
                }
            }
            Discipline::Output => {
                for &Match { output, .. } in matches {
                    waited(queues[output].pop(now));
                    requests.remove_if(queues[output].length() == 0, output, output);
                }
            }
        }
    }

    pub fn end_warmup(&mut self) {
        self.early = self.cells.queues().iter().map(|queue| queue.left).collect();
        if let Discipline::Fifo(heads) = &mut self.discipline {
            heads.end_warmup();
        }
    }

    /// Records what is left in the queues, and what became of each flow of `inflow`.
    pub fn finish(mut self, inflow: Inflow<W>, stats: &mut Stats) {
        let end = stats.window.end();
        stats.overwhelmed |= self.cells.is_thinned();
        for queue in self.cells.queues().iter().filter(|queue| queue.length() > 0) {
            stats.counts.in_flight += queue.length();
            stats.leave_waiting(queue.age(end));
        }
        match self.discipline {
            Discipline::VirtualOutput => self.read_flows(&mut stats.flows),
            Discipline::Fifo(heads) => stats.flows = heads.into_flows(self.cells.queues()),
            Discipline::Output => self.replay_flows(inflow, stats),
        }
    }

    fn read_flows(&mut self, flows: &mut Flows) {
        for (index, (queue, &early)) in self.cells.queues().iter().zip(&self.early).enumerate() {
            *flows.between(index / self.ports, index % self.ports) =
                Flow { created: queue.joined, early, delivered: queue.left - early };
        }
    }

    /// An output's queue keeps no record of whose a cell is. But cells leave in order, so going
    /// through the arrivals again tells each one's fate from its place in its queue.
    fn replay_flows(&mut self, mut inflow: Inflow<W>, stats: &mut Stats) {
        let (queues, mut joined) = (self.cells.queues(), vec![0; self.ports]);
        for _ in 0..stats.window.end().0 {
            for input in inflow.next_inputs() {
                let output = inflow.next_output(input);
                let (place, early) = (joined[output], self.early[output]);
                joined[output] += 1;
                let flow = stats.flows.between(input, output);
                flow.created += 1;
                flow.early += u64::from(place < early);
                flow.delivered += u64::from((early..queues[output].left).contains(&place));
            }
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
        Sight::Lengths => queue.length().min(u32::MAX.into()),
        Sight::Ages => queue.age(requests.now),
    };
    requests.set_weight(pair.input, pair.output, weight as u32);
}
