//! Timed flows, collectives and traces, judged where possible by what the switch's pins show.

use std::ops::ControlFlow;

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_sim::observe::{Interest, Observer, Sighting, Signal};
use crosslane_sim::{Error, Options, Report, Status, run_with};
use crosslane_spec::Cycle;
use crosslane_spec::scenario::{Scenario, Settings};
use itertools::Itertools;

/// Settings are `key=value`, between semicolons.
fn scenario(settings: &str) -> Scenario {
    let mut layers = Settings::default();
    for (key, value) in settings.split(';').map(|pair| pair.split_once('=').unwrap()) {
        layers.set(key.trim(), value).unwrap();
    }
    layers.scenario().unwrap()
}

fn with_trace(rows: &str, settings: &str) -> Scenario {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("time,source,destination,bytes\n{rows}")).unwrap();
    scenario(&format!("traffic.trace={};{settings}", file.path().display()))
}

fn try_run(scenario: &Scenario, options: Options) -> Result<Report, Error> {
    let source = Source::new(scenario, &Registry::new(), None)?;
    run_with(scenario, &source, Options { messages: true, ..options })
}

fn run(scenario: &Scenario) -> Report {
    try_run(scenario, Options::default()).unwrap()
}

/// A packet on a host's link of one cycle's delay.
struct Seen {
    /// When it left its source, or when its last word reached its destination.
    at: u64,
    from: u16,
    to: u16,
    bytes: usize,
}

#[derive(Default)]
struct Pins {
    sent: Vec<Seen>,
    arrived: Vec<Seen>,
}

impl Observer for Pins {
    fn interest(&self) -> Interest {
        Interest::Switches(vec![0])
    }

    fn see(&mut self, sightings: &[Sighting], _: Cycle) -> ControlFlow<()> {
        for Sighting { at, signal, .. } in sightings {
            let (list, lrh, at) = match signal {
                Signal::Received(packet) => (&mut self.sent, packet.lrh, at.0 - 1),
                Signal::Sent(packet) => {
                    (&mut self.arrived, packet.lrh, at.0 + packet.lrh.bytes().div_ceil(8) as u64)
                }
                _ => continue,
            };
            list.push(Seen { at, from: lrh.slid.0, to: lrh.dlid.0, bytes: lrh.bytes() });
        }
        ControlFlow::Continue(())
    }
}

fn watch(scenario: &Scenario) -> (Report, Pins) {
    let mut pins = Pins::default();
    let report = try_run(scenario, Options { observer: Some(&mut pins), ..Options::default() });
    assert_eq!(report.as_ref(), Ok(&run(scenario)));
    (report.unwrap(), pins)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.02, "{found} is not {expected}");
}

#[test]
fn a_step_of_a_collective_starts_as_soon_as_the_one_before_has_arrived() {
    for (pattern, steps, stride) in [("ring-all-reduce", 8, 0), ("all-to-all", 4, 1)] {
        let settings = format!("traffic.pattern={pattern};switch.ports=5;traffic.size=12501");
        let (report, pins) = watch(&scenario(&settings));
        for host in 1..=5 {
            let sent = pins.sent.iter().filter(|seen| seen.from == host).collect_vec();
            let arrived = pins.arrived.iter().filter(|seen| seen.to == host).collect_vec();
            assert_eq!([sent.len(), arrived.len()], [3 * steps; 2]);
            for (step, message) in sent.chunks(3).enumerate() {
                let to = (host + step as u16 * stride) % 5 + 1;
                let packets = message.iter().map(|seen| (seen.to, seen.bytes)).collect_vec();
                assert_eq!(packets, [(to, 1048), (to, 1048), (to, 480)]);
                let ready = if step == 0 { 0 } else { arrived[3 * step - 1].at + 1 };
                assert_eq!(message[0].at, ready, "{pattern}, host {host}, step {step}");
            }
        }
        let done = report.workload.completion.unwrap();
        assert_eq!((report.status, report.cycles), (Status::Complete, done.cycles + 1));
        assert_eq!(Some(done.cycles), pins.arrived.iter().map(|seen| seen.at).max());
        assert_eq!((done.messages, done.bytes), (5 * steps as u64, 5 * steps as u64 * 2501));
        assert_eq!((report.offered, report.counts.in_flight), (report.accepted, 0));
    }
}

#[test]
fn a_large_all_reduce_runs_at_the_pace_of_the_slowest_link() {
    for (slow, rate) in [("fabric.host_rate=1", 1.0), ("fabric.switch_rate=0.5", 0.5)] {
        let settings = format!("traffic.pattern=ring-all-reduce;fabric.topology=ring:4;{slow}");
        let report = run(&scenario(&settings));
        let words = 6.0 * 256.0 * 131.0;
        assert_near(words / report.workload.completion.unwrap().cycles as f64, rate);
    }
}

#[test]
fn flows_share_a_link_only_while_both_are_on() {
    let flows = "1>3 rate=1 stop=60000, host2>3 rate=1 start=20000 stop=40000, 4>5 size=232000";
    let (report, pins) = watch(&scenario(&format!("traffic.schedule={flows};switch.lanes=1")));
    assert_eq!(report.status, Status::Complete);
    let [long, short, sized] = &report.workload.flows[..] else { panic!("{report:?}") };
    assert_eq!((long.timeline.interval, &*short.from, &*short.to), (1000, "host2", "host3"));
    for (interval, shares) in [(10, [1.0, 0.0]), (30, [0.5, 0.5]), (50, [1.0, 0.0])] {
        for (flow, share) in [long, short].into_iter().zip(shares) {
            assert_near(flow.timeline.accepted[interval..][..8].iter().sum::<f64>() / 8.0, share);
        }
    }
    assert_near(long.accepted.unwrap(), 5.0 / 6.0);
    assert_near(short.accepted.unwrap(), 0.5);
    let times = |host| pins.sent.iter().filter(move |seen| seen.from == host).map(|seen| seen.at);
    assert!(times(2).min() == Some(20_000) && (39_900..40_000).contains(&times(2).max().unwrap()));
    let last = pins.arrived.iter().rfind(|seen| seen.to == 5).map(|seen| seen.at);
    assert_eq!((sized.bytes, sized.completion, long.completion), (232_000, last, None));
}

#[test]
fn a_flow_that_is_behind_still_sends_nothing_while_it_is_off() {
    let flows = "1>3 rate=1 start=500 on=3000 off=7000, 2>3 rate=1";
    let (report, pins) = watch(&scenario(&format!("traffic.schedule={flows}")));
    let times = pins.sent.iter().filter(|seen| seen.from == 1).map(|seen| seen.at - 500);
    assert!(times.clone().all(|at| at % 10_000 < 3000));
    assert_eq!(times.filter(|at| at % 10_000 == 0).count(), 11);
    assert_eq!((report.status, report.workload.completion), (Status::Saturated, None));
    assert_near(report.workload.flows.iter().filter_map(|flow| flow.accepted).sum(), 1.0);
}

#[test]
fn steady_flows_get_their_share_of_their_own_link() {
    let flows = "1>2 rate=0.2, 1>3, 4>2 rate=0.6 on=100 off=300";
    let settings = "traffic.load=0.3;traffic.packet=64..512;fabric.topology=ring:4";
    let report =
        run(&scenario(&format!("traffic.schedule={flows};{settings};fabric.host_rate=0.5")));
    assert_eq!((report.status, report.cycles), (Status::Steady, 100_000));
    for (flow, rate) in report.workload.flows.iter().zip_eq([0.2, 0.3, 0.15]) {
        assert_near(flow.offered, rate);
        assert_near(flow.accepted.unwrap(), rate);
    }
    assert_near(report.offered, 0.65 / 2.0);
}

#[test]
fn a_trace_keeps_the_order_of_each_pair_and_takes_destinations_in_turn() {
    let rows = "100,1,2,8\n0,1,2,100KiB\n200,host1,host3,8\n3000000,4,1,0";
    let (report, pins) = watch(&with_trace(rows, "switch.lanes=1"));
    let ends = report.workload.messages.iter().map(|message| message.end.unwrap()).collect_vec();
    let arrivals = |to| pins.arrived.iter().filter(move |seen| seen.to == to).map(|seen| seen.at);
    let seen = [(2, 100), (2, 99), (3, 0), (1, 0)].map(|(to, nth)| arrivals(to).nth(nth).unwrap());
    assert_eq!(ends, seen);
    assert!(ends[2] < 500 && (3_000_000..3_000_030).contains(&ends[3]), "{ends:?}");
    let done = report.workload.completion.unwrap();
    assert_eq!((done.cycles, done.messages, done.bytes), (ends[3], 4, 102_416));
    assert_eq!(done.message_time.unwrap().max, ends[1]);
}

#[test]
fn hosts_that_are_not_there_are_refused() {
    for (scenario, cause) in [
        (with_trace("0,1,2,8\n0,1,9,8", "run.seed=1"), "line 3: there is no host `9`"),
        (with_trace("0,1,2,8\n\n0,2,host2,8", "run.seed=1"), "line 4: a host sends to itself"),
        (scenario("traffic.schedule=1>nobody"), "in `1>nobody`, there is no host"),
        (scenario("traffic.schedule=host1>1"), "sends to itself"),
    ] {
        let error = try_run(&scenario, Options::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_workload_that_cannot_finish_ends_and_says_why() {
    let rows = (0..8).map(|host| format!("0,{},{},1MiB", host + 1, (host + 3) % 8 + 1)).join("\n");
    let looped =
        "fabric.topology=ring:8;fabric.routing=minhop;switch.lanes=1;traffic.packet=64..1024";
    for (lifetime, status) in [("off", Status::Deadlock), ("0", Status::Incomplete)] {
        let scenario = with_trace(&rows, &format!("{looped};lanes.lifetime={lifetime}"));
        let report = try_run(&scenario, Options { survey: true, ..Options::default() }).unwrap();
        assert_eq!((report.status, report.workload.completion), (status, None));
        assert!(report.workload.messages.iter().any(|message| message.end.is_none()));
        assert!(report.survey.unwrap().timeline.len() > 10 && report.cycles < 1 << 22);
    }
}

#[test]
fn threads_change_nothing() {
    let pairs = || (0..512).map(|host| (host + 1, (host * 7 + 3) % 512 + 1));
    let rows = pairs().map(|(from, to)| format!("{to},{from},{to},{}", from * 9)).join("\n");
    let flows =
        pairs().map(|(from, to)| format!("{from}>{to} on=300 off={to} stop=1500")).join(",");
    let tree = "fabric.topology=tree:8,3";
    for scenario in [
        scenario(&format!("traffic.pattern=all-to-all;traffic.size=4KiB;{tree}")),
        scenario(&format!("traffic.schedule={flows};{tree}")),
        with_trace(&rows, tree),
    ] {
        let on = |threads| try_run(&scenario, Options { threads, ..Options::default() }).unwrap();
        let report = on(1);
        assert_eq!(report.status, Status::Complete);
        assert!(report == on(3), "{}", scenario.traffic.pattern);
    }
}

#[test]
fn a_lane_that_no_table_serves_is_refused() {
    let scenario = scenario("traffic.pattern=all-to-all;lanes.low=0:1");
    let error = try_run(&scenario, Options::default()).unwrap_err();
    assert!(error.to_string().contains("no table serves lane 1"), "{error}");
}

#[test]
fn a_distant_stop_that_is_never_reached_changes_nothing() {
    let report = |stop: &str| {
        let flows = (2..=8).map(|from| format!("{from}>1 size=64KiB{stop}")).join(",");
        let scenario = scenario(&format!("switch.lanes=1;traffic.schedule={flows}"));
        try_run(&scenario, Options { survey: true, ..Options::default() }).unwrap()
    };
    let (plain, stopped) = (report(""), report(" stop=1000000000"));
    assert_eq!((stopped.counts, stopped.survey), (plain.counts, plain.survey));
}
