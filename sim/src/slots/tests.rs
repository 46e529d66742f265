//! What an arbiter is shown, against queues that keep every cell.

use std::collections::VecDeque;

use crosslane_spec::{ArbiterKind, Queues, Sight};

use super::*;
use crate::stats::Flows;

const PORTS: usize = 5;
const WARMUP: u64 = 300;
const SLOTS: u64 = 2000;

fn scenario(queues: Queues, arbiter: ArbiterKind) -> Scenario {
    let traffic = "[traffic]\npattern = 'hotspot'\nload = 0.6\nburst = 3";
    let mut scenario = Scenario::from_toml(traffic).unwrap();
    (scenario.switch.ports, scenario.switch.queues) = (PORTS, queues);
    scenario.switch.arbiter = arbiter.into();
    (scenario.run.warmup, scenario.run.cycles) = (WARMUP, SLOTS - WARMUP);
    scenario
}

/// Runs `scenario` beside plain queues, which `queue_of` picks among and the same cells join.
fn check(scenario: &Scenario, sight: Sight, queue_of: fn(Match) -> usize) {
    let shared_outputs = scenario.switch.arbiter.kind() == Some(ArbiterKind::OutputQueued);
    let request =
        |cell: Match| if shared_outputs { Match { input: cell.output, ..cell } } else { cell };
    let mut inflow = Inflow::<1>::new(scenario);
    let (mut twin, rewound) = (inflow.clone(), inflow.clone());
    let mut queueing = Queueing::new(scenario, sight, &inflow);
    let mut arbiter = crate::arbiter::built_in::<1>(&scenario.switch);
    let mut queues = vec![VecDeque::<(Match, Cycle)>::new(); PORTS * PORTS];
    let mut flows = Flows::new(PORTS);
    for now in (0..SLOTS).map(Cycle) {
        if now == Cycle(WARMUP) {
            queueing.end_warmup();
        }
        queueing.arrive(&mut inflow, now);
        let mut grown = Vec::new();
        for input in twin.next_inputs() {
            let output = twin.next_output(input);
            let queue = &mut queues[queue_of(Match { input, output })];
            queue.push_back((Match { input, output }, now));
            grown.push(queue[0].0);
            flows.between(input, output).created += 1;
        }

        let requests = queueing.requests();
        let waiting = || queues.iter().filter(|queue| !queue.is_empty());
        assert_eq!(requests.pairs().count(), waiting().count());
        for queue in waiting() {
            let (Match { input, output }, arrived) = (request(queue[0].0), queue[0].1);
            assert!(requests.contains(input, output));
            let weight = u64::from(requests.weight(input, output));
            match sight {
                Sight::Requests => {}
                Sight::Lengths => {
                    assert_eq!((weight, &requests.arrivals), (queue.len() as u64, &grown))
                }
                Sight::Ages => assert_eq!(weight, now - arrived),
            }
        }

        let (mut matches, mut waits) = (Vec::new(), Vec::new());
        arbiter.choose(requests, &mut matches);
        queueing.depart(&matches, now, |wait| waits.push(wait));
        for (pair, wait) in matches.into_iter().zip(waits) {
            let (cell, arrived) = queues[queue_of(pair)].pop_front().unwrap();
            assert_eq!(wait, now - arrived);
            let flow = flows.between(cell.input, cell.output);
            *(if now < Cycle(WARMUP) { &mut flow.early } else { &mut flow.delivered }) += 1;
        }
    }
    let mut stats = Stats::new(scenario, PORTS, PORTS as f64);
    queueing.finish(rewound, &mut stats);
    assert_eq!(stats.flows, flows);
    let oldest = queues.iter().flatten().map(|&(_, arrived)| Cycle(SLOTS) - arrived).max();
    assert_eq!(Some(stats.report().longest_wait), oldest);
}

#[test]
fn every_way_of_queueing_shows_the_same_cells_with_their_true_lengths_and_ages() {
    for sight in [Sight::Requests, Sight::Lengths, Sight::Ages] {
        let virtual_output = |cell: Match| cell.input * PORTS + cell.output;
        check(&scenario(Queues::Voq, ArbiterKind::Islip), sight, virtual_output);
        check(&scenario(Queues::Fifo, ArbiterKind::Islip), sight, |cell| cell.input);
    }
    check(&scenario(Queues::Voq, ArbiterKind::OutputQueued), Sight::Requests, |cell| cell.output);
}
