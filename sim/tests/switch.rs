//! The switch model as a whole: throughput floors, latency, and the figures of its report.

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_sim::{Error, Options, Report, Status, run, run_with};
use crosslane_spec::scenario::{Flow, PacketSizes, Pattern, Run, Scenario};
use crosslane_spec::timing::{SPACING, Timing};
use crosslane_spec::{ArbiterKind, Queues};

fn scenario(pattern: Pattern, load: f64, bytes: usize) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.traffic.pattern = pattern;
    scenario.traffic.load = load;
    scenario.traffic.packet = PacketSizes::between(bytes, bytes);
    scenario
}

fn flows(load: f64, bytes: usize, flows: &[(usize, usize, u32)]) -> Scenario {
    let mut scenario = scenario(Pattern::Flows, load, bytes);
    let flow = |&(from, to, weight)| Flow { from, to, weight };
    scenario.traffic.flows = flows.iter().map(flow).collect();
    scenario
}

/// Runs a scenario, in which no packet may be dropped or overtaken.
#[track_caller]
fn report(scenario: &Scenario) -> Report {
    let report = run(scenario).unwrap();
    assert_eq!((report.counts.dropped, report.counts.reordered), (0, 0));
    report
}

#[test]
fn saturated_uniform_traffic_reaches_its_floors() {
    for (lanes, floor) in [(4, 0.93), (1, 0.88)] {
        let mut scenario = scenario(Pattern::Uniform, 1.0, 256);
        scenario.switch.lanes = lanes;
        let report = report(&scenario);
        assert!(report.accepted >= floor, "{lanes} lanes: {}", report.accepted);
        assert_eq!((report.status, report.offered, report.latency), (Status::Saturated, 1.0, None));
    }
}

#[test]
fn one_fifo_an_input_blocks_at_its_head() {
    let mut scenario = scenario(Pattern::Uniform, 1.0, 256);
    (scenario.switch.lanes, scenario.switch.queues) = (1, Queues::Fifo);
    let accepted = report(&scenario).accepted;
    assert!((0.60..0.64).contains(&accepted), "{accepted}");
}

#[test]
fn a_permutation_runs_at_line_rate_at_every_length() {
    for bytes in (64..=Scenario::default().switch.largest_packet()).step_by(4) {
        let mut scenario = scenario(Pattern::RandomPermutation, 1.0, bytes);
        (scenario.run.warmup, scenario.run.cycles) = (1000, 5000);
        let report = report(&scenario);
        assert!(report.accepted >= 0.99, "{bytes} bytes: {}", report.accepted);
        assert_eq!(report.status, Status::Steady, "{bytes} bytes");
    }
}

#[test]
fn a_lone_packet_takes_the_idle_latency_its_words_and_two_links() {
    for (bytes, link_delay) in [(64, 1), (256, 7), (1148, 2000)] {
        let mut scenario = flows(0.001, bytes, &[(1, 2, 1)]);
        (scenario.fabric.link_delay, scenario.run.cycles) = (link_delay, 50_000_000);
        let report = report(&scenario);
        let idle = Timing::of(&scenario.switch).idle_latency();
        let (crossing, latency) = (report.switch_latency.unwrap(), report.latency.unwrap());
        assert_eq!(crossing.min, *idle.start());
        assert!(crossing.mean <= *idle.end() as f64);
        let outside = 2 * link_delay + scenario.switch.words(bytes) as u64 - 1;
        assert_eq!(latency.max, outside + idle.end());
        assert!((latency.mean - crossing.mean - outside as f64).abs() < 1e-6);
    }
}

#[test]
fn a_long_link_carries_one_buffer_a_round_trip() {
    let mut scenario = flows(1.0, 1020, &[(1, 2, 1)]);
    (scenario.switch.lanes, scenario.fabric.link_delay, scenario.run.cycles) = (1, 1000, 2_000_000);
    // Four packets fill the buffer, but the switch keeps room for a largest one at the host.
    let (words, packets) = (128.0, 3.0);
    let round_trip = 2000.0 + words + Timing::of(&scenario.switch).departure as f64;
    let accepted = report(&scenario).accepted;
    assert!((accepted - packets * words / round_trip).abs() < 0.001, "{accepted}");
}

#[test]
fn spacing_limits_short_packets_on_wide_ports() {
    let mut scenario = scenario(Pattern::RandomPermutation, 1.0, 128);
    scenario.switch.width = 512;
    assert_eq!(report(&scenario).accepted, 2.0 / SPACING as f64);
}

#[test]
fn accepted_is_exact_in_a_window_shorter_than_a_packet() {
    let mut scenario = scenario(Pattern::RandomPermutation, 1.0, 1024);
    scenario.run.cycles = 50;
    let report = report(&scenario);
    assert_eq!((report.status, report.offered, report.accepted), (Status::Inconclusive, 1.0, 1.0));
}

#[test]
fn incast_shares_one_output_and_marks_once_a_threshold_is_set() {
    let mut scenario = scenario(Pattern::Incast, 0.5, 256);
    let unmarked = report(&scenario);
    assert_eq!((unmarked.accepted, unmarked.counts.marked), (1.0 / 7.0, 0));
    scenario.switch.congestion.threshold = 8;
    let marked = report(&scenario);
    assert!(marked.counts.marked > marked.counts.delivered * 9 / 10, "{marked:?}");
}

#[test]
fn status_is_right_on_both_sides_of_saturation_and_open_in_a_short_run() {
    for (pattern, load, warmup, cycles, status) in [
        (Pattern::Uniform, 0.01, 10_000, 100_000, Status::Steady),
        (Pattern::Uniform, 0.8, 10_000, 100_000, Status::Steady),
        (Pattern::Uniform, 0.99, 10_000, 100_000, Status::Saturated),
        (Pattern::Uniform, 0.85, 0, 1000, Status::Inconclusive),
        (Pattern::Hotspot, 0.34, 10_000, 100_000, Status::Steady),
        (Pattern::Hotspot, 0.5, 10_000, 100_000, Status::Saturated),
        (Pattern::Incast, 1.0, 100_000, 10_000, Status::Saturated),
    ] {
        for seed in 1..=5 {
            let mut scenario = scenario(pattern, load, 256);
            scenario.run = Run { warmup, cycles, seed, ..Run::default() };
            assert_eq!(report(&scenario).status, status, "{pattern} at {load}, seed {seed}");
        }
    }
}

#[test]
fn the_guard_serves_a_flow_that_two_busy_ones_would_starve() {
    let mut scenario = flows(1.0, 1020, &[(1, 3, 200), (2, 4, 1), (1, 4, 1)]);
    // Long enough for a dozen packets of the rare flow.
    scenario.run.cycles = 400_000;
    for seed in 1..=8 {
        scenario.run.seed = seed;
        let Report { counts, forced_share, .. } = report(&scenario);
        assert!(counts.forced > 0, "seed {seed}");
        let share = counts.forced as f64 / counts.delivered as f64;
        assert!((0.99 * share..=share).contains(&forced_share.unwrap()));
    }
}

#[test]
fn odd_and_extreme_sizes_carry_what_is_offered() {
    for (ports, lanes) in [(2, 1), (3, 15), (64, 3), (65, 2), (254, 4)] {
        let mut scenario = scenario(Pattern::Uniform, 0.6, 64);
        scenario.traffic.packet = PacketSizes::between(64, 512);
        (scenario.switch.ports, scenario.switch.lanes) = (ports, lanes);
        let report = report(&scenario);
        assert_eq!(report.status, Status::Steady, "{ports} ports");
        assert!((report.accepted - 0.6).abs() < 0.02, "{ports} ports: {}", report.accepted);
    }
}

#[test]
fn a_seed_fixes_a_run() {
    let mut scenario = scenario(Pattern::Hotspot, 0.3, 256);
    let first = report(&scenario);
    assert_eq!(report(&scenario), first);
    scenario.run.seed += 1;
    assert_ne!(report(&scenario), first);
}

#[test]
fn no_load_gives_no_latency() {
    let report = report(&scenario(Pattern::Uniform, 0.0, 256));
    assert_eq!((report.counts.injected, report.offered, report.latency), (0, 0.0, None));
}

#[test]
fn progress_rises_to_the_whole_run() {
    let (scenario, mut calls) = (Scenario::default(), Vec::new());
    let source = Source::new(&scenario, &Registry::new(), None).unwrap();
    let progress = &mut |cycles| calls.push(cycles);
    run_with(&scenario, &source, Options { progress: Some(progress), ..Options::default() })
        .unwrap();
    assert!(calls.len() > 10 && calls.is_sorted());
    assert_eq!(calls.last(), Some(&110_000));
}

#[test]
fn a_slot_model_arbiter_is_refused() {
    let mut scenario = Scenario::default();
    scenario.switch.arbiter = ArbiterKind::Serena.into();
    assert!(matches!(run(&scenario), Err(Error::Setting(error)) if error.key == "switch.arbiter"));
}
