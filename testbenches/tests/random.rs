//! The native hardware against the golden model, over random switches and traffic.

use crosslane_spec::lanes::{Entry, LaneRules, NO_LIFETIME, NO_LIMIT};
use crosslane_spec::scenario::{PacketSizes, Pattern, Scenario, Stimulus};
use crosslane_spec::{
    ArbiterChoice, ArbiterKind, Congestion, Lane, Marking, Port, Queues, SwitchConfig, limits,
};
use crosslane_testbenches::{Against, Options, cosim};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

prop_compose! {
    fn congestion()(threshold in limits::THRESHOLD, marking_rate in 0..3u16, packet_size in 0..4u8,
        victim: bool, marking in prop_oneof![1 => Just(Marking::Threshold), 3 => select(Marking::VARIANTS)],
        level in prop::option::of(0..7u16), red_chance: u8) -> Congestion
    {
        let victim_mask = if victim { vec![Port(1)] } else { vec![] };
        let built = Congestion { marking, packet_size, ..Congestion::default() };
        match marking {
            Marking::None => Congestion { packet_size: 0, ..built },
            Marking::Threshold => Congestion { threshold, marking_rate, victim_mask, ..built },
            Marking::FullBuffer | Marking::InputTriggered => Congestion { headroom: level, ..built },
            Marking::InputOutputTriggered => Congestion { output_level: level, ..built },
            Marking::Red => Congestion { red_min: level, red_chance, ..built },
        }
    }
}

prop_compose! {
    /// Its lanes are taken modulo the switch's.
    fn table()(entries in prop::collection::vec((0..15u8, prop_oneof![0..12u8, any::<u8>()]), 0..7)) -> Vec<Entry> {
        entries.into_iter().map(|(lane, weight)| Entry { lane: Lane(lane), weight }).collect()
    }
}

prop_compose! {
    fn lane_rules()(high in table(), low in prop::option::of(table()), high_limit in select(&[0, 1, NO_LIMIT]),
        entries in prop_oneof![9 => Just(1), 1 => 1..=64usize], lifetime in select(&[0, 1, NO_LIFETIME]),
        stall_count in 0..4u8, is_plain: bool) -> LaneRules
    {
        let rules = LaneRules { entries, lifetime, stall_count, high_limit, ..LaneRules::default() };
        if is_plain { rules } else { LaneRules { high, low, ..rules } }
    }
}

prop_compose! {
    /// A slow clock makes lifetimes short.
    fn options()(lane_rules in lane_rules(), multicast in select(&[0, 1, 5]), vl15: bool, port_0: bool,
        lifetimes: bool, port_counters: bool, clock_mhz in 1.0..30.0, congestion in congestion()) -> SwitchConfig
    {
        let lifetime = if lifetimes { lane_rules.lifetime } else { NO_LIFETIME };
        let lane_rules = LaneRules { lifetime, ..lane_rules };
        SwitchConfig { lane_rules, multicast, vl15, port_0, lifetimes, port_counters, clock_mhz, congestion, ..SwitchConfig::default() }
    }
}

prop_compose! {
    fn switch()(
        ports in prop_oneof![4 => 2..6usize, 1 => 6..11usize],
        lanes in prop_oneof![6 => 1..4usize, 1 => limits::LANES],
        width in select(&limits::WIDTHS),
        mtu in prop_oneof![3 => Just(256), 1 => select(&limits::MTUS)],
        spare_buffer in prop_oneof![Just(0), 0..3000usize],
        spare_lids in 1..70usize,
        counter_bits in limits::COUNTER_BITS,
        queues in prop_oneof![2 => Just(Queues::Voq), 1 => Just(Queues::Fifo)],
        kind in select(ArbiterKind::VARIANTS).prop_filter("no hardware", |kind| kind.fits_switch()),
        iterations in prop_oneof![4 => Just(1), 3 => 2..5usize, 1 => limits::ITERATIONS],
        mut options in options(),
    ) -> SwitchConfig {
        let LaneRules { high, low, .. } = &mut options.lane_rules;
        low.iter_mut().for_each(|low| low.push(Entry { lane: Lane(0), weight: 1 }));
        high.iter_mut().chain(low.iter_mut().flatten()).for_each(|entry| entry.lane.0 %= lanes as u8);
        SwitchConfig {
            ports, lanes, width, mtu, counter_bits, queues,
            buffer: mtu + 126 + spare_buffer,
            lids: ports + spare_lids,
            arbiter: ArbiterChoice::BuiltIn { kind, iterations: if kind.iterates() { iterations } else { 1 } },
            ..options
        }
    }
}

prop_compose! {
    fn stimulus()(gaps in 0.0..0.5, odd_packets in 0.0..0.5, bad_packets in 0.0..0.2,
        slow_receivers in prop_oneof![Just(0.0), 0.0..0.5], outages in prop_oneof![Just(0.0), 0.0..0.3], table_writes in 0.0..0.1, resets in 0..3u32) -> Stimulus
    {
        Stimulus { gaps, odd_packets, bad_packets, slow_receivers, outages, table_writes, resets }
    }
}

prop_compose! {
    fn scenario()(
        switch in switch(),
        cosim in stimulus(),
        pattern in select(&[Pattern::Uniform, Pattern::Diagonal, Pattern::Hotspot, Pattern::Incast, Pattern::RandomPermutation, Pattern::Bursty, Pattern::DoublyStochastic]),
        load in prop_oneof![Just(1.0), 0.1..1.0],
        longest in prop_oneof![6..20usize, 6..96usize],
        seed in 0..1_000_000u64,
    ) -> Scenario {
        let mut scenario = Scenario { switch, cosim, ..Scenario::default() };
        let traffic = &mut scenario.traffic;
        (traffic.pattern, traffic.load) = (pattern, load);
        traffic.packet = PacketSizes::between(24, 4 * longest);
        (scenario.run.cycles, scenario.run.warmup, scenario.run.seed) = (4_000, 0, seed);
        scenario
    }
}

proptest! {
    // PROPTEST_CASES asks for more.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn native_hardware_matches_the_golden_model(scenario in scenario()) {
        let options = Options { against: vec![Against::Native], ..Options::default() };
        let failure = cosim(&scenario, &options, &mut |_| {}).unwrap().failure;
        prop_assert!(failure.is_none(), "{}\n{}", failure.unwrap(), scenario.to_toml());
    }
}
