//! The fabric engine against wired hardware. It is simulated natively, so nothing is built.

use crosslane_spec::scenario::{Scenario, Settings};
use crosslane_testbenches::{Against, FabricCoverage, Options, cosim_fabric};

/// Small tables keep reset short, and small buffers make credit decide when packets leave.
const SMALL: &str = "switch.mtu=256 switch.buffer=640 switch.lids=16 switch.lanes=2 cosim.resets=0
    traffic.load=1 traffic.packet=24..300 run.cycles=2000 run.warmup=0";

fn scenario(pairs: &str) -> Scenario {
    let mut settings = Settings::default();
    for pair in SMALL.split_whitespace().chain(pairs.split_whitespace()) {
        let (key, value) = pair.split_once('=').unwrap();
        settings.set(key, value).unwrap();
    }
    settings.hardware().unwrap()
}

/// Runs the whole fabric as hardware, or one `switch`.
#[track_caller]
fn exact(pairs: &str, switch: Option<&str>) -> FabricCoverage {
    let (against, switch) = (vec![Against::Native], switch.map(String::from));
    let options = Options { against, switch, ..Options::default() };
    let outcome = cosim_fabric(&scenario(pairs), &options, &mut |_| {}).unwrap();
    assert_eq!(outcome.failure.map(|failure| failure.to_string()), None, "{pairs}");
    assert!(outcome.packets > 40, "{pairs}: {} packets", outcome.packets);
    outcome.coverage
}

#[test]
fn one_switch_and_its_hosts() {
    exact("verilog.top=fabric switch.ports=4 fabric.link_delay=7", None);
}

#[test]
fn a_tree_through_two_resets() {
    let coverage = exact("fabric.topology=tree:2,2 cosim.resets=2", None);
    assert_eq!((coverage.switches, coverage.resets), (4, 2));
}

#[test]
fn a_dragonfly_whose_tables_change_lanes() {
    let coverage = exact("fabric.topology=dragonfly:2,1,1 fabric.link_delay=3", None);
    assert!(coverage.table_entries > 100, "{coverage:?}");
}

#[test]
fn long_cables_that_are_full_at_a_reset() {
    exact("fabric.topology=mesh:3 fabric.link_delay=90 cosim.resets=1", None);
}

#[test]
fn a_failed_link_and_switches_whose_rounds_differ() {
    exact("fabric.topology=clos:5/2,2 fabric.failures=1 switch.arbiter=wavefront", None);
}

#[test]
fn light_traffic_on_wide_ports_with_fifos() {
    exact("fabric.topology=mesh:2x2 switch.width=256 switch.queues=fifo traffic.load=0.15", None);
}

#[test]
fn marks_in_an_incast() {
    let marking = "congestion.threshold=14 congestion.marking_rate=2 switch.buffer=2048";
    let coverage =
        exact(&format!("fabric.topology=tree:2,2 traffic.pattern=incast {marking}"), None);
    assert!(coverage.marked > 0);
}

#[test]
fn triggers_and_draws_in_an_incast() {
    for scheme in ["input-triggered", "red"] {
        let incast = "fabric.topology=mesh:3 traffic.pattern=incast switch.buffer=2048";
        assert!(exact(&format!("{incast} congestion.marking={scheme}"), None).marked > 0);
    }
}

#[test]
fn a_collective_runs_to_its_last_packet() {
    let pairs = "fabric.topology=mesh:3 traffic.pattern=ring-all-reduce traffic.size=3072
        traffic.packet=280";
    // Four steps of four packets, which cross two, two and three switches.
    assert_eq!(exact(pairs, None).hops, 4 * 4 * (2 + 2 + 3));
}

#[test]
fn slow_links_to_hosts() {
    assert!(exact("fabric.topology=tree:2,2 fabric.host_rate=0.4", None).holds > 0);
}

#[test]
fn the_hardware_deadlocks_where_the_model_does() {
    let ring = "fabric.topology=ring:6 fabric.routing=minhop switch.lanes=1 switch.buffer=1024
        run.cycles=20000";
    assert_eq!(exact(ring, None).deadlocks, 1);
}

/// Its neighbours lie in both of the engine's regions.
#[test]
fn one_switch_of_a_large_fabric() {
    assert_eq!(exact("fabric.topology=mesh:12x12", Some("switch100")).switches, 1);
}

#[test]
fn one_switch_between_slow_links() {
    assert!(exact("fabric.topology=tree:4,3 fabric.switch_rate=0.6", Some("switch20")).holds > 0);
}
