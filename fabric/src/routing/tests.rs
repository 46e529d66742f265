//! Every routing on every shape, judged by the checker.

use std::iter;

use crosslane_spec::scenario::{Routing, Scenario, Settings};
use crosslane_spec::tables::NO_ROUTE;
use crosslane_spec::{Lid, Port};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::check::Findings;
use crate::{End, Fabric, Peer};

/// A topology, and then `key=value` pairs, between spaces. A key's section is `fabric` unless named.
fn scenario(text: &str) -> Scenario {
    let mut settings = Settings::default();
    for pair in format!("topology={text}").split(' ') {
        let (key, value) = pair.split_once('=').unwrap();
        let section = if key.contains('.') { "" } else { "fabric." };
        settings.set(&format!("{section}{key}"), value).unwrap();
    }
    settings.scenario().unwrap()
}

fn fabric(text: &str) -> Fabric {
    Fabric::connected(&scenario(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn sound(text: &str) -> Findings {
    let findings = fabric(text).check();
    assert!(findings.is_sound(), "{text}: {:?} {:?}", findings.faults, findings.credit_loop);
    findings
}

/// The loads of the links between switches.
fn loads(text: &str) -> Vec<f64> {
    let (fabric, Findings { load, .. }) = (fabric(text), sound(text));
    let ends = fabric.topology.cables().flat_map(|(one, other)| [one, other]);
    ends.map(|end| load[end.switch][end.port.index()]).collect()
}

fn peak_load(text: &str) -> f64 {
    loads(text).into_iter().fold(0.0, f64::max)
}

/// The switch that keeps a packet for `lid`, if one does.
fn keeper(Fabric { topology, routes, .. }: &Fabric, from: usize, Lid(lid): Lid) -> Option<usize> {
    let entry = |switch: usize| routes.tables[switch].forwarding[usize::from(lid)];
    let next = |&switch: &usize| {
        let port = Some(entry(switch)).filter(|&port| port != 0 && port != NO_ROUTE)?;
        match topology.link(End { switch, port: Port(port) })?.peer {
            Peer::Switch(end) => Some(end.switch),
            Peer::Host(_) => None,
        }
    };
    let path = iter::successors(Some(from), next).take(topology.switches.len());
    path.last().filter(|&last| entry(last) == 0)
}

fn shapes() -> impl Strategy<Value = String> {
    let sides = || prop::collection::vec(2..7, 1..4).prop_map(|sides| sides.iter().join("x"));
    let levels = prop::collection::vec((1..4, 1..4), 1..3)
        .prop_map(|levels| levels.iter().map(|(down, up)| format!("{down}/{up}")).join(","));
    prop_oneof![
        (2..5, 1..4).prop_map(|(arity, levels)| format!("tree:{arity},{levels}")),
        (levels, 2..5).prop_map(|(levels, top)| format!("clos:{levels},{top}")),
        sides().prop_map(|sides| format!("mesh:{sides}")),
        sides().prop_map(|sides| format!("torus:{sides}")),
        (2..14).prop_map(|side| format!("ring:{side}")),
        (1..5, 1..3, 1..3).prop_map(|(a, p, h)| format!("dragonfly:{a},{p},{h}")),
        (3..20, 1..3, 2..6).prop_map(|(half, p, h)| format!("random:{},{p},{h}", 2 * half)),
    ]
}

/// A shape with up to `most` of the links that it can spare failed.
fn damaged(most: usize) -> impl Strategy<Value = String> {
    (shapes(), 0..=most, 0..1000).prop_map(|(shape, failures, seed)| {
        let topology = fabric(&shape).topology;
        let spare = topology.cables().count() + 1 - topology.switches.len();
        format!("{shape} seed={seed} failures={}", spare.min(failures))
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_shape_has_its_census_and_links_that_lead_back(shape in shapes()) {
        let (census, topology) = (scenario(&shape).fabric.topology.census(), fabric(&shape).topology);
        let ports = topology.switches.iter().map(|switch| switch.links.len()).max().unwrap();
        let census = census.map(|census| (census.switches, census.hosts, census.ports));
        prop_assert_eq!(census, Some((topology.switches.len(), topology.hosts.len(), ports)));
        for (end, link) in topology.links() {
            match link.peer {
                Peer::Host(host) => prop_assert_eq!(topology.hosts[host].end, end),
                Peer::Switch(far) => prop_assert_eq!(topology.link(far).unwrap().peer, Peer::Switch(end)),
            }
        }
        let mut ports = topology.switches.iter().flat_map(|switch| &switch.links);
        prop_assert!(shape.starts_with("mesh") || ports.all(Option::is_some));
        let mut pairs = topology.cables().map(|(one, other)| (one.switch, other.switch));
        prop_assert!(!shape.starts_with("random") || pairs.all_unique());
    }

    #[test]
    fn the_default_is_sound_and_reaches_every_switch(
        shape in prop_oneof![shapes(), damaged(12)],
        lanes in 1..10,
        queues in prop_oneof![Just("voq"), Just("fifo")],
    ) {
        let text = format!("{shape} switch.lanes={lanes} switch.queues={queues}");
        sound(&text);
        let fabric = fabric(&text);
        let switches = &fabric.topology.switches;
        for (from, to) in iproduct!(0..switches.len(), 0..switches.len()) {
            prop_assert_eq!(keeper(&fabric, from, switches[to].lid), Some(to));
        }
    }

    #[test]
    fn several_trees_are_sound(shape in damaged(4), trees in 2..6, spare in 0..4) {
        sound(&format!("{shape} switch.lanes={} routing=updown:{trees}", trees + spare));
    }

    #[test]
    fn layered_is_sound_on_shortest_paths(shape in damaged(4)) {
        let shortest = fabric(&format!("{shape} routing=minhop")).check();
        prop_assert_eq!(shortest.unreachable, 0);
        prop_assert_eq!(sound(&format!("{shape} routing=layered switch.lanes=15")).hops, shortest.hops);
    }

    #[test]
    fn dmodk_and_dor_take_shortest_paths(shape in shapes()) {
        prop_assume!(!shape.starts_with("random") && !shape.starts_with("dragonfly"));
        prop_assert_eq!(sound(&shape).hops, fabric(&format!("{shape} routing=minhop")).check().hops);
    }
}

#[test]
fn the_default_is_a_shapes_own_routing_where_that_is_safe() {
    for (text, routing) in [
        ("tree:4,3", Routing::Dmodk),
        ("tree:4,3 failed=switch1:5", Routing::Updown(1)),
        ("mesh:8x8 switch.lanes=1", Routing::Dor),
        ("torus:4x4x4 switch.lanes=1", Routing::Dor),
        ("torus:5x6x7", Routing::Dor),
        ("ring:5 switch.lanes=1", Routing::Updown(1)),
        ("dragonfly:4,2,2", Routing::Dragonfly),
        ("dragonfly:4,2,2 switch.lanes=1", Routing::Updown(1)),
    ] {
        assert_eq!(fabric(text).routing, Some(routing), "{text}");
        sound(text);
    }
}

#[test]
fn minhop_on_a_ring_has_a_credit_loop() {
    assert_eq!(
        fabric("ring:7 routing=minhop").check().credit_loop.map(|lanes| lanes.len()),
        Some(7)
    );
}

#[test]
fn a_dragonfly_is_crossed_in_three_links_between_switches() {
    assert_eq!(sound("dragonfly:4,2,2").max_hops(), Some(2 + 3));
}

#[test]
fn a_fat_tree_is_loaded_as_evenly_by_a_search_as_by_arithmetic() {
    // A leaf's link up carries a quarter of what its 4 hosts send to the 60 others.
    for routing in ["dmodk", "minhop", "updown", "layered"] {
        assert_eq!(peak_load(&format!("tree:4,3 routing={routing}")), 60.0, "{routing}");
    }
}

#[test]
fn a_fat_tree_with_a_failed_link_keeps_its_other_spines() {
    // One leaf's 8 × 56 pairs now share 7 links, to which its 56 destinations are dealt whole.
    let (even, peak) = (8.0 * 56.0 / 7.0, peak_load("tree:8,2 failed=switch1:9"));
    assert!(peak >= even && peak <= 2.0 * even, "{peak}");
}

#[test]
fn a_damaged_mesh_is_not_rooted_in_its_middle() {
    // From there its busiest link would carry over three times what it does in a whole mesh.
    assert!(peak_load("mesh:8x8 failures=1") < 2.0 * peak_load("mesh:8x8"));
}

#[test]
fn an_even_torus_shares_its_ties_between_both_ways() {
    assert!(loads("torus:8x8").into_iter().all(|load| (48.0..=80.0).contains(&load)));
    assert!(loads("torus:4x4").into_iter().all_equal());
}

#[test]
fn tree_v_has_lid_v_and_sl_v_and_relieves_the_busiest_link() {
    let shape = "random:32,4,4 switch.lanes=3";
    let Fabric { topology, routes, .. } = fabric(&format!("{shape} routing=updown:3"));
    let used = (4..128).map(|host| {
        let address = routes.addressing.address(0, host, 0);
        (address.dlid.0 - topology.hosts[host].lid.0, address.sl, address.lane.0)
    });
    assert_eq!(used.unique().sorted().collect_vec(), [(0, 0, 0), (1, 1, 1), (2, 2, 2)]);
    assert!(topology.hosts.iter().all(|host| host.lmc == 2 && host.lid.0 % 4 == 0));
    assert!(peak_load(&format!("{shape} routing=updown:3")) < 0.7 * peak_load(shape));
    assert!(sound(&format!("{shape} routing=updown:3")).mean_hops() < sound(shape).mean_hops());
}

#[test]
fn a_seed_fixes_a_random_shape_and_its_failures() {
    let topology = |seeds| fabric(&format!("random:16,1,4 failures=25% {seeds}")).topology;
    assert_eq!(topology("run.seed=5"), topology("seed=5 run.seed=6"));
    assert_ne!(topology("run.seed=5"), topology("run.seed=6"));
    assert_eq!(topology("seed=5").cables().count(), 24);
}

#[test]
fn a_topology_raises_the_lids_and_sets_the_ports() {
    let fabric = fabric("clos:6/2,12 switch.lids=20");
    let sizes = [0, 13].map(|switch| fabric.switch_config(switch)).map(|at| (at.ports, at.lids));
    assert_eq!(sizes, [(8, 1 + 72 + 14), (12, 1 + 72 + 14)]);
}

#[test]
fn each_part_of_a_split_fabric_is_routed_within_itself() {
    for routing in ["auto", "updown:2", "layered"] {
        let text = format!("ring:9 failed=switch1:2,0x200004:2 routing={routing}");
        let findings = Fabric::new(&scenario(&text)).unwrap().check();
        assert_eq!((findings.unreachable, findings.credit_loop), (2 * 4 * 5, None), "{routing}");
    }
}

#[test]
fn what_cannot_be_routed_is_refused_with_the_way_out() {
    for (text, message) in [
        ("ring:5 routing=dor switch.lanes=1", "use --lanes 2"),
        ("ring:9 routing=layered switch.lanes=1", "use --lanes 2"),
        ("ring:5 routing=updown:5", "use --lanes 5"),
        (
            "ring:5 routing=dor lanes.sl_to_lane=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0",
            "leave it at `auto`",
        ),
        ("dragonfly:2,1,1 routing=dragonfly switch.lanes=1", "use --lanes 2"),
        ("torus:5x5x5x5x5 routing=dor", "has SLs for 4 dimensions"),
        ("tree:16,3 routing=updown:9 switch.lanes=9", "use fewer trees"),
        ("ring:5 routing=dmodk", "needs a generated tree or clos; use updown"),
        ("tree:4,2 routing=dmodk failures=1", "cannot go round a failed link"),
        ("ring:5 failures=2", "use at most 1"),
        ("ring:5 failed=swich2:1", "such as `switch2`"),
        ("mesh:3 failed=switch1:3", "use one of its ports 1, 2"),
        ("ring:5 failed=switch2:1", "`host2` is unreachable, as its link has failed"),
        ("mesh:3 failed=switch2:2", "`host3` is unreachable from `host1`"),
    ] {
        let error = Fabric::connected(&scenario(text)).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(message)), "{text}: {error:?}");
    }
}

#[test]
fn fifos_mix_the_lanes_that_keep_a_torus_free_of_loops() {
    let Fabric { topology, routes, .. } = fabric("torus:8x8");
    let fifos = scenario("torus:8x8 switch.queues=fifo");
    assert!(Findings::of(&topology, &routes, &fifos.switch).credit_loop.is_some());
    assert_eq!(Fabric::new(&fifos).unwrap().routing, Some(super::Routing::Updown(1)));
}
