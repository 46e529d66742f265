//! `crosslane check`, on what InfiniBand's own tools wrote.

use std::fs;
use std::path::Path;

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::{Desk, has, repository, stdout};

const MINHOP: &str = "--topology minhop/ibnetdiscover.txt --tables minhop/opensm-lfts.dump";
const DFSSSP: &str = "--topology dfsssp/ibnetdiscover.txt --tables dfsssp";

/// A desk with the folders `minhop` and `dfsssp`.
fn rings() -> Desk {
    let desk = Desk::new();
    for ring in ["minhop", "dfsssp"] {
        fs::create_dir(desk.path(ring)).unwrap();
        for file in fs::read_dir(repository("cli/tests/fabrics").join(ring)).unwrap().flatten() {
            fs::copy(file.path(), desk.path(ring).join(file.file_name())).unwrap();
        }
    }
    desk
}

impl Desk {
    /// What a check finds. Its exit status must go with that.
    pub fn check(&self, arguments: &str) -> Value {
        let outcome = self.command(&format!("check {arguments} --json")).assert().stderr("");
        let found: Value = serde_json::from_str(&stdout(&outcome)).unwrap();
        outcome.code(i32::from(found["unreachable"] != 0 || !found["credit_loop"].is_null()));
        found
    }

    /// Replaces the first `old` in a file.
    fn edit(&self, name: &str, old: &str, new: &str) {
        has(&self.read(name), &[old]);
        self.write(name, self.read(name).replacen(old, new, 1));
    }
}

/// The fields that do not depend on which files were read.
pub fn verdict(mut found: Value) -> Value {
    let fields = found.as_object_mut().unwrap();
    fields.retain(|key, _| !["assumed", "warnings", "scenario", "files"].contains(&key.as_str()));
    found
}

fn warnings(found: &Value) -> String {
    found["warnings"].as_array().unwrap().iter().flat_map(Value::as_str).join("\n")
}

#[test]
fn every_form_of_topology_and_table_shows_the_same_loop() {
    let desk = rings();
    let expected = desk.check(MINHOP);
    assert_eq!(expected["hop_histogram"], json!({ "3": 10, "4": 10 }));
    assert_eq!([&expected["link_load"]["min"], &expected["link_load"]["max"]], [3.0, 3.0]);
    let lanes = expected["credit_loop"].as_array().unwrap();
    assert!(
        lanes.len() == 5
            && lanes.iter().circular_tuple_windows().all(|(one, next)| one["to"] == next["switch"])
    );

    let topologies = ["", "-f", "-g", "-p"].map(|form| format!("ibnetdiscover{form}.txt"));
    let tables = ["dump_fts.txt", "dump_fts-a.txt", "dump_fts-n.txt", ""];
    let forms = iproduct!(topologies.iter().map(String::as_str), tables);
    for (topology, tables) in forms.chain([("ibsim.net", "dump_fts.txt")]) {
        let found = desk.check(&format!("--topology minhop/{topology} --tables minhop/{tables}"));
        assert!(warnings(&found).is_empty() || topology == "ibsim.net", "{found}");
        assert_eq!(verdict(found), verdict(expected.clone()), "{topology} {tables}");
    }
}

#[test]
fn the_text_says_what_was_assumed_and_names_each_hop() {
    let desk = rings();
    let text = stdout(&desk.command(&format!("check {MINHOP}")).assert().code(1));
    has(
        &text,
        &[
            "read from minhop/opensm-lfts.dump",
            "assumed SL 0",
            "sw00 port 3 lane 0 -> sw04",
            "--path-sl",
        ],
    );
    has(
        &desk.text("check --topology minhop/ibnetdiscover.txt"),
        &["assumed the default routing here, updown"],
    );
}

#[test]
fn levels_and_lanes_decide_whether_dfsssp_has_a_loop() {
    let desk = rings();
    let has_loop = |more: &str| !desk.check(&format!("{DFSSSP} {more}"))["credit_loop"].is_null();
    assert!(has_loop("") && has_loop("--sl2vl dfsssp"));
    for paths in ["path-sl.txt", "saquery-paths.txt", ""] {
        assert!(!has_loop(&format!("--path-sl dfsssp/{paths}")));
        assert!(!has_loop(&format!("--path-sl dfsssp/{paths} --sl2vl dfsssp")));
    }

    let too_few = desk.check(&format!("{DFSSSP} --path-sl dfsssp --lanes 1"));
    assert!(warnings(&too_few).contains("take 8 lanes"));

    desk.write("coloured", desk.read("dfsssp/path-sl.txt").replace("0x", "\x1b[1;31m0x\x1b[m"));
    let by_ports =
        desk.check("--topology minhop/ibnetdiscover-p.txt --tables dfsssp --path-sl coloured");
    assert_eq!((&by_ports["credit_loop"], warnings(&by_ports)), (&Value::Null, String::new()));

    let turns = || iproduct!(1..=3, 1..=3);
    let queried = [1, 3, 4, 6, 7].map(|lid| {
        let row = |(input, output)| {
            format!("ports: in {input:2}, out {output:2}: |{}\n", " 1|".repeat(16))
        };
        format!("# SL2VL table: Lid {lid}\n{}", turns().map(row).join(""))
    });
    let packed = iproduct!(0..5, turns()).map(|(switch, (input, output))| {
        format!("0x20000{switch} {input} {output}{}\n", " 0x11".repeat(8))
    });
    for one_lane in [queried.concat(), packed.collect()] {
        desk.write("lanes", one_lane);
        let found = desk.check(&format!("{DFSSSP} --path-sl dfsssp --sl2vl lanes"));
        assert_eq!(
            (&found["credit_loop"][0]["lane"], warnings(&found)),
            (&json!(1), String::new())
        );
    }
}

#[test]
fn a_run_on_dumps_needs_their_lanes() {
    rings().refuses(&format!("sim {DFSSSP} --path-sl dfsssp"), &["--lanes 8"]);
}

#[test]
fn lost_pairs_are_counted_with_their_cause() {
    for (row, cause) in [
        ("#", "sw00 has no route to LID 5"),
        ("0x0005 007", "sw00 sends LID 5 to port 7, which has no link"),
        ("0x0005 001", "sw00 sends LID 5 to port 1, which leads to another host"),
        ("0x0005 003", "which leads back to it"),
    ] {
        let desk = rings();
        desk.edit("minhop/opensm-lfts.dump", "0x0005 002", row);
        let found = desk.check(MINHOP);
        assert_eq!(found["unreachable"], 2, "{row}");
        has(&found["faults"].to_string(), &["to node001", cause]);
    }
    assert_eq!(rings().check(&format!("{MINHOP} --failed sw00:2"))["unreachable"], 6);

    let desk = rings();
    desk.edit("dfsssp/opensm-sl2vl.dump", "0   0   : 0 ", "0   0   : 15");
    let found = desk.check(&format!("{DFSSSP} --sl2vl dfsssp"));
    assert_eq!(found["unreachable"], 4);
    has(&found["faults"].to_string(), &["node000 to", "its own table drops SL 0"]);
}

#[test]
fn gaps_in_the_dumps_are_warned_of() {
    let desk = rings();
    let one_table =
        desk.check("--topology minhop/ibnetdiscover.txt --tables minhop/ibroute-lid1.txt");
    has(&warnings(&one_table), &["no table in the dumps", "sw01, and 3 more"]);

    desk.edit("dfsssp/path-sl.txt", "0x0000000000100006 8 2\n", "$ cat paths\n");
    let found = desk.check(&format!("{DFSSSP} --path-sl dfsssp/path-sl.txt"));
    has(
        &warnings(&found),
        &["assumed to use SL 0: node003 to node002", "`$ cat paths` at dfsssp/path-sl.txt:1"],
    );

    desk.write("cut", desk.read("minhop/dump_fts.txt").replace("-0xa]", "-0x40]"));
    has(&warnings(&desk.check("--topology minhop/ibnetdiscover.txt --tables cut")), &["top LID"]);
}

#[test]
fn a_form_without_lmcs_takes_them_from_the_tables() {
    let desk = Desk::new();
    desk.write(
        "ports",
        "\
        SW 1 1 0x0000000000000010 4x QDR - CA 2 1 0x0000000000000021 ( 's' - 'a' )\n\
        SW 1 2 0x0000000000000010 4x QDR - CA 4 1 0x0000000000000031 ( 's' - 'b' )\n",
    );
    let rows = [(2, 1, 0x21), (3, 1, 0x21), (4, 2, 0x31), (5, 1, 0x31)]
        .map(|(lid, port, guid)| format!("{lid:#06x} {port:03} : (portguid {guid:#018x})\n"));
    desk.write(
        "table",
        format!("Unicast lids [0x0-0x5] of switch Lid 1 guid 0x10 (s):\n{}", rows.concat()),
    );
    let found = desk.check("--topology ports --tables table");
    assert_eq!(found["unreachable"], 1);
    has(&found["faults"].to_string(), &["a to b: s sends LID 5 to port 1"]);
}

#[test]
fn a_damaged_line_is_refused_with_its_place() {
    let paths = format!("{DFSSSP} --path-sl dfsssp --sl2vl dfsssp");
    let ports = "--topology minhop/ibnetdiscover-p.txt";
    for (arguments, place, old, new) in [
        (MINHOP, "minhop/ibnetdiscover.txt:12", "0002\"[3]", "0002\"["),
        (MINHOP, "minhop/ibnetdiscover.txt:12", "[2]\t\"S", "2]\t\"S"),
        (MINHOP, "minhop/ibnetdiscover.txt:12", "0002\"[3]", "0002\"[9]"),
        (MINHOP, "minhop/ibnetdiscover.txt:22", "0002\"[3]", "0002\"[4]"),
        (MINHOP, "minhop/ibnetdiscover.txt:11", "4xSDR", "4xSD"),
        (MINHOP, "minhop/ibnetdiscover.txt:10", "Switch\t8", "Swtch\t8"),
        (ports, "minhop/ibnetdiscover-p.txt:1", " - SW     6  1", " - SW     6"),
        (ports, "minhop/ibnetdiscover-p.txt:1", "CA     9", "A     9"),
        (MINHOP, "minhop/opensm-lfts.dump:3", "0x0002 001", "0x0002 0x1"),
        (MINHOP, "minhop/opensm-lfts.dump:3", "0x0002 001", "x0002 001"),
        (MINHOP, "minhop/opensm-lfts.dump:13", "Lid 3 guid 0x", "Lid 3 guid "),
        (&paths, "dfsssp/path-sl.txt:1", " 8 2", " 8 16"),
        (&paths, "dfsssp/saquery-paths.txt:12", "...0x2\n", "...two\n"),
        (&paths, "dfsssp/opensm-sl2vl.dump:4", "6  7 \n", "6 \n"),
    ] {
        let desk = rings();
        desk.edit(place.split(':').next().unwrap(), old, new);
        desk.refuses(&format!("check {arguments}"), &[&format!("{place}: ")]);
    }
}

#[test]
fn dumps_of_something_else_are_refused() {
    let desk = rings();
    desk.refuses(&format!("check {MINHOP} --path-sl minhop"), &["fabric.path_sl", "saquery"]);
    desk.refuses(
        &format!("check {MINHOP} --sl2vl minhop/ibsim.net"),
        &["fabric.sl2vl", "no SL-to-lane table"],
    );
    desk.refuses("check --topology ring:5 --tables minhop/ibsim.net", &["no forwarding table"]);
    desk.edit("minhop/opensm-lfts.dump", "0x0005 002", "0x0005 003");
    desk.refuses(&format!("check {MINHOP} minhop/dump_fts.txt"), &["sw00", "differ for LID 5"]);
}

/// `expected.tsv` has other checkers' verdicts on the folders beside it.
#[test]
#[ignore = "needs a folder of dumps: make test-fabrics FABRICS=path"]
fn verdicts_agree_with_other_checkers() {
    let root = std::env::var("FABRICS").expect("FABRICS names a folder");
    let table = fs::read_to_string(Path::new(&root).join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let (name, expected) = row.split_once('\t').unwrap();
        let folder = Path::new(&root).join(name);
        let at = |file: &str| shell_words::quote(folder.join(file).to_str().unwrap()).into_owned();
        let topology = ["ibnetdiscover.txt", "ibnetdiscover-p.txt"]
            .into_iter()
            .find(|file| folder.join(file).exists());
        let tables = format!("--topology {} --tables {}", at(topology.unwrap()), at(""));
        let one_lane = Desk::new().check(&tables);
        let found = match folder.join("path-sl.txt").exists() {
            true => Desk::new().check(&format!("{tables} --path-sl {0} --sl2vl {0}", at(""))),
            false => one_lane.clone(),
        };
        let has_loop = |found: &Value| if found["credit_loop"].is_null() { "no" } else { "yes" };
        let hops = found["hop_histogram"].as_object().unwrap().iter();
        let summary = format!(
            "{}\t{}\t{}\t{}\t{}\t{:.6}\t{}",
            found["switches"],
            found["hosts"],
            has_loop(&found),
            has_loop(&one_lane),
            found["max_hops"],
            found["mean_hops"].as_f64().unwrap(),
            hops.map(|(hops, paths)| format!("{hops}:{paths}")).join(","),
        );
        assert_eq!((summary.as_str(), &found["unreachable"]), (expected, &json!(0)), "{name}");
    }
}
