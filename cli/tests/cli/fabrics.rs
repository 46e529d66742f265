//! `sim` and `compare` on fabrics: threads, deadlocks, a followed packet, and captures.

use crosslane_spec::SwitchConfig;
use crosslane_spec::timing::Timing;
use itertools::Itertools;
use serde_json::Value;

use crate::{Desk, has, stdout};

/// Shortest paths round a ring close a credit loop, which a full load soon fills.
pub const JAMMED_RING: &str = "--topology ring:8 --routing minhop --lanes 1 --load 1";

impl Desk {
    /// What a command prints that finds its fabric faulty.
    pub fn faulty(&self, arguments: &str) -> String {
        stdout(&self.command(arguments).assert().code(1).stderr(""))
    }

    fn faulty_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.faulty(&format!("{arguments} --json"))).unwrap()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// Whether a line of `table` holds these words, one after another.
fn has_row(table: &str, cells: &[&Value]) -> bool {
    let word = |cell: &&Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
    let row = cells.iter().map(word).join(" ");
    table.lines().any(|line| line.split_whitespace().join(" ").contains(&row))
}

#[test]
fn neither_threads_nor_watching_changes_a_result() {
    let desk = Desk::new();
    let sim = "sim --topology tree:8,3 --warmup 500 --cycles 1500";
    let alone = desk.json(&format!("{sim} --threads 1"));
    assert!(number(&alone["delivered"]) > 10_000);
    assert_eq!(desk.json(&format!("{sim} --threads 2")), alone);
    let mut watched = desk.json(&format!("{sim} --threads 2 --report a.html --follow 9:4"));
    for field in ["report", "followed"] {
        watched.as_object_mut().unwrap().shift_remove(field).unwrap();
    }
    assert_eq!(watched, alone);
    has(&desk.text(sim), &["512 hosts, 192 switches, 1024 links", "dmodk"]);
}

#[test]
fn a_deadlock_is_shown_as_its_cycle_of_waiting_lanes() {
    let (desk, sim) = (Desk::new(), format!("sim {JAMMED_RING}"));
    let (run, table) = (desk.faulty_json(&sim), desk.faulty(&sim));
    assert!(run["status"] == "deadlock" && run["latency"].is_null());
    let lanes = list(&run["deadlock"]["lanes"]);
    assert_eq!(lanes.iter().map(|lane| &lane["switch"]).unique().count(), 8);
    for (lane, next) in lanes.iter().circular_tuple_windows() {
        assert_eq!(lane["to"], next["switch"]);
        let cells = ["switch", "port", "lane", "to"].map(|field| &lane[field]);
        assert!(has_row(&table, &cells), "{lane} in:\n{table}");
    }
    let routed_well = desk.json("sim --topology ring:8 --load 1 --cycles 20000");
    assert!(routed_well["status"] == "saturated" && routed_well["deadlock"].is_null());
}

#[test]
fn a_followed_packet_crosses_each_link_in_its_delay() {
    let desk = Desk::new();
    let sim = "sim --topology mesh:4x4 --traffic flows --set 'traffic.flows=1>16' --load 0.01 \
               --link-delay 7 --cycles 20000 --follow";
    let run = desk.json(&format!("{sim} 1:2"));
    let (followed, hops) = (&run["followed"], list(&run["followed"]["hops"]));
    assert_eq!((hops.len(), &followed["destination"]), (7, &"host16".into()));
    for (hop, next) in hops.iter().tuple_windows() {
        assert_eq!(number(&next["in"]["cycle"]), number(&hop["out"]["cycle"]) + 7);
        assert_eq!(next["in"]["lane"], hop["out"]["lane"]);
    }
    let table = desk.text(&format!("{sim} host1:2"));
    for hop in hops {
        let cells = [&hop["switch"], &hop["in"]["port"], &hop["in"]["lane"], &hop["in"]["cycle"]];
        assert!(has_row(&table, &cells), "{hop} in:\n{table}");
    }
    let round = Timing::of(&SwitchConfig { ports: 5, ..SwitchConfig::default() }).round;
    assert!(hops.iter().all(|hop| number(&hop["waited"]) < round));
    let first = desk.json(&format!("{sim} 1"));
    assert!(number(&first["followed"]["created"]) < number(&followed["created"]));
    has(&desk.text(&format!("{sim} 2")), &["packet 1 of host2 was not sent"]);
}

#[test]
fn what_cannot_be_followed_or_drawn_is_refused() {
    let desk = Desk::new();
    for (flags, phrases) in [
        ("--follow 9", ["no host `9`", "1 to 8"]),
        ("--follow node", ["no host `node`", "`host1`"]),
        ("--follow 1:0", ["--follow", "N from 1"]),
        ("--follow 1 --model slots", ["--follow", "--model switch"]),
        ("--report a.html --model slots", ["--report", "--model switch"]),
        ("--report a.html --pcap ./a.html", ["--report", "same file"]),
        ("--report missing/a.html", ["--report", "cannot write"]),
        ("--report a.html --topology ring:4 --routing dmodk", ["fabric.routing", "dmodk"]),
    ] {
        desk.refuses(&format!("sim {flags}"), &phrases);
    }
    assert!(desk.list("").is_empty());
}

#[test]
fn a_capture_of_a_fabric_holds_what_its_hosts_received() {
    let run = Desk::new().json("sim --topology tree:2,3 --warmup 0 --cycles 3000 --pcap a.pcap");
    assert!(number(&run["delivered"]) > 100);
    assert_eq!(run["capture"]["packets"], run["delivered"]);
}

#[test]
fn each_point_of_a_sweep_over_fabrics_is_what_sim_gives() {
    let (desk, short) = (Desk::new(), "--warmup 500 --cycles 2000");
    let lists = "--topology tree:2,3,random:6,2,3,switch --routing updown,layered";
    let sweep = desk.json(&format!("compare -o out {lists} {short}"));
    assert_eq!(list(&sweep["points"]).len(), 6);
    for point in list(&sweep["points"]) {
        let setting = |key: &str| point["scenario"]["fabric"][key].as_str().unwrap();
        let (topology, routing) = (setting("topology"), setting("routing"));
        let run = desk.json(&format!("sim --topology {topology} --routing {routing} {short}"));
        for field in ["accepted", "latency", "word_hops", "scenario"] {
            assert_eq!(point[field], run[field], "{field} of {topology}, {routing}");
        }
    }
    has(&desk.read("out/results.csv"), &["\n\"random:6,2,3\",layered,"]);
    has(&desk.read("out/plots/throughput.svg"), &["updown, tree:2,3"]);
}

#[test]
fn a_sweep_shows_its_deadlocks_as_such() {
    let desk = Desk::new();
    let compare = format!("compare -o out {JAMMED_RING} --routing minhop,updown --load 0.05,1");
    let sweep = desk.faulty_json(&format!("{compare} --seeds 2"));
    let statuses = list(&sweep["points"])
        .iter()
        .map(|point| &point["status"])
        .sorted_by_key(ToString::to_string);
    assert_eq!(statuses.collect_vec(), ["deadlock", "saturated", "steady", "steady"]);
    let [jammed, sound] = list(&sweep["capacity"]) else { panic!("there are two routings") };
    assert!(jammed["overload_throughput"].is_null() && sound["overload_throughput"].is_f64());
    assert!(list(&jammed["deadlock"]["lanes"]).len() == 8 && sound["deadlock"].is_null());
    assert_eq!((list(&sweep["deadlocks"]).len(), list(&sweep["failures"]).len()), (2, 0));
    for plot in ["throughput", "latency-uniform", "accepted-uniform"] {
        has(&desk.read(&format!("out/plots/{plot}.svg")), &["deadlock"]);
    }
    has(&desk.read("out/results.csv"), &[",deadlock_cycle,"]);
    has(&desk.faulty(&compare), &["deadlock: capacity, routing minhop: in cycle", "reused 4 of 4"]);
}

#[test]
fn a_fabric_that_cannot_be_routed_or_held_stops_a_sweep_before_it_starts() {
    let desk = Desk::new();
    let unroutable = "compare -o out --topology tree:2,2,ring:4 --routing dmodk";
    desk.refuses(unroutable, &["topology ring:4, routing dmodk"]);
    let large = "compare -o out --topology ring:4,tree:8,3 --memory 50MB";
    desk.refuses(large, &["a run on tree:8,3 may need", "a smaller fabric"]);
}

#[test]
fn a_sweep_over_a_file_follows_its_edits_and_knows_its_hosts() {
    let (desk, compare) = (Desk::new(), "compare -o out --topology a.topo,ring:3 --warmup 0");
    let wiring = "switch left right\nhost a left\nhost b right\nlink left right";
    desk.write("a.topo", wiring);
    desk.text(compare);
    desk.write("a.topo", format!("{wiring} rate=0.25"));
    let sweep = desk.json(compare);
    assert!(sweep["reused"] == 1 && sweep["points"][0]["status"] == "saturated");
    let to_a_third = format!("{compare} --traffic flows --set 'traffic.flows=1>3'");
    desk.refuses(&to_a_third, &["topology a.topo", "traffic.flows"]);
}

#[test]
fn a_sweep_of_collectives_plots_their_completion() {
    let desk = Desk::new();
    desk.text(
        "compare -o out --topology ring:4,tree:2,2 --traffic all-to-all --size 4KiB,8KiB,16KiB",
    );
    let plot = desk.read("out/plots/completion-all-to-all.svg");
    has(&plot, &["completion time (cycles)", "size (bytes)", "tree:2,2"]);
    assert!(!plot.contains("hollow"));
}
