use crosslane_spec::Lane;
use crosslane_spec::matching::CUCKOO_EPOCH;
use itertools::Itertools;
use rand::Rng as _;
use strum::VariantArray;

use super::ArbiterKind::*;
use super::*;
use crate::random::{Rng, Stream};

type Pairs = Vec<(usize, usize)>;

fn arbiter(kind: ArbiterKind, iterations: usize, ports: usize) -> Box<dyn Arbiter<4>> {
    let arbiter = ArbiterChoice::BuiltIn { kind, iterations };
    built_in(&SwitchConfig { ports, lanes: 2, arbiter, ..SwitchConfig::default() })
}

fn requests(ports: usize, pairs: &[(usize, usize)]) -> Requests<4> {
    let mut requests = Requests::new(ports);
    pairs.iter().for_each(|&(input, output)| requests.insert(input, output));
    requests
}

fn random_requests(ports: usize, rng: &mut Rng) -> Requests<4> {
    let density = rng.random::<f64>().powi(2);
    let mut requests = requests(ports, &[(0, rng.random_range(0..ports))]);
    for (input, output) in all_pairs(ports) {
        requests.set_weight(input, output, rng.random_range(1..6));
        if rng.random_bool(density) {
            requests.insert(input, output);
        }
    }
    requests.arrivals = requests.pairs().unique_by(|pair| pair.input).collect();
    requests
}

fn all_pairs(ports: usize) -> Pairs {
    (0..ports).cartesian_product(0..ports).collect()
}

/// The matches of one round, which must be legal.
fn round(arbiter: &mut dyn Arbiter<4>, requests: &Requests<4>) -> Pairs {
    let mut matches = Vec::new();
    arbiter.choose(requests, &mut matches);
    assert!(matches.iter().all(|pair| requests.contains(pair.input, pair.output)));
    assert!(matches.iter().map(|pair| pair.input).all_unique());
    assert!(matches.iter().map(|pair| pair.output).all_unique());
    matches.iter().map(|pair| (pair.input, pair.output)).sorted().collect()
}

#[test]
fn every_match_is_legal_and_those_that_should_be_are_maximal() {
    let mut rng = Stream::Pattern.rng(1);
    for (&kind, ports) in ArbiterKind::VARIANTS.iter().cartesian_product([2, 5, 70]) {
        let mut arbiter = arbiter(kind, ports, ports);
        for _ in 0..50 {
            let requests = random_requests(ports, &mut rng);
            let matches = round(&mut *arbiter, &requests);
            let blocked = |pair: Match| {
                matches.iter().any(|&(input, output)| input == pair.input || output == pair.output)
            };
            assert!(matches!(kind, SwQps | Serena) || requests.pairs().all(blocked), "{kind}");
        }
    }
}

#[test]
fn the_yardsticks_equal_the_best_of_all_permutations() {
    let mut rng = Stream::Pattern.rng(2);
    for kind in [MaxSize, MaxWeight] {
        let mut arbiter = arbiter(kind, 1, 6);
        for _ in 0..300 {
            let requests = random_requests(6, &mut rng);
            let worth = |(input, output)| match (requests.contains(input, output), kind) {
                (false, _) => 0,
                (true, MaxSize) => 1,
                (true, _) => requests.weight(input, output),
            };
            let total = |outputs: Vec<usize>| outputs.into_iter().enumerate().map(worth).sum();
            let found: u32 = round(&mut *arbiter, &requests).into_iter().map(worth).sum();
            assert_eq!(Some(found), (0..6).permutations(6).map(total).max(), "{kind}");
        }
    }
}

#[test]
fn pointers_fall_out_of_step_except_those_of_rrm() {
    let everything = requests(4, &all_pairs(4));
    let sizes = |kind| {
        let mut arbiter = arbiter(kind, 1, 4);
        [(); 6].map(|()| round(&mut *arbiter, &everything).len())
    };
    assert_eq!([Islip, Drrm, InputFirst].map(sizes), [[1, 2, 3, 4, 4, 4]; 3]);
    assert_eq!(sizes(Rrm), [1; 6]);
}

#[test]
fn later_iterations_of_islip_move_no_pointer() {
    let mut islip = arbiter(Islip, 2, 3);
    assert_eq!(round(&mut *islip, &requests(3, &all_pairs(2))), [(0, 0), (1, 1)]);
    assert_eq!(round(&mut *islip, &requests(3, &[(1, 1), (2, 1)])), [(1, 1)]);
}

#[test]
fn islip_keeps_a_grant_pointer_for_each_lane() {
    let (mut islip, mut requests) = (arbiter(Islip, 1, 2), requests(2, &[(0, 0), (1, 0)]));
    let winners = [0, 1, 0, 1].map(|lane| {
        requests.lanes[0] = Lane(lane);
        round(&mut *islip, &requests)[0].0
    });
    assert_eq!(winners, [0, 0, 1, 1]);
}

#[test]
fn input_first_serves_whoever_has_gone_longest_without() {
    let mut arbiter = arbiter(InputFirst, 1, 3);
    let mut winner = |inputs: &[usize]| {
        let pairs = inputs.iter().map(|&input| (input, 0)).collect_vec();
        round(&mut *arbiter, &requests(3, &pairs))[0].0
    };
    assert_eq!([winner(&[2]), winner(&[1]), winner(&[0]), winner(&[0, 1, 2])], [2, 1, 0, 2]);
}

#[test]
fn the_heaviest_queue_wins_and_the_lowest_of_equals() {
    let mut requests = requests(3, &[(0, 0), (1, 0), (2, 0), (1, 1)]);
    for (input, output, weight) in [(0, 0, 4), (1, 0, 7), (2, 0, 7), (1, 1, 8)] {
        requests.set_weight(input, output, weight);
    }
    assert_eq!(round(&mut *arbiter(Ilqf, 1, 3), &requests), [(1, 1)]);
    assert_eq!(round(&mut *arbiter(Iocf, 2, 3), &requests), [(1, 1), (2, 0)]);
}

#[test]
fn a_wavefront_starts_one_diagonal_further_in_each_round() {
    let (mut arbiter, everything) = (arbiter(Wavefront, 1, 3), requests(3, &all_pairs(3)));
    for first in [0, 1, 2, 0] {
        let matches = round(&mut *arbiter, &everything);
        assert!(matches.iter().map(|(input, output)| (input + output) % 3).eq([first; 3]));
    }
}

#[test]
fn cuckoo_walks_an_augmenting_path_and_then_keeps_the_match() {
    // The first claims and the wave give 0→0, 2→2 and 3→1, and leave input 1 out.
    let chain = requests(4, &[(1, 0), (0, 0), (0, 2), (2, 2), (2, 1), (3, 1), (3, 3)]);
    let mut cuckoo = arbiter(Cuckoo, 1, 4);
    let sizes = [(); 20].map(|()| round(&mut *cuckoo, &chain).len());
    assert!(sizes.is_sorted() && sizes[0] == 3 && sizes[15] == 4, "{sizes:?}");
}

#[test]
fn cuckoo_serves_any_lasting_request_within_an_epoch_for_each_port() {
    const PORTS: usize = 5;
    let (mut cuckoo, everything) = (arbiter(Cuckoo, 1, PORTS), requests(PORTS, &all_pairs(PORTS)));
    for _ in 0..3 {
        let rounds = 0..PORTS * CUCKOO_EPOCH;
        let served = rounds.flat_map(|_| round(&mut *cuckoo, &everything));
        assert_eq!(served.unique().count(), PORTS * PORTS);
    }
}

#[test]
fn cuckoo_shares_a_contested_output_in_turn() {
    let (mut cuckoo, incast) = (arbiter(Cuckoo, 1, 4), requests(4, &[(0, 2), (1, 2), (3, 2)]));
    let winners = (0..9).map(|_| round(&mut *cuckoo, &incast)[0].0);
    assert_eq!(winners.counts().into_values().collect_vec(), [3; 3]);
}
