//! The link's hardware against its golden model, with a scoreboard on packets and credit.

use std::fs;

use crosslane_spec::scenario::{PacketSizes, Scenario, Stimulus, Top};
use crosslane_spec::{ArbiterChoice, SwitchConfig, limits};
use crosslane_testbenches::{Against, Cause, LinkCoverage, Options, cosim_link};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn scenario(switch: &str, cycles: u64) -> Scenario {
    let text = format!("switch = {{ {switch} }}\nrun = {{ cycles = {cycles}, warmup = 1000 }}");
    let mut scenario = Scenario::from_toml(&text).unwrap();
    (scenario.verilog.top, scenario.traffic.load) = (Top::Link, 1.0);
    scenario
}

/// With no trouble and no reset, the scoreboard lets no packet be lost.
fn sound(slow_receivers: f64, odd_packets: f64) -> Stimulus {
    Stimulus {
        gaps: 0.0,
        odd_packets,
        bad_packets: 0.0,
        slow_receivers,
        resets: 0,
        ..<_>::default()
    }
}

fn options(against: Against) -> Options {
    let cache = env!("CARGO_TARGET_TMPDIR").into();
    Options { against: vec![against], cache, ..Options::default() }
}

fn check(scenario: &Scenario, against: Against) -> LinkCoverage {
    let outcome = cosim_link(scenario, &options(against), &mut |_| {}).unwrap();
    if let Some(failure) = outcome.failure {
        panic!("{failure}\n{}", scenario.to_toml());
    }
    outcome.coverage
}

prop_compose! {
    fn garbage()(
        lanes in prop_oneof![1..4usize, limits::LANES],
        width in select(&limits::WIDTHS),
        mtu in prop_oneof![4 => Just(256), 1 => select(&limits::MTUS[..3])],
        spare_buffer in prop_oneof![Just(0), 0..8000usize],
        counter_bits in limits::COUNTER_BITS,
        iterations in prop_oneof![Just(1), limits::ITERATIONS],
        (gaps, odd_packets, slow_receivers) in (0.0..0.5, 0.0..1.0, 0.0..0.5),
        bad_packets in prop_oneof![0.001..0.05, 0.05..1.0],
        resets in 0..6u32,
        longest in 6..96usize,
        link_delay in prop_oneof![Just(1), 1..100u64],
        seed in 0..1_000_000u64,
    ) -> Scenario {
        let mut scenario = scenario("", 4_000);
        let (buffer, arbiter) = (mtu + 126 + spare_buffer, ArbiterChoice::islip(iterations));
        scenario.switch = SwitchConfig { lanes, width, mtu, buffer, counter_bits, arbiter, ..<_>::default() };
        scenario.cosim = Stimulus { gaps, odd_packets, bad_packets, slow_receivers, resets, ..<_>::default() };
        scenario.traffic.packet = PacketSizes::between(24, 4 * longest);
        (scenario.fabric.link_delay, scenario.run.seed) = (link_delay, seed);
        scenario
    }
}

proptest! {
    // PROPTEST_CASES asks for more.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::with_cases(40)
    })]

    #[test]
    fn garbage_is_survived_with_no_damage_delivered_and_no_credit_leaked(scenario in garbage()) {
        check(&scenario, Against::Native);
    }
}

#[test]
fn the_verilog_matches_through_every_fault() {
    for switch in ["", "lanes = 15, width = 512, mtu = 256"] {
        let covered = check(&scenario(switch, 60_000), Against::Verilator);
        assert!(covered.faults.values().all(|&count| count > 0), "{covered:?}");
        assert!(covered.outages > 1 && covered.resets == 1 && covered.lost > 0, "{covered:?}");
    }
}

#[test]
fn a_core_that_obeys_hold_loses_nothing_to_a_slow_phy() {
    for switch in [
        "mtu = 256, arbiter = 'islip:3'",
        "width = 128, arbiter = 'islip:2'",
        "width = 512, mtu = 256",
    ] {
        let scenario = Scenario { cosim: sound(0.5, 0.5), ..scenario(switch, 20_000) };
        let covered = check(&scenario, Against::Native);
        assert!(covered.held_cycles > 1_000, "{covered:?}");
        assert!(covered.faults.values().all(|&count| count == 0), "{covered:?}");
    }
}

#[test]
fn the_wire_is_never_idle_under_full_load_at_any_width() {
    const CYCLES: u64 = 4_000;
    for (width, words) in limits::WIDTHS.into_iter().flat_map(|width| [(width, 8), (width, 17)]) {
        let mut scenario = scenario(&format!("width = {width}"), CYCLES);
        let bytes = words * width / 8;
        (scenario.cosim, scenario.traffic.packet) =
            (sound(0.0, 0.0), PacketSizes::between(bytes, bytes));
        let LinkCoverage { packet_words, crc_words, flow_words, .. } =
            check(&scenario, Against::Native);
        assert_eq!(packet_words + crc_words + flow_words, CYCLES, "{width} bits, {bytes} bytes");
        assert!(crc_words.max(flow_words) <= packet_words / words as u64 + 2);
    }
}

#[test]
fn the_verilog_of_a_link_with_another_buffer_is_a_mismatch() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, crosslane_gen::verilog(&scenario("mtu = 256", 1)).unwrap()).unwrap();
    let options = Options { rtl: Some(file.path().into()), ..options(Against::Verilator) };
    let failure = cosim_link(&scenario("", 5_000), &options, &mut |_| {}).unwrap().failure.unwrap();
    assert!(matches!(failure.cause, Cause::Pin { port: None, .. }), "{failure}");
    assert!(failure.waveform.contains("phy_tx_data"));
}
