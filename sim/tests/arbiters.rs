//! What the arbiters carry in the slot model: against published figures, and cuckoo's own floors.

use crosslane_sim::{Report, run};
use crosslane_spec::scenario::Settings;

const SKEWED: &str = "quasi-diagonal,log-diagonal,diagonal";

/// The reports of a sweep of the slot model, at 16 ports and load 1 unless `settings` differ.
fn sweep(settings: &[(&str, &str)]) -> Vec<Report> {
    let mut all = Settings::default();
    let usual = [("run.model", "slots"), ("switch.ports", "16"), ("traffic.load", "1")];
    for (key, value) in usual.iter().chain(settings) {
        all.set(key, value).unwrap();
    }
    all.sweep().unwrap().points.iter().map(|point| run(point).unwrap()).collect()
}

fn throughputs(settings: &[(&str, &str)]) -> Vec<f64> {
    sweep(settings).iter().map(|report| report.accepted).collect()
}

#[test]
fn sw_qps_and_wavefront_carry_what_other_simulators_found() {
    for (arbiter, pattern, published) in [
        ("sw-qps", "uniform", 0.933),
        ("sw-qps", "quasi-diagonal", 0.926),
        ("sw-qps", "log-diagonal", 0.915),
        ("sw-qps", "diagonal", 0.877),
        ("wavefront", "diagonal", 0.969),
    ] {
        let found = throughputs(&[("switch.arbiter", arbiter), ("traffic.pattern", pattern)])[0];
        assert!((found - published).abs() <= 0.006, "{arbiter} on {pattern}: {found}");
    }
}

#[test]
fn the_yardsticks_that_are_proven_stable_carry_skewed_traffic() {
    let found =
        throughputs(&[("switch.arbiter", "max-weight,serena"), ("traffic.pattern", SKEWED)]);
    assert!(found.iter().all(|&share| share >= 0.985), "{found:?}");
}

#[test]
fn cuckoo_carries_95_percent_of_every_pattern() {
    let patterns = format!("uniform,{SKEWED},doubly-stochastic");
    let found = throughputs(&[
        ("switch.arbiter", "best"),
        ("switch.ports", "8,13,32"),
        ("traffic.pattern", &patterns),
    ]);
    assert!(found.iter().all(|&share| share >= 0.95), "{found:?}");
}

#[test]
fn cuckoo_waits_at_most_twice_as_long_as_four_iterations_of_islip() {
    let reports = sweep(&[
        ("switch.arbiter", "cuckoo,islip:4"),
        ("switch.ports", "8,16,32"),
        ("traffic.load", "0.9"),
    ]);
    let waits: Vec<_> = reports.iter().map(|report| report.latency.unwrap().mean).collect();
    assert!(waits.chunks(2).all(|pair| pair[0] <= 2.0 * pair[1]), "{waits:?}");
}
