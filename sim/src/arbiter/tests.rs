use rand::Rng as _;

use super::*;
use crate::random::{Rng, Stream};

fn requests(ports: usize, lane: u8, pairs: &[(usize, usize)]) -> Requests<4> {
    let mut requests = Requests::new(ports);
    requests.lanes.fill(Lane(lane));
    for &(input, output) in pairs {
        requests.outputs.insert(output);
        requests.inputs[output].insert(input);
    }
    requests
}

fn round(arbiter: &mut dyn Arbiter<4>, requests: &Requests<4>) -> Vec<(usize, usize)> {
    let mut matches = Vec::new();
    arbiter.choose(requests, &mut matches);
    matches.iter().map(|pair| (pair.input, pair.output)).collect()
}

fn all_pairs(ports: usize) -> Vec<(usize, usize)> {
    (0..ports * ports).map(|at| (at / ports, at % ports)).collect()
}

fn some_pairs(ports: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let density = rng.random::<f64>().powi(3);
    all_pairs(ports).into_iter().filter(|_| rng.random_bool(density)).collect()
}

#[test]
fn enough_iterations_give_a_legal_and_maximal_match() {
    let mut rng = Stream::Pattern.rng(1);
    for kind in [ArbiterKind::Islip, ArbiterKind::Pim, ArbiterKind::Rrm] {
        for ports in [2, 5, 70] {
            let mut arbiter = build(ArbiterChoice { kind, iterations: ports }, ports, 1, 1);
            for _ in 0..50 {
                let wanted = some_pairs(ports, &mut rng);
                let matches = round(&mut *arbiter, &requests(ports, 0, &wanted));
                let inputs: PortSet<4> = matches.iter().map(|pair| pair.0).collect();
                let outputs: PortSet<4> = matches.iter().map(|pair| pair.1).collect();
                assert!(matches.iter().all(|pair| wanted.contains(pair)));
                assert_eq!([inputs.len(), outputs.len()], [matches.len(); 2]);
                assert!(
                    wanted.iter().all(|pair| inputs.contains(pair.0) || outputs.contains(pair.1))
                );
            }
        }
    }
}

#[test]
fn islip_pointers_fall_out_of_step_and_those_of_rrm_do_not() {
    let everything = requests(4, 0, &all_pairs(4));
    let sizes = |kind| {
        let mut arbiter = build(ArbiterChoice { kind, iterations: 1 }, 4, 1, 1);
        [(); 6].map(|()| round(&mut *arbiter, &everything).len())
    };
    assert_eq!(sizes(ArbiterKind::Islip), [1, 2, 3, 4, 4, 4]);
    assert_eq!(sizes(ArbiterKind::Rrm), [1; 6]);
}

#[test]
fn later_iterations_of_islip_move_no_pointer() {
    let mut islip = build(ArbiterChoice::islip(2), 3, 1, 1);
    assert_eq!(round(&mut *islip, &requests(3, 0, &all_pairs(2))), [(0, 0), (1, 1)]);
    assert_eq!(round(&mut *islip, &requests(3, 0, &[(1, 1), (2, 1)])), [(1, 1)]);
}

#[test]
fn islip_keeps_a_grant_pointer_for_each_lane() {
    let mut islip = build(ArbiterChoice::islip(1), 2, 2, 1);
    let winners =
        [0, 1, 0, 1].map(|lane| round(&mut *islip, &requests(2, lane, &[(0, 0), (1, 0)])));
    assert_eq!(winners.map(|matches| matches[0].0), [0, 0, 1, 1]);
}
