//! Fabrics: latency hop by hop, slow links, threads, deadlock and the survey of links.

use std::ops::ControlFlow;

use crosslane_fabric::{Fabric, Peer};
use crosslane_sim::arbiter::{Registry, Source};
use crosslane_sim::observe::{Interest, Observer, Sighting, Signal};
use crosslane_sim::{Options, Report, Status, run, run_with};
use crosslane_spec::packet::blocks;
use crosslane_spec::scenario::{Scenario, Settings};
use crosslane_spec::timing::Timing;
use crosslane_spec::{Cycle, Lane};
use itertools::Itertools;

/// `settings` are `key=value`, between spaces.
#[track_caller]
fn scenario(topology: &str, settings: &str) -> Scenario {
    let mut all = Settings::default();
    all.set("fabric.topology", topology).unwrap();
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        all.set(key, value).unwrap();
    }
    all.scenario().unwrap()
}

#[track_caller]
fn report(scenario: &Scenario, options: Options) -> Report {
    let source = Source::new(scenario, &Registry::new(), None).unwrap();
    let report = run_with(scenario, &source, options).unwrap();
    assert_eq!(report.counts.reordered, 0);
    report
}

fn surveyed(threads: usize) -> Options<'static, 'static> {
    Options { threads, survey: true, ..Options::default() }
}

/// Every packet waits for the next switch of a ring, which has one lane and no dateline.
fn looping_ring(settings: &str) -> Scenario {
    let base = "fabric.routing=minhop switch.lanes=1 traffic.load=1";
    scenario("ring:8", &format!("{base} {settings}"))
}

struct Recorder(Interest, Vec<Sighting>);

impl Observer for Recorder {
    fn interest(&self) -> Interest {
        self.0.clone()
    }

    fn see(&mut self, sightings: &[Sighting], _: Cycle) -> ControlFlow<()> {
        self.1.extend(sightings);
        ControlFlow::Continue(())
    }
}

#[test]
fn a_lone_packet_takes_the_sum_of_its_links_and_switches() {
    // The two ends of this line lie in different regions.
    let settings = "traffic.pattern=flows traffic.flows=1>200 traffic.load=0.01 run.warmup=0";
    let scenario = scenario("mesh:200", &format!("{settings} fabric.link_delay=7"));
    let fabric = Fabric::connected(&scenario).unwrap();
    let mut recorder = Recorder(Interest::Packet(fabric.topology.hosts[0].lid, 0), Vec::new());
    report(&scenario, Options { observer: Some(&mut recorder), ..Options::default() });

    assert_eq!(recorder.1.len(), 2 * 200);
    for (received, sent) in recorder.1.iter().tuples() {
        assert!(matches!((received.signal, sent.signal), (Signal::Received(_), Signal::Sent(_))));
        let idle = Timing::of(&fabric.switch_config(sent.end.switch)).idle_latency();
        assert!(idle.contains(&(sent.at - received.at)), "{received:?} {sent:?}");
    }
    for (sent, received) in recorder.1[1..].iter().tuples() {
        assert_eq!(fabric.topology.link(sent.end).unwrap().peer, Peer::Switch(received.end));
        assert_eq!(received.at - sent.at, 7);
    }
}

#[test]
fn threads_change_no_result() {
    for (topology, settings) in [
        ("tree:10,3", "traffic.load=0.9 traffic.packet=64..1024 congestion.marking=threshold"),
        ("torus:20x20x2", "traffic.load=0.2 fabric.switch_rate=0.7 switch.arbiter=pim:2"),
        ("torus:30x30", "traffic.load=1 fabric.routing=minhop switch.lanes=1 lanes.lifetime=0"),
        ("torus:30x30", "traffic.load=1 fabric.routing=minhop switch.lanes=1 run.cycles=9000"),
    ] {
        let scenario = scenario(topology, &format!("run.warmup=500 run.cycles=2500 {settings}"));
        let alone = report(&scenario, surveyed(1));
        assert!(alone.counts.delivered > 1000, "{topology}: {:?}", alone.counts);
        assert_eq!(report(&scenario, surveyed(3)), alone, "{topology}");
        let unwatched = report(&scenario, Options { threads: 2, ..Options::default() });
        assert_eq!(unwatched, Report { survey: None, ..alone }, "{topology}");
    }
}

#[test]
fn a_slow_link_carries_its_rate_and_no_more() {
    for (key, packet) in [("switch_rate", "256"), ("switch_rate", "64..1024"), ("host_rate", "64")]
    {
        let flow = "traffic.pattern=flows traffic.flows=1>3 traffic.load=1";
        let scenario =
            scenario("mesh:3", &format!("{flow} fabric.{key}=0.3 traffic.packet={packet}"));
        let report = report(&scenario, surveyed(1));
        let expected = if key == "host_rate" { 1.0 } else { 0.3 };
        assert!((report.accepted / expected - 1.0).abs() < 0.01, "{key}: {}", report.accepted);
    }
}

#[test]
fn a_long_link_is_limited_by_its_credit() {
    let flow = "traffic.pattern=flows traffic.flows=1>2 traffic.load=1 switch.lanes=1";
    let scenario = scenario("mesh:2", &format!("{flow} fabric.link_delay=1000"));
    let switch = &scenario.switch;
    // A packet starts while there is credit for the largest.
    let packets = (switch.lane_blocks() - switch.largest_blocks()).0 / blocks(256).0 + 1;
    let most = f64::from(packets * 32) / 2000.0;
    let accepted = run(&scenario).unwrap().accepted;
    assert!((0.95 * most..most).contains(&accepted), "{accepted} of {most}");
}

#[test]
fn a_deadlock_ends_the_run_and_is_a_cycle_of_links() {
    let scenario = looping_ring("run.cycles=1000000000");
    let (report, topology) = (run(&scenario).unwrap(), Fabric::new(&scenario).unwrap().topology);
    assert_eq!((report.status, report.latency), (Status::Deadlock, None));
    let deadlock = report.deadlock.unwrap();
    assert!(report.cycles < deadlock.cycle + 1000);
    let ends = deadlock.lanes.iter().map(|channel| {
        let mut links = topology.links();
        links.find(|(end, _)| topology.channel(*end, Lane(channel.lane)) == *channel).unwrap()
    });
    let ends = ends.collect_vec();
    assert_eq!(ends.len(), 8);
    for ((_, link), (next, _)) in ends.iter().circular_tuple_windows() {
        assert!(matches!(link.peer, Peer::Switch(far) if far.switch == next.switch));
    }
}

#[test]
fn a_lifetime_breaks_a_deadlock_and_counts_what_it_drops() {
    let report = run(&looping_ring("lanes.lifetime=0")).unwrap();
    assert_eq!((report.status, report.deadlock), (Status::Saturated, None));
    assert!(report.counts.dropped > 0 && report.accepted > 0.05, "{}", report.accepted);
}

#[test]
fn a_lifetime_that_outlasts_the_run_hides_no_deadlock() {
    let report = run(&looping_ring("lanes.lifetime=18")).unwrap();
    assert_eq!((report.status, report.cycles), (Status::Deadlock, 100_000));
}

#[test]
fn one_overloaded_link_among_hundreds_is_saturation() {
    let status = |load: f64| {
        let settings = format!("fabric.failed=switch1:13 run.cycles=40000 traffic.load={load}");
        run(&scenario("clos:12/12,24", &settings)).unwrap().status
    };
    let fabric = Fabric::new(&scenario("clos:12/12,24", "fabric.failed=switch1:13")).unwrap();
    let limit = 287.0 / fabric.check().load.into_iter().flatten().fold(0.0, f64::max);
    assert_eq!([0.9, 1.01].map(|share| status(share * limit)), [Status::Steady, Status::Saturated]);
}

#[test]
fn long_paths_that_are_still_filling_are_not_saturation() {
    let scenario = scenario("mesh:64", "fabric.link_delay=3000 traffic.load=0.001");
    assert_eq!(run(&scenario).unwrap().status, Status::Inconclusive);
}

#[test]
fn the_heaviest_congestion_is_no_deadlock() {
    for topology in ["ring:8", "torus:4x4", "tree:4,2", "dragonfly:4,2,2", "random:12,2,3"] {
        for (pattern, queues) in [("uniform", "voq"), ("incast", "voq"), ("uniform", "fifo")] {
            let heavy = "traffic.load=1 switch.buffer=1150 run.cycles=20000 fabric.link_delay=40";
            let scenario = scenario(
                topology,
                &format!("{heavy} traffic.pattern={pattern} switch.queues={queues}"),
            );
            let report = report(&scenario, Options::default());
            assert_eq!(
                (report.status, report.counts.dropped),
                (Status::Saturated, 0),
                "{topology}"
            );
        }
    }
}

#[test]
fn a_survey_finds_the_busy_link_and_the_stalled_ones() {
    let flows = "traffic.pattern=flows traffic.flows=1>3,2>3 traffic.load=1";
    let scenario = scenario("mesh:3", flows);
    let (report, fabric) = (report(&scenario, surveyed(1)), Fabric::new(&scenario).unwrap());
    let survey = report.survey.unwrap();
    let towards = |from: usize, to: usize| {
        let leads_there = |peer| matches!(peer, Peer::Switch(far) if far.switch == to);
        let mut links = fabric.topology.links();
        let (end, _) = links.find(|(end, link)| end.switch == from && leads_there(link.peer))?;
        Some(survey.outputs[from][end.port.index()])
    };
    let [first, shared, back] = [(0, 1), (1, 2), (1, 0)].map(|(a, b)| towards(a, b).unwrap());
    assert!(shared.utilisation > 0.99 && shared.stalled == 0.0, "{shared:?}");
    assert!((first.utilisation - 0.5).abs() < 0.01 && first.stalled > 0.9, "{first:?}");
    assert_eq!((back.utilisation, back.stalled), (0.0, 0.0));
    assert!(survey.hosts[1].stalled > 0.9 && survey.hosts[2].utilisation == 0.0);
    let measured = survey.timeline.iter().filter(|interval| interval.end > scenario.run.warmup);
    assert!(measured.dropping_back(1).all(|part| (part.accepted - report.accepted).abs() < 0.02));
}
