//! Each arbiter's hardware alone, against its model.

use std::fs;

use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{ArbiterChoice, ArbiterKind};
use crosslane_testbenches::{Against, Cause, Options, cosim_arbiter};
use strum::VariantArray;

fn scenario(kind: ArbiterKind, [ports, lanes, iterations]: [usize; 3], rounds: u64) -> Scenario {
    let mut scenario = Scenario::default();
    let switch = &mut scenario.switch;
    (switch.ports, switch.lanes) = (ports, lanes);
    switch.arbiter =
        ArbiterChoice::BuiltIn { kind, iterations: if kind.iterates() { iterations } else { 1 } };
    let cycles = rounds * crosslane_spec::timing::Timing::of(switch).round;
    (scenario.run.cycles, scenario.run.warmup, scenario.run.seed) = (cycles, 0, ports as u64);
    scenario.verilog.top = Top::Arbiter;
    scenario
}

fn options(against: Against) -> Options {
    let cache = env!("CARGO_TARGET_TMPDIR").into();
    Options { against: vec![against], cache, ..Options::default() }
}

fn check(scenario: &Scenario, against: Against) {
    let outcome = cosim_arbiter(scenario, &options(against), &mut |_| {}).unwrap();
    if let Some(failure) = outcome.failure {
        panic!("{} with {} ports: {failure}", scenario.switch.arbiter, scenario.switch.ports);
    }
    let covered = outcome.coverage;
    assert!(covered.rounds > 1500 && covered.idle_rounds > 50, "{covered:?}");
    assert!(covered.idle_cycles > 500 && covered.resets == 1, "{covered:?}");
}

#[test]
fn every_arbiter_matches_its_model_natively() {
    for &kind in ArbiterKind::VARIANTS.iter().filter(|kind| kind.has_hardware()) {
        for size in [[2, 1, 1], [3, 3, 2], [5, 2, 3], [7, 5, 1]] {
            check(&scenario(kind, size, 3_000), Against::Native);
        }
    }
}

#[test]
fn the_verilog_of_sw_qps_matches_its_model() {
    check(&scenario(ArbiterKind::SwQps, [5, 1, 1], 10_000), Against::Verilator);
}

#[test]
fn another_arbiters_verilog_is_a_mismatch() {
    let [islip, rrm] =
        [ArbiterKind::Islip, ArbiterKind::Rrm].map(|kind| scenario(kind, [3, 1, 1], 500));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, crosslane_gen::verilog(&rrm).unwrap()).unwrap();
    let options = Options { rtl: Some(file.path().into()), ..options(Against::Verilator) };
    let failure = cosim_arbiter(&islip, &options, &mut |_| {}).unwrap().failure.unwrap();
    let Cause::Grant { requests, expected, matched, .. } = failure.cause else {
        panic!("{failure}")
    };
    assert!(expected != matched && matched.0.iter().all(|pair| requests.0.contains(pair)));
    assert!(failure.waveform.contains("grant_2"));
}
