use crosslane_spec::scenario::{Routing, Scenario, TopologyChoice};
use itertools::Itertools;

use super::*;
use crate::{Fabric, Host, files};

/// A chassis, a router, a switch cabled to itself, a two-port adapter and an aggregation node.
const ODD: &str = r#"
ibwarn: [812] mad_rpc: _do_madrpc failed; dport (DR path slid 0; dlid 0; 0,1,7)
DR path slid 0; dlid 0; 0,1 -> new Switch {0000000000000010} portnum 0 lid 1-1 "core"
Chassis 1 (guid 0x10)

# Spine Nodes
switchguid=0x10(10)	# ISR9288 Spine 1 Chip 1
Switch	8 "S-0000000000000010"		# " MF0;core # "1": " enhanced port 0 lid 1 lmc 0
[1][ext 2]	"H-0000000000000020"[1](21) 		# "twin" lid 4 4xNDR
[2]	"H-0000000000000020"[2](22) 		# "twin" lid 6 1xSDR
[3]	"R-0000000000000030"[1](31) 		# "gate" lid 0 4xHDR
[4]	"S-0000000000000010"[5][ext 1]		# " MF0;core # "1": " lid 1 4x???
[8]	"H-0000000000000040"[1](40) 		# "Mellanox Technologies Aggregation Node" lid 9 4xNDR

Ca	2 "H-0000000000000020"		# "twin"
[1](21) 	"S-0000000000000010"[1][ext 2]		# lid 4 lmc 1 " MF0;core # "1": " lid 1 4xNDR

rtguid=0x30
Rt	1 "R-0000000000000030"		# "gate"
[1](31) 	"S-0000000000000010"[3]		# lid 0 lmc 0 " MF0;core # "1": " lid 1 4xHDR
"#;

fn file(text: &str) -> InputFile {
    InputFile { path: "net".into(), bytes: text.as_bytes().into() }
}

/// Each link as its switch, port, far end, rate and delay.
fn links(topology: &Topology) -> Vec<String> {
    let links = topology.links().map(|(end, link)| {
        let far = topology.name_of(link.peer);
        format!("{}:{} {far} {} {}", end.switch, end.port, link.rate, link.delay)
    });
    links.collect()
}

#[test]
fn an_odd_fabric_is_read_whole_and_written_back_alike() {
    let topology = read_topology(&file(ODD), 3).unwrap();
    let expected = [
        "0:1 twin 0x0000000000000021 1 3",
        "0:2 twin 0x0000000000000022 0.005 3",
        "0:3 gate 0.5 3",
        r#"0:4 MF0;core # "1": 1 3"#,
        r#"0:5 MF0;core # "1": 1 3"#,
    ];
    assert_eq!(links(&topology), expected);
    assert_eq!(topology.switches[0].links.len(), 7);
    let lids = topology.hosts.iter().map(|host| (host.lid.0, host.lmc)).collect_vec();
    assert_eq!(lids, [(4, 1), (6, 0), (2, 0)]);
    let doubts =
        ["ibwarn", "one end only: net:10", "unknown speed", "aggregation", "given one: gate"];
    for (warning, doubt) in topology.warnings.iter().zip_eq(doubts) {
        assert!(warning.contains(doubt), "{warning}");
    }

    let mut scenario = Scenario::default();
    scenario.fabric.topology = TopologyChoice::File(file(ODD));
    let fabric = Fabric::new(&scenario).unwrap();
    let [(_, written), ..] = files::write(&fabric).unwrap();
    let again = read_topology(&file(&written), 1).unwrap();
    assert_eq!(again.switches, fabric.topology.switches);
    let unnamed = |host: &Host| Host { name: String::new(), ..host.clone() };
    itertools::assert_equal(
        again.hosts.iter().map(unnamed),
        fabric.topology.hosts.iter().map(unnamed),
    );
}

#[test]
fn a_routing_that_replaces_the_lids_of_a_file_says_so() {
    for (trees, is_replaced) in [(1, false), (2, true)] {
        let mut scenario = Scenario::default();
        scenario.fabric.topology = TopologyChoice::File(file(ODD));
        scenario.fabric.routing = Routing::Updown(trees);
        let warnings = Fabric::new(&scenario).unwrap().topology.warnings;
        assert_eq!(warnings.iter().any(|warning| warning.contains("LMC")), is_replaced);
    }
}

#[test]
fn by_hand_ports_are_the_lowest_that_no_line_names() {
    let text = "host a s # first\r\nLINK s t rate=0.5\r\nlink t:3 s:1 delay=9\r\nswitch s t\r\n";
    let expected = ["0:1 t 1 9", "0:2 a 1 2", "0:3 t 0.5 2", "1:1 s 0.5 2", "1:3 s 1 9"];
    assert_eq!(links(&read_topology(&file(text), 2).unwrap()), expected);
}

#[test]
fn mistakes_by_hand_are_refused_with_their_line() {
    for (lines, cause) in [
        ("lnk s s", "net:2: cannot read `lnk s s`"),
        ("link s u", "net:2: `u` is not a switch"),
        ("host s s", "net:2: there is a `s` already"),
        ("host a s:3", "net:2: `3` is not a port of s, from 1 to 2"),
        ("host a s:1\nhost b s:1", "net:3: port 1 of s is in use on line 2"),
        ("link s s\nhost a s", "net:3: s has no port left"),
        ("host a s rate=0,5", "net:2: `0,5` is no value for rate"),
        ("host a s speed=1", "net:2: `speed=1` has no place here"),
        ("link s s", "has no host"),
    ] {
        let error = read_topology(&file(&format!("switch s ports=2\n{lines}")), 1).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
