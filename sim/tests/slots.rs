//! The slot model against published and exact figures, at 16 ports unless a test says otherwise.

use crosslane_sim::{Report, Status, run};
use crosslane_spec::ArbiterKind::{self, Fifo, Islip, OutputQueued, Pim, Rrm};
use crosslane_spec::scenario::{Model, Pattern, Scenario};
use crosslane_spec::{ArbiterChoice, Queues};

/// How far the independent simulators behind the throughput figures are from each other.
const AGREEMENT: f64 = 0.006;

fn slots(kind: ArbiterKind, iterations: usize, load: f64) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.run.model = Model::Slots;
    scenario.switch.ports = 16;
    scenario.switch.arbiter = ArbiterChoice::BuiltIn { kind, iterations };
    scenario.traffic.load = load;
    scenario
}

fn report(scenario: &Scenario) -> Report {
    run(scenario).unwrap()
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "measured {measured}, expected {expected}");
}

#[test]
fn islip_carries_its_published_share_of_skewed_traffic() {
    let patterns = [Pattern::QuasiDiagonal, Pattern::LogDiagonal, Pattern::Diagonal];
    for (iterations, shares) in [(1, [0.664, 0.726, 0.812]), (4, [0.811, 0.831, 0.830])] {
        for (pattern, share) in patterns.into_iter().zip(shares) {
            let mut scenario = slots(Islip, iterations, 1.0);
            scenario.traffic.pattern = pattern;
            let report = report(&scenario);
            assert_near(report.accepted, share, AGREEMENT);
            assert_eq!((report.status, report.latency), (Status::Saturated, None));
        }
    }
}

#[test]
fn islip_carries_nearly_all_uniform_traffic() {
    for iterations in [1, 4] {
        assert_near(report(&slots(Islip, iterations, 1.0)).accepted, 1.0, 0.015);
    }
}

#[test]
fn one_iteration_of_pim_matches_the_inputs_that_get_a_grant() {
    assert_near(report(&slots(Pim, 1, 1.0)).accepted, 1.0 - (15.0f64 / 16.0).powi(16), 0.002);
}

#[test]
fn fifo_inputs_reach_the_exact_limits() {
    for (ports, limit) in [(2, 0.75), (4, 0.6552), (8, 0.6184), (16, 0.6016)] {
        let mut by_arbiter = slots(Fifo, 1, 1.0);
        let mut by_queues = slots(Pim, 2, 1.0);
        by_queues.switch.queues = Queues::Fifo;
        for scenario in [&mut by_arbiter, &mut by_queues] {
            scenario.switch.ports = ports;
            assert_near(report(scenario).accepted, limit, 0.003);
        }
    }
}

#[test]
fn mean_waits_are_the_published_ones() {
    let output_queued = |load: f64| 15.0 / 16.0 * load / (2.0 * (1.0 - load));
    for (kind, iterations, load, wait) in [
        (OutputQueued, 1, 0.5, output_queued(0.5)),
        (OutputQueued, 1, 0.9, output_queued(0.9)),
        (Islip, 1, 0.5, 1.30),
        (Islip, 1, 0.8, 44.6),
        (Islip, 4, 0.8, 3.75),
        (Islip, 4, 0.9, 9.8),
    ] {
        let mut scenario = slots(kind, iterations, load);
        scenario.run.cycles = 300_000;
        let report = report(&scenario);
        assert_eq!(report.status, Status::Steady);
        assert_near(report.latency.unwrap().mean, wait, 0.02 * wait);
    }
}

#[test]
fn rrm_turns_unstable_near_063_and_then_collapses() {
    assert_eq!(report(&slots(Rrm, 1, 0.6)).status, Status::Steady);
    let overloaded = report(&slots(Rrm, 1, 0.7));
    assert_eq!(overloaded.status, Status::Saturated);
    assert!(overloaded.accepted < 0.55, "{}", overloaded.accepted);
}

#[test]
fn a_cell_that_meets_no_other_does_not_wait() {
    for ports in [2, 65, 254] {
        let mut scenario = slots(Islip, 1, 1.0);
        scenario.switch.ports = ports;
        scenario.traffic.pattern = Pattern::RandomPermutation;
        (scenario.run.warmup, scenario.run.cycles) = (0, 1000);
        let report = report(&scenario);
        assert_eq!((report.status, report.accepted), (Status::Steady, 1.0));
        assert_eq!(
            (report.latency.unwrap().max, report.counts.word_hops),
            (0, 1000 * ports as u64)
        );
    }
}

#[test]
fn a_backlog_too_large_to_time_is_saturated_and_still_conserved() {
    let mut scenario = slots(Islip, 1, 1.0);
    scenario.switch.ports = 128;
    scenario.traffic.pattern = Pattern::Incast;
    let report = report(&scenario);
    assert_eq!((report.status, report.latency), (Status::Saturated, None));
    assert_eq!((report.counts.delivered, report.counts.in_flight), (110_000, 127 * 110_000));
    // Each input has sent its first 859 or 860 cells.
    assert!((110_000 - 859..110_000 - 859 + 1000).contains(&report.longest_wait), "{report:?}");
}
