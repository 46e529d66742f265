//! Scenarios from files and flags, as a user writes them.

use itertools::Itertools;

use super::*;
use crate::{ArbiterChoice, Marking, Port};

/// The settings of `key=value` pairs between spaces.
pub(super) fn settings(pairs: &str) -> Result<Settings, Error> {
    let mut settings = Settings::default();
    for (key, text) in pairs.split(' ').map(|pair| pair.split_once('=').unwrap()) {
        settings.set(key, text)?;
    }
    Ok(settings)
}

pub(super) fn scenario(pairs: &str) -> Scenario {
    settings(pairs).unwrap().scenario().unwrap()
}

pub(super) fn swept<T>(pairs: &str, field: fn(&Scenario) -> T) -> Vec<T> {
    settings(pairs).unwrap().sweep().unwrap().points.iter().map(field).collect()
}

#[test]
fn a_resolved_file_has_exactly_the_known_keys() {
    let file: toml::Table = Scenario::default().to_toml().parse().unwrap();
    let sections = file.iter().filter_map(|(name, value)| Some((name, value.as_table()?)));
    let written = sections.flat_map(|(name, keys)| keys.keys().map(move |k| format!("{name}.{k}")));
    let known = KEYS.iter().map(|key| key.name).sorted().collect_vec();
    assert_eq!(written.sorted().collect_vec(), known);
}

#[test]
fn the_mtu_follows_the_frame_unless_it_is_set() {
    let sizes = |settings: &mut Settings| {
        let switch = settings.hardware().map_err(|error| error.to_string())?.switch;
        Ok::<_, String>([switch.mtu, switch.buffer, switch.lanes])
    };
    let of = |pairs| sizes(&mut settings(pairs).unwrap());
    assert_eq!(of("verilog.top=system"), Ok([2048, 8192, 1]));
    assert_eq!(of("verilog.top=system endpoint.max_frame=257 switch.lanes=3"), Ok([512, 2048, 3]));
    assert_eq!(of("verilog.top=system switch.mtu=4096"), Ok([4096, 16384, 1]));
    assert_eq!(of("verilog.top=endpoint"), Ok([2048, 8192, 4]));
    assert_eq!(of("verilog.top=endpoint endpoint.max_frame=64"), Ok([1024, 4096, 4]));
    assert_eq!(of("endpoint.max_frame=4096"), Ok([1024, 4096, 4]));
    assert!(of("verilog.top=system switch.mtu=1024").unwrap_err().ends_with("--max-frame 1024"));
    assert!(of("verilog.top=system endpoint.max_frame=9000").unwrap_err().ends_with("1 to 4096"));

    let mut small = settings("verilog.top=system").unwrap();
    assert_eq!(sizes(small.preset("small").unwrap()), Ok([2048, 8192, 1]));
    assert!(sizes(small.set("switch.mtu", "256").unwrap()).is_err());
}

#[test]
fn a_system_leaves_out_what_it_cannot_use_and_refuses_what_would_lose_frames() {
    let system = |pairs| settings(&format!("verilog.top=system switch.lanes=2 {pairs}")).unwrap();
    let plain = system("switch.ports=8").hardware().unwrap();
    let laden =
        system("switch.port_0=true switch.multicast=8 lanes.lifetime=0 congestion.threshold=3");
    assert_eq!(laden.hardware().unwrap(), plain);
    for (pairs, cause) in [
        ("lanes.sl_to_lane=0,15,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "drops SL 1"),
        ("lanes.low=0:4", "lane 1 has no weight"),
    ] {
        assert!(system(pairs).hardware().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_resolved_file_reads_back_exactly() {
    let odd = scenario(
        "switch.mtu=2048 switch.buffer=2175 switch.clock_mhz=156.25 switch.queues=fifo \
         switch.arbiter=islip:3 congestion.threshold=9 congestion.victim_mask=3,1 \
         traffic.pattern=flows traffic.flows=1>3:200,2>3 traffic.load=0.30000000000000004 \
         traffic.packet=64..128@0.6+1024@0.4 traffic.burst=2.5 \
         run.seed=9223372036854775807 cosim.gaps=1e-300 \
         verilog.prefix=inf",
    );
    let presets = ["small", "default", "full", "large"].map(|name| Scenario::preset(name).unwrap());
    for scenario in presets.into_iter().chain([odd]) {
        assert_eq!(Scenario::from_toml(&scenario.to_toml()), Ok(scenario));
    }
    assert_eq!(Scenario::from_toml(""), Ok(Scenario::default()));
}

#[test]
fn later_layers_win() {
    let mut settings = Settings::default();
    settings.preset("small").unwrap();
    settings.file("a.toml", "[switch]\nports = [5, 6]\nlanes = 3").unwrap();
    let switch = settings.set("switch.ports", "7").unwrap().scenario().unwrap().switch;
    assert_eq!((switch.ports, switch.lanes, switch.mtu, switch.width), (7, 3, 256, 64));
    assert_eq!(switch.congestion.marking, Marking::None);
    assert_eq!(settings.preset("default").unwrap().scenario(), Ok(Scenario::default()));
}

#[test]
fn the_buffer_follows_the_mtu_unless_it_is_set() {
    assert_eq!(swept("switch.mtu=256,4096", |point| point.switch.buffer), [1024, 16384]);
    assert_eq!(scenario("switch.mtu=256 switch.buffer=500").switch.buffer, 500);
}

#[test]
fn messages_fill_the_mtu_unless_packets_are_set() {
    let largest = |scenario: &Scenario| scenario.traffic.packet.largest();
    assert_eq!(swept("traffic.pattern=uniform,all-to-all switch.mtu=512", largest), [256, 536]);
    assert_eq!(swept("traffic.pattern=all-to-all traffic.packet=64", largest), [64]);
    assert_eq!(swept("traffic.size=1e3,2KiB,1.5MB", |it| it.traffic.size), [1000, 2048, 1_500_000]);
}

#[test]
fn values_have_several_spellings() {
    for cycles in ["1000000", "1_000_000", "1e6", "1.0E6", "0xF4240"] {
        assert_eq!(scenario(&format!("run.cycles={cycles}")).run.cycles, 1_000_000);
        let file = Scenario::from_toml(&format!("run.cycles = {cycles}")).unwrap();
        assert_eq!(file.run.cycles, 1_000_000);
    }
    assert_eq!(scenario("switch.arbiter=\"iSLIP\"").switch.arbiter, ArbiterChoice::islip(1));
    let victims = scenario("congestion.victim_mask=[4,2]").switch.congestion.victim_mask;
    assert_eq!(victims, [Port(2), Port(4)]);
}

#[test]
fn ranges_include_their_end_and_do_not_drift() {
    let load = |point: &Scenario| point.traffic.load;
    assert_eq!(swept("traffic.load=0.1..0.7:0.1", load), [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    assert_eq!(swept("traffic.load=0.5..0.8:0.2,0.95,0.50", load), [0.5, 0.7, 0.95]);
    assert_eq!(swept("traffic.load=0.25", load), [0.25]);
}

#[test]
fn a_packet_range_is_a_mix_until_it_has_a_step() {
    let sizes = |point: &Scenario| point.traffic.packet.to_string();
    assert_eq!(swept("traffic.packet=64..192", sizes), ["64..192"]);
    assert_eq!(swept("traffic.packet=64..192:64", sizes), ["64", "128", "192"]);
    assert_eq!(swept("traffic.packet=64,128,64..256", sizes), ["64", "128", "64..256"]);
    assert_eq!(swept("traffic.packet=64@60%+512@40%,256", sizes), ["64@60+512@40", "256"]);
}

#[test]
fn only_bursty_traffic_has_bursts_unless_they_are_set() {
    let burst = |point: &Scenario| point.traffic.mean_burst();
    assert_eq!(swept("traffic.pattern=uniform,bursty", burst), [1.0, 16.0]);
    assert_eq!(swept("traffic.pattern=diagonal,bursty traffic.burst=1,4", burst), [1., 4., 1., 4.]);
}

#[test]
fn a_sweep_runs_through_loads_first_and_patterns_last() {
    let file = "switch.lanes = [1, 2]\nrun.cycles = [100, 500]\n\
                [traffic]\nload = '0.2..0.4:0.2'\npattern = ['uniform', 'incast']";
    let sweep = Settings::default().file("a.toml", file).unwrap().sweep().unwrap();
    assert_eq!(sweep.keys, ["traffic.pattern", "switch.lanes", "run.cycles", "traffic.load"]);
    assert_eq!(sweep.points.len(), 16);
    assert_eq!(sweep.points[1].traffic.load, 0.4);
    assert_eq!(sweep.points[8].traffic.pattern, Pattern::Incast);
}

#[test]
fn bad_settings_are_refused_with_key_cause_and_fix() {
    let flows = |list| format!("traffic.pattern=flows traffic.flows={list}");
    for (pairs, message) in [
        ("switch.prots=4", "switch.prots: no such key; did you mean switch.ports?"),
        ("load=0.5", "did you mean traffic.load?"),
        ("switch.threshold=1", "did you mean congestion.threshold?"),
        ("switch.ports=1", "switch.ports: 1 is out of range; use 2 to 254"),
        ("switch.ports=4,300", "300 is out of range"),
        ("switch.ports=-4", "is negative"),
        ("switch.ports=4.5", "is not a whole number"),
        ("switch.ports=", "has no value"),
        ("switch.mtu=18446744073709551615", "is not supported"),
        ("switch.mtu=1,024", "could group digits"),
        ("switch.arbiter=slip", "use one of islip, pim, rrm, drrm"),
        ("switch.arbiter=fifo:2", "has no iterations"),
        ("switch.arbiter=serena", "only in the slot model"),
        ("run.model=slots switch.queues=fifo switch.arbiter=output-queued", "switch.queues"),
        ("congestion.threshold=300", "use 0 to 15"),
        ("congestion.red_max=40", "no logic for congestion.red_max to act on; use `red`, or"),
        ("congestion.marking=red congestion.threshold=8", "use `threshold`, or remove"),
        ("congestion.marking=red congestion.red_min=63", "above congestion.red_max, which is 62"),
        ("congestion.marking=full-buffer congestion.headroom=4096", "use 0 to 4095"),
        ("congestion.victim_mask=0xF", "is not a port"),
        ("traffic.load=nan", "is not a number"),
        ("traffic.load=0.1..0.9", "has no step"),
        ("traffic.load=0.1..0.9:0", "never advances"),
        ("traffic.load=0.9..0.1:0.1", "runs backwards"),
        ("traffic.load=0..1:1e-20", "more than 10000 points"),
        ("traffic.load=0..1:0.01 run.seed=1..100:1", "more than 10000 points"),
        ("traffic.packet=20", "cannot hold the headers"),
        ("traffic.packet=66", "use 68"),
        ("traffic.packet=2048", "raise switch.mtu"),
        ("traffic.packet=128..64", "write 64..128"),
        ("traffic.packet=64@60,1024@40", "is a mix of one part; write 256, 64..1024, or with"),
        ("traffic.packet=64:60", "64@60+1024@40"),
        ("traffic.packet=64@60+1024", "lacks a weight"),
        ("traffic.packet=64@60%+1024@30%", "adds up to 90%"),
        ("traffic.packet=64@0+1024@1", "the weight of 64 is out of range"),
        ("traffic.packet=64@1+2048@1", "raise switch.mtu"),
        ("traffic.burst=0.5", "traffic.burst: 0.5 is out of range"),
        ("traffic.unbalance=2", "use 0 to 1"),
        ("traffic.permutations=0", "use 1 to 10000"),
        ("traffic.pattern=shift traffic.shift=0", "use 1 to 7"),
        ("traffic.pattern=transpose", "a square number of hosts, and there are 8"),
        ("traffic.pattern=bit-reverse switch.ports=6", "a topology with 4, 8"),
        ("traffic.pattern=matrix", "name a CSV file with --matrix"),
        ("traffic.pattern=matrix:a,matrix:b", "several files for `matrix`"),
        ("traffic.matrix=absent.csv", "cannot read `absent.csv`"),
        ("traffic.target=0", "use 1 to 8"),
        ("traffic.flows=1>2", "would ignore them"),
        (&flows(""), "has none"),
        (&flows("1"), "is not a flow"),
        (&flows("1>9"), "use hosts 1 to 8"),
        (&flows("1>1"), "sends to itself"),
        (&flows("1>2:0"), "carries nothing"),
        (&flows("1>2,1>2:3"), "listed twice"),
        (&flows("1>2:stop=5"), "list it in traffic.schedule"),
        ("traffic.pattern=schedule", "has no flows"),
        ("traffic.pattern=trace", "name a file with --trace"),
        ("traffic.pattern=trace:absent.csv", "traffic.trace: cannot read `absent.csv`"),
        ("traffic.pattern=all-to-all run.model=slots", "use --model switch"),
        ("traffic.pattern=all-to-all traffic.packet=24", "room for a payload"),
        ("traffic.pattern=all-to-all traffic.burst=4", "has no bursts"),
        ("traffic.size=0", "out of range"),
        ("traffic.size=64K", "write 4096, 64KiB"),
        ("run.cycles=100,000", "could group digits"),
        ("run.cycles=12,500", "could group digits"),
        ("run.seed=9223372036854775808", "out of range"),
        ("run.seed=1e25", "far too large"),
        ("verilog.prefix=9lives", "cannot start the name of a module"),
    ] {
        let error = settings(pairs).and_then(|settings| settings.sweep()).unwrap_err().to_string();
        assert!(error.contains(message), "{pairs}: {error}");
    }
}

#[test]
fn errors_in_a_file_name_their_line() {
    for (text, message) in [
        ("[switch]\n\nports = 1", "scenario:3: switch.ports: 1 is out of range"),
        ("[switch]\nport = 4", "scenario:2: switch.port: no such key; did you mean switch.ports?"),
        ("\n[swich]", "scenario:2: swich: no such key"),
        ("[switch]\nports = true", "scenario:2: switch.ports: `true` is not a whole number"),
        ("[switch]\nports = 2020-01-01", "scenario:2: switch.ports: no setting takes this type"),
        ("[switch]\nports = [4, 8]", "scenario:2: switch.ports: a list of 2 values is a sweep"),
        ("[switch]\nports = []", "scenario:2: switch.ports: has no value"),
        ("[switch]\nqueues = voq", "scenario:2: not valid TOML"),
        ("future = 1\nformat = 2", "scenario:2: format: 2 is newer than format 1"),
    ] {
        let error = Scenario::from_toml(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn hardware_is_narrower_than_the_models() {
    for pairs in ["switch.ports=65", "run.model=slots"] {
        let settings = settings(pairs).unwrap();
        assert!(settings.scenario().is_ok() && settings.hardware().is_err(), "{pairs}");
    }
}

#[test]
fn only_some_settings_change_the_hardware() {
    let difference = |pairs| Scenario::default().hardware_difference(&scenario(pairs));
    assert_eq!(difference("traffic.load=1 run.seed=2 cosim.resets=0"), None);
    assert_eq!(difference("congestion.threshold=3"), Some("congestion.threshold"));
    assert_eq!(difference("verilog.prefix=mine"), Some("verilog.prefix"));
}

#[test]
fn lane_settings_that_cannot_work_are_refused_by_key() {
    for (text, complaint) in [
        ("lanes.low = ['4:1']", "lanes.low: names lane 4"),
        ("lanes.high = ['1']", "`1` has no weight"),
        ("lanes.high = ['1:256']", "256 is out of range"),
        ("lanes.low = ['0:0']", "nothing could be sent"),
        ("lanes.sl_to_lane = [0, 1]", "has 2 lanes"),
        ("lanes.lifetime = 21", "lanes.lifetime"),
        ("lanes.lifetime = 3\nswitch.lifetimes = false", "builds no timers"),
        ("switch.vl15 = 'maybe'", "use true or false"),
        ("switch = { ports = 64, port_0 = true }", "no room for port 0"),
    ] {
        let checked = Settings::default().file("lanes.toml", text).and_then(|set| set.hardware());
        let error = checked.unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}
