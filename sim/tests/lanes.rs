//! Lane arbitration, as hosts see it: the shares of an output that all lanes contend for.

use crosslane_sim::{Report, Status, run};
use crosslane_spec::lanes::{LIMIT_BLOCKS, NO_LIMIT, Priority};
use crosslane_spec::packet::{LENGTH_UNIT, blocks};
use crosslane_spec::scenario::{Scenario, Settings};

/// Every other host sends all that it can to port 1, but for the `KEY=VALUE` `pairs`.
fn incast(pairs: &str) -> Scenario {
    let mut settings = Settings::default();
    let pairs = format!("traffic.pattern=incast traffic.load=1 run.cycles=4e6 {pairs}");
    for (key, text) in pairs.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        settings.set(key, text).unwrap();
    }
    settings.scenario().unwrap()
}

/// The mean packets in a turn of `weight` blocks. It ends with the packet that uses them up.
fn packets_in_turn(scenario: &Scenario, weight: usize) -> f64 {
    let [range] = &scenario.traffic.packet.0[..] else { panic!("sizes are one range") };
    let sizes = (range.min..=range.max).step_by(LENGTH_UNIT);
    let costs: Vec<usize> = sizes.map(|bytes| blocks(bytes).0.into()).collect();
    let mut packets = vec![0.0];
    for left in 1..=weight {
        let later: f64 = costs.iter().map(|&cost| packets[left.saturating_sub(cost)]).sum();
        packets.push(1.0 + later / costs.len() as f64);
    }
    packets[weight]
}

/// Each lane's share by the tables alone.
fn due_shares(scenario: &Scenario) -> Vec<f64> {
    let switch = &scenario.switch;
    let tables = Priority::ALL.map(|priority| switch.lane_table(priority));
    let high = match switch.lane_rules.high_limit {
        _ if tables[0].is_empty() => 0.0,
        NO_LIMIT => 1.0,
        limit => {
            let run = packets_in_turn(scenario, (usize::from(limit) * LIMIT_BLOCKS).max(1));
            run / (run + 1.0)
        }
    };
    let mut shares = vec![0.0; switch.lanes];
    for (table, part) in tables.iter().zip([high, 1.0 - high]) {
        let turns = table.iter().map(|entry| packets_in_turn(scenario, entry.weight.into()));
        let total: f64 = turns.clone().sum();
        for (entry, packets) in table.iter().zip(turns) {
            shares[entry.lane.index()] += part * packets / total;
        }
    }
    shares
}

fn shares(report: &Report) -> Vec<f64> {
    report.lanes.iter().map(|lane| lane.accepted / report.accepted).collect()
}

/// Each within 2% of its own size.
#[track_caller]
fn assert_close(found: &[f64], due: &[f64]) {
    let is_close = |(found, due): (&f64, &f64)| (found - due).abs() <= 0.02 * due;
    assert!(found.iter().zip(due).all(is_close), "{found:.4?} is not {due:.4?}");
}

#[test]
fn the_rule_gives_the_shares_worked_out_by_hand() {
    // Packets take 5 blocks, so 13 go high to each low one, and the low turns are of 1, 2 and 3.
    let scenario = incast("lanes.high=0:4 lanes.low=1:5,2:6,3:15 lanes.high_limit=1");
    assert_close(&due_shares(&scenario), &[78.0, 1.0, 2.0, 3.0].map(|n| n / 84.0));
}

#[test]
fn shares_follow_the_tables() {
    for tables in [
        "",
        "lanes.low=0:16,1:32,2:64,3:128",
        "lanes.low=0:255,1:1,0:255,2:40,3:0,3:7",
        "lanes.high=0:4 lanes.low=1:4,2:4,3:4",
        "lanes.high=0:60,1:20 lanes.low=2:30,3:90 lanes.high_limit=1",
        "lanes.high=0:200,1:100 lanes.low=1:50,2:50,3:100 lanes.high_limit=4",
        "lanes.high=2:64,3:192 lanes.high_limit=255",
        "switch.lanes=2 switch.ports=4 switch.width=256 lanes.low=0:30,1:90",
        "switch.lanes=8 lanes.high=7:1 lanes.low=0:8,1:16,2:24,3:32,4:40,5:48,6:56",
    ] {
        for packet in ["64", "256", "1148", "64..1024"] {
            let case = format!("{tables} traffic.packet={packet}");
            println!("{case}");
            let scenario = incast(&case);
            let report = run(&scenario).unwrap();
            let both = shares(&report).into_iter().zip(due_shares(&scenario));
            let (served, starved): (Vec<_>, Vec<_>) = both.partition(|&(_, due)| due > 0.0);
            let (found, due): (Vec<_>, Vec<_>) = served.into_iter().unzip();
            assert_close(&found, &due);
            // A lane with no share gets only what the starvation guard forces.
            let forced = report.counts.forced as f64 / report.counts.delivered as f64;
            assert!(starved.iter().all(|&(found, _)| found <= forced), "{starved:?}");
        }
    }
}

#[test]
fn a_favoured_lane_stays_quick_while_the_others_saturate() {
    // The output is offered 1.4 of line rate, a quarter of it on lane 0.
    let report = run(&incast("traffic.load=0.2 lanes.high=0:1 lanes.high_limit=255")).unwrap();
    let [favoured, others @ ..] = &report.lanes[..] else { panic!("there are lanes") };
    assert_eq!((report.status, report.latency), (Status::Saturated, None));
    assert_close(&[favoured.accepted], &[favoured.offered]);
    assert!(favoured.latency.unwrap().mean < 100.0, "{favoured:?}");
    assert!(others.iter().all(|lane| lane.latency.is_none()), "{others:?}");
}

#[test]
fn hosts_spread_their_load_over_the_lanes_that_service_levels_reach() {
    let mapping = format!("lanes.sl_to_lane=15,3,3,3,15,0{}", ",15".repeat(10));
    let report = run(&incast(&format!("traffic.load=0.1 {mapping}"))).unwrap();
    assert_close(&shares(&report), &[0.5, 0.0, 0.0, 0.5]);
    assert_close(&[report.accepted], &[0.1]);
    assert_eq!((report.counts.dropped, report.counts.reordered), (0, 0));

    let error = run(&incast(&format!("lanes.sl_to_lane={}", "15,".repeat(16)))).unwrap_err();
    assert!(error.to_string().contains("drops every service level"), "{error}");
}
