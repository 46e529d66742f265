//! `crosslane route`: what it writes is read back alike by Crosslane and by OpenSM.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::{self, Child, Stdio};
use std::thread;
use std::time::Duration;

use assert_cmd::Command;
use itertools::Itertools;

use crate::check::verdict;
use crate::{Desk, has, repository, stdout};

const DUMPS: &str = "--topology out/ibnetdiscover.txt --tables out --path-sl out --sl2vl out";
/// The GUID is that of ibsim's first switch, so no other port will do.
const OPENSM_OPTIONS: &str = "--guid 0x200000 -F opensm.conf -f opensm.log -D 0x43 --once";

#[test]
fn the_dumps_are_checked_as_the_routing_itself_is() {
    let desk = Desk::new();
    fs::copy(repository("examples/two-racks.topo"), desk.path("racks")).unwrap();
    for fabric in [
        "switch",
        "racks",
        "clos:4/2,4 --set fabric.host_rate=0.5",
        "torus:4x5",
        "dragonfly:3,2,1",
        "random:10,2,3 --routing layered --failures 2",
        "random:10,2,3 --routing updown:3",
    ] {
        let written = desk.json(&format!("route -o out --topology {fabric}"));
        let read = desk.check(DUMPS);
        assert_eq!(verdict(read), verdict(written.clone()), "{fabric}");
        assert_eq!(verdict(desk.check("out/scenario.toml")), verdict(written), "{fabric}");
    }
}

#[test]
fn faulty_tables_are_written_but_fail() {
    let desk = Desk::new();
    desk.command("route -o out --topology ring:6 --routing minhop").assert().code(1);
    assert_eq!(desk.check(DUMPS)["credit_loop"].as_array().unwrap().len(), 6);
}

#[test]
fn tables_that_need_their_lanes_come_with_a_warning() {
    let desk = Desk::new();
    for (routing, needs_lanes) in [("dor", true), ("updown", false)] {
        let text = desk.text(&format!("route -o out --topology ring:6 --routing {routing}"));
        assert_eq!(text.contains("on one lane these tables have a credit loop"), needs_lanes);
        let alone = desk.check("--topology out/ibnetdiscover.txt --tables out");
        assert_eq!(alone["credit_loop"].is_array(), needs_lanes);
    }
}

#[test]
fn a_run_on_the_dumps_is_the_run_on_the_routing() {
    let desk = Desk::new();
    desk.text("route -o out --topology torus:3x4");
    let [computed, read] = ["--topology torus:3x4", DUMPS]
        .map(|fabric| desk.json(&format!("sim {fabric} --load 0.3 --cycles 5000")));
    assert!(computed["delivered"].as_u64() > Some(1000));
    assert_eq!(
        [&read["delivered"], &read["latency"]],
        [&computed["delivered"], &computed["latency"]]
    );
}

/// An ibsim on sockets of its own, which ends with the test.
struct Ibsim<'a> {
    desk: &'a Desk,
    process: Child,
    socket: String,
}

impl<'a> Ibsim<'a> {
    fn start(desk: &'a Desk, topology: &str) -> Self {
        let socket = format!("crosslane{}", desk.path("").file_name().unwrap().display());
        let log = File::create(desk.path("ibsim.log")).unwrap();
        let process = process::Command::new("stdbuf")
            .args(["-oL", "ibsim", "-s", "-n", topology])
            .current_dir(desk.path(""))
            .env("IBSIM_SOCKNAME", &socket)
            .stdin(Stdio::null())
            .stderr(log.try_clone().unwrap())
            .stdout(log)
            .spawn();
        let mut ibsim = Self { desk, process: process.unwrap(), socket };
        for _ in 0..1200 {
            if desk.read("ibsim.log").contains("simulator ready")
                || ibsim.process.try_wait().unwrap().is_some()
            {
                break;
            }
            thread::sleep(Duration::from_millis(50));
        }
        has(&desk.read("ibsim.log"), &["simulator ready"]);
        ibsim
    }

    /// A tool that sees this fabric in place of any real one, and keeps its files on the desk.
    fn tool(&self, line: &str) -> Command {
        let mut command = self.desk.program("ibsim-run");
        command.env_clear().env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        command.env("IBSIM_SOCKNAME", &self.socket);
        command.env("OSM_TMP_DIR", self.desk.path("")).env("OSM_CACHE_DIR", self.desk.path(""));
        command.args(line.split(' ')).timeout(Duration::from_secs(120));
        command
    }
}

impl Drop for Ibsim<'_> {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Each row's switch, LID and port.
fn rows(dump: &str) -> BTreeSet<(&str, &str, &str)> {
    let tables = dump.split("Unicast lids").skip(1);
    let rows = tables.flat_map(|table| {
        let guid = &table.split_once(" guid ").unwrap().1[..18];
        let rows = table.lines().filter(|line| line.starts_with("0x"));
        rows.map(move |row| (guid, &row[..6], &row[7..10]))
    });
    rows.collect()
}

#[test]
fn opensm_loads_the_tables_into_ibsims_switches() {
    for (fabric, lmc) in [("tree:3,3", 0), ("random:10,2,3 --routing updown:2", 1)] {
        let desk = Desk::new();
        let written = desk.json(&format!("route -o out --topology {fabric}"));
        let ibsim = Ibsim::start(&desk, "out/ibnetdiscover.txt");
        let read_back = |engine: &str| {
            desk.write("opensm.conf", "");
            let opensm = format!("opensm {OPENSM_OPTIONS} --lmc {lmc} -R {engine}");
            ibsim.tool(&opensm).assert().success();
            stdout(&ibsim.tool("dump_fts").assert().success())
        };
        let dump = desk.read("out/opensm-lfts.dump");
        let (own, loaded) =
            (read_back("minhop"), read_back("file,no_fallback -U out/opensm-lfts.dump"));
        assert_ne!(rows(&own), rows(&dump), "OpenSM's own tables must differ, to prove anything");
        assert_eq!(
            rows(&loaded).symmetric_difference(&rows(&dump)).collect_vec(),
            [] as [&_; 0],
            "{fabric}"
        );

        desk.write("loaded", loaded);
        desk.write("found", stdout(&ibsim.tool("ibnetdiscover").assert().success()));
        for tables in ["loaded", "opensm.fdbs"] {
            let found = desk
                .check(&format!("--topology found --tables {tables} --path-sl out --sl2vl out"));
            assert_eq!(verdict(found), verdict(written.clone()), "{fabric}, {tables}");
        }
    }
}
