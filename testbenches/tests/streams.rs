//! The endpoint and the system against their golden models.
//!
//! Every run ends with an audit: all good frames have arrived and no other, each loss is counted,
//! and every lane has all its credit back.

use crosslane_spec::endpoint::Endpoint;
use crosslane_spec::scenario::{PacketSizes, Pattern, Scenario, Stimulus};
use crosslane_spec::{SwitchConfig, limits};
use crosslane_testbenches::{Against, Options, StreamCoverage, cosim_endpoint, cosim_system};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

prop_compose! {
    fn switch()(
        ports in 2..5usize,
        lanes in prop_oneof![3 => 1..4usize, 1 => limits::LANES],
        width in select(&limits::WIDTHS),
        max_frame in prop_oneof![1 => 1..70usize, 3 => 70..=256usize, 1 => limits::FRAME, 1 => select(&limits::MTUS)],
        spare_buffer in prop_oneof![Just(0), 0..3000usize],
        counter_bits in prop_oneof![Just(16), limits::COUNTER_BITS],
    ) -> SwitchConfig {
        let endpoint = Endpoint { max_frame };
        let mtu = endpoint.least_mtu().unwrap();
        let buffer = mtu + 126 + spare_buffer;
        SwitchConfig { ports, lanes, width, mtu, buffer, counter_bits, endpoint, ..SwitchConfig::default() }
    }
}

prop_compose! {
    fn scenario(cycles: u64)(
        switch in switch(),
        gaps in prop_oneof![Just(0.0), 0.0..0.5],
        odd_packets in 0.0..1.0,
        bad_packets in prop_oneof![0.0..0.1, 0.0..0.8],
        slow_receivers in prop_oneof![Just(0.0), 0.0..0.6],
        resets in 0..3u32,
        pattern in select(&[Pattern::Uniform, Pattern::Hotspot, Pattern::Bursty]),
        load in prop_oneof![Just(1.0), 0.1..1.0],
        longest in prop_oneof![6..20usize, 6..70usize],
        seed in 0..1_000_000u64,
    ) -> Scenario {
        let cosim = Stimulus { gaps, odd_packets, bad_packets, slow_receivers, resets, ..Stimulus::default() };
        let mut scenario = Scenario { switch, cosim, ..Scenario::default() };
        let traffic = &mut scenario.traffic;
        (traffic.pattern, traffic.load) = (pattern, load);
        traffic.packet = PacketSizes::between(24, 4 * longest);
        (scenario.run.cycles, scenario.run.warmup, scenario.run.seed) = (cycles, 0, seed);
        scenario
    }
}

fn cases(count: u32) -> ProptestConfig {
    // PROPTEST_CASES asks for more.
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..ProptestConfig::with_cases(count)
    }
}

fn options(against: Against) -> Options {
    Options {
        against: vec![against],
        cache: env!("CARGO_TARGET_TMPDIR").into(),
        ..Options::default()
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn an_endpoint_counts_and_survives_whatever_arrives(scenario in scenario(4_000)) {
        let failure = cosim_endpoint(&scenario, &options(Against::Native), &mut |_| {}).unwrap().failure;
        prop_assert!(failure.is_none(), "{}\n{}", failure.unwrap(), scenario.to_toml());
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_system_loses_nothing(scenario in scenario(2_500)) {
        let failure = cosim_system(&scenario, &options(Against::Native), &mut |_| {}).unwrap().failure;
        prop_assert!(failure.is_none(), "{}\n{}", failure.unwrap(), scenario.to_toml());
    }
}

/// Runs long enough for the credit counters to wrap.
fn under_verilator(top: &str, settings: &str) -> StreamCoverage {
    let scenario = Scenario::from_toml(&format!(
        "verilog.top = '{top}'
        traffic = {{ load = 1.0, packet = '24..300' }}
        run = {{ cycles = 150_000, warmup = 0 }}
        cosim.bad_packets = 0.1
        {settings}"
    ));
    let cosim = if top == "system" { cosim_system } else { cosim_endpoint };
    let outcome = cosim(&scenario.unwrap(), &options(Against::Verilator), &mut |_| {}).unwrap();
    assert_eq!(outcome.failure.map(|failure| failure.to_string()), None);
    let StreamCoverage { sparse, empty, refused, stalls, resets, .. } = outcome.coverage;
    assert!([sparse, empty, refused, stalls].iter().all(|&count| count > 20) && resets == 1);
    outcome.coverage
}

#[test]
fn the_verilog_of_the_default_and_the_largest_endpoint_matches() {
    for settings in ["", "switch = { width = 512, lanes = 15 }\nendpoint.max_frame = 4095"] {
        assert!(under_verilator("endpoint", settings).faulty > 100);
    }
}

#[test]
fn the_verilog_of_an_odd_system_matches() {
    under_verilator("system", "switch = { ports = 3, lanes = 2 }\nendpoint.max_frame = 300");
}
