//! The figures that both models report, and the search for the sustained load.

use crosslane_sim::{Error, Report, Status, Sustained, run, sustained_load};
use crosslane_spec::ArbiterKind;
use crosslane_spec::scenario::{Scenario, Settings};
use strum::VariantArray;

const MODELS: [&str; 2] = ["run.model=switch", "run.model=slots"];

/// The scenario of `key=value` pairs between spaces.
fn scenario(pairs: &str) -> Scenario {
    let mut settings = Settings::default();
    for (key, text) in pairs.split(' ').map(|pair| pair.split_once('=').unwrap()) {
        settings.set(key, text).unwrap();
    }
    settings.scenario().unwrap()
}

fn report(pairs: &str) -> Report {
    run(&scenario(pairs)).unwrap()
}

/// What a search finds, and how many of the scenario's runs its cycles come to.
fn search(pairs: &str) -> (Sustained, f64) {
    let length = |scenario: &Scenario| (scenario.run.warmup + scenario.run.cycles) as f64;
    let (scenario, mut cycles) = (scenario(pairs), 0.0);
    let found = sustained_load(&scenario, &mut |probe| {
        cycles += length(probe);
        run(probe)
    });
    (found.unwrap(), cycles / length(&scenario))
}

#[test]
fn every_arbiter_and_way_of_queueing_meets_the_same_arrivals() {
    let traffic = "traffic.pattern=doubly-stochastic traffic.packet=64@3+512@1 traffic.load=0.9";
    for (model, burst) in MODELS.into_iter().flat_map(|model| [(model, 1), (model, 5)]) {
        let common = format!("{model} {traffic} traffic.burst={burst} run.cycles=5000");
        let expected = report(&format!("{common} switch.queues=fifo")).offered;
        assert_ne!(report(&format!("{common} run.seed=2")).offered, expected);
        for kind in ArbiterKind::VARIANTS {
            if kind.fits_switch() || model == MODELS[1] {
                let offered = report(&format!("{common} switch.arbiter={kind}")).offered;
                assert_eq!(offered, expected, "{kind}, {model}");
            }
        }
    }
}

#[test]
fn bursts_keep_the_load_and_lengthen_the_waits() {
    for (model, cycles) in MODELS.into_iter().zip([2_000_000, 100_000]) {
        let [smooth, bursty] = ["uniform", "bursty"].map(|pattern| {
            let traffic = format!("traffic.pattern={pattern} traffic.load=0.4");
            let report = report(&format!("{model} {traffic} run.cycles={cycles}"));
            assert!((report.offered - 0.4).abs() < 0.01, "{report:?}");
            report.latency.unwrap().mean
        });
        assert!(bursty > 3.0 * smooth, "{bursty} against {smooth}");
    }
}

#[test]
fn unequal_demands_that_are_met_are_fair() {
    for model in MODELS {
        let report = report(&format!("{model} traffic.pattern=log-diagonal"));
        assert!(report.fairness.unwrap() > 0.999, "{report:?}");
        assert_eq!(report.forced_share.is_some(), model == MODELS[0]);
    }
}

#[test]
fn fairness_under_overload_counts_the_backlog_at_the_hosts() {
    let flows = "traffic.pattern=flows traffic.flows=1>5,2>5,3>5,4>6 traffic.load=1 run.warmup=0";
    // Three flows get a third of what they want, and the fourth all of it.
    let expected = 2.0f64.powi(2) / (4.0 * (3.0 / 9.0 + 1.0));
    let queues =
        ["run.model=slots switch.queues=fifo", "run.model=slots switch.arbiter=output-queued"];
    for model in MODELS.into_iter().chain(queues) {
        let report = report(&format!("{model} {flows} switch.lanes=1"));
        assert!((report.fairness.unwrap() - expected).abs() < 0.005, "{model}: {report:?}");
        // What a slow flow has next to send was created a third of the way into the run.
        assert!(report.longest_wait.abs_diff(66_667) < 2500, "{model}: {report:?}");
        assert_eq!((report.status, report.latency), (Status::Saturated, None));
    }
}

#[test]
fn the_longest_wait_finds_a_packet_wherever_it_is() {
    // The first packet is created within 32 cycles, and is on a link or in the switch at the end.
    for link_delay in [1000, 499, 400] {
        let run = format!("fabric.link_delay={link_delay} run.warmup=0 run.cycles=500");
        let report = report(&format!("{run} traffic.load=1"));
        assert_eq!((report.counts.delivered, report.fairness), (0, None));
        assert!((468..=500).contains(&report.longest_wait), "{link_delay}: {report:?}");
    }
    let light = report("traffic.load=0.3");
    assert_eq!(light.longest_wait, light.latency.unwrap().max);
}

#[test]
fn the_search_finds_the_known_limits() {
    for (pairs, limit, tolerance) in [
        ("switch.arbiter=fifo", 0.6016, 0.007),
        ("switch.arbiter=pim:1", 0.644, 0.007),
        ("switch.arbiter=islip:1 traffic.pattern=diagonal", 0.812, 0.007),
        ("traffic.pattern=incast", 1.0 / 16.0, 0.002),
    ] {
        let (found, runs) = search(&format!("run.model=slots switch.ports=16 {pairs}"));
        assert!((found.load - limit).abs() < tolerance, "{pairs}: {found:?}");
        assert!((found.overload_throughput - limit).abs() < 0.003, "{pairs}: {found:?}");
        assert!(found.limit.unwrap() - found.load <= 0.005 && runs < 25.0, "{found:?} in {runs}");
    }
}

#[test]
fn the_sustained_load_is_not_the_throughput_under_overload() {
    let (rrm, _) = search("run.model=slots switch.ports=16 switch.arbiter=rrm");
    assert!((rrm.load - 0.63).abs() < 0.015 && rrm.overload_throughput < 0.55, "{rrm:?}");
}

#[test]
fn scatter_does_not_pass_an_overloaded_output_as_steady_or_sustained() {
    let (found, _) = search("traffic.pattern=incast");
    assert!((1.0 / 7.0 - 0.004..=1.0 / 7.0).contains(&found.load), "{found:?}");
    // The hot output is offered 1.05 of line rate, which bursts hide on about half the seeds.
    let bursts = "traffic.pattern=hotspot traffic.burst=16 traffic.load=0.42";
    for seed in 1..=8 {
        assert_eq!(report(&format!("{bursts} run.seed={seed}")).status, Status::Saturated);
    }
}

#[test]
fn a_search_is_in_no_doubt_of_an_output_that_is_barely_overloaded() {
    let flows = "traffic.pattern=flows traffic.flows=1>1,2>2:999,2>1";
    let (found, _) = search(&format!("run.model=slots switch.arbiter=output-queued {flows}"));
    assert_eq!((found.limit, found.saturated), (Some(1.0), Some(1.0)));
}

#[test]
fn a_permutation_sustains_full_load_in_one_run() {
    for model in MODELS {
        let (found, runs) = search(&format!("{model} traffic.pattern=shift traffic.load=0.1"));
        assert_eq!(
            (found.load, found.limit, found.overload_throughput, runs),
            (1.0, None, 1.0, 1.0)
        );
    }
}

#[test]
fn a_run_that_stays_inconclusive_is_never_sustained() {
    let (found, runs) = search("run.warmup=0 run.cycles=10");
    assert_eq!((found.load, found.saturated), (0.0, None));
    assert!(runs <= 13.0 + 12.0, "{runs}");
}

#[test]
fn a_failed_run_ends_the_search() {
    let error = Error::Conservation { injected: 1, accounted: 0 };
    assert_eq!(sustained_load(&Scenario::default(), &mut |_| Err(error.clone())), Err(error));
}
