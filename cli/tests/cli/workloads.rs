//! Timed flows, collectives and traces, from their flags to their tables.

use std::fs;

use crate::{Desk, has, repository};

#[test]
fn a_collective_runs_to_its_end_whatever_the_cycles() {
    let (desk, flags) = (Desk::new(), "sim --traffic ring-all-reduce --size 64KiB --cycles 10");
    let found = desk.json(flags);
    assert_eq!(found["status"], "complete");
    assert_eq!(found["completion"]["messages"], 8 * 14);
    let cycles = found["completion"]["cycles"].as_u64().unwrap();
    assert!((14 * 8 * 131..14 * 9 * 131).contains(&cycles), "{cycles}");
    has(&desk.text(flags), &["of 65536 bytes a host", &format!("{cycles} cycles"), "112 messages"]);
}

#[test]
fn the_victim_loses_half_of_its_rate_while_the_congestion_lasts() {
    let desk = Desk::new();
    fs::copy(repository("examples/victim.toml"), desk.path("victim.toml")).unwrap();
    let victim = &desk.json("sim victim.toml")["flows"][0]["timeline"]["accepted"];
    for (interval, share) in [(10, 0.5), (30, 0.25), (55, 0.5)] {
        assert!((victim[interval].as_f64().unwrap() - share).abs() < 0.04, "{victim}");
    }
    has(&desk.text("sim victim.toml"), &["every 1000 cycles", "▄▄▄▄", "▂▂▂▂"]);
}

#[test]
fn each_message_of_a_trace_gets_its_times_and_the_trace_is_never_replaced() {
    let desk = Desk::new();
    fs::copy(repository("examples/halo.csv"), desk.path("halo.csv")).unwrap();
    let found = desk.json("sim --trace halo.csv --topology mesh:2x2 --messages times.csv");
    let times = desk.read("times.csv");
    has(&times, &["\n3,1,2,16384,0,", "\n21,4,1,64,12500,"]);
    let ends = times.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap());
    assert_eq!(ends.max(), found["completion"]["cycles"].as_u64());
    desk.refuses("sim --trace halo.csv --messages halo.csv", &["halo.csv exists"]);
    desk.refuses("sim --messages times.csv", &["add --trace"]);
}

#[test]
fn a_sweep_gives_the_completion_of_each_point() {
    let desk = Desk::new();
    let table = desk.text("compare -o out --traffic all-to-all --size 8KiB,64KiB --seeds 2");
    has(&table, &["completion", "complete"]);
    has(&desk.read("out/results.csv"), &["completion_cycles,completion_cycles_ci95"]);
    has(&desk.read("out/report.html"), &["Completion time", "completion time (cycles)"]);
    desk.text("compare -o flows --schedule '1>2 stop=9000, 3>2 size=8KiB' --load 0.2,0.4");
    has(&desk.read("flows/results.csv"), &["flows_0_accepted", "flows_1_completion"]);
    desk.refuses("compare -o out --traffic all-to-all --sustained", &["no load to search for"]);
}

#[test]
fn a_workload_that_loses_packets_is_faulty() {
    let desk = Desk::new();
    let flows: String =
        (0..8).map(|i| format!("{}>{} stop=9000,", i + 1, (i + 3) % 8 + 1)).collect();
    let jammed = "--topology ring:8 --routing minhop --lanes 1 --packet 64..1024 --load 1";
    let flags = format!("--schedule '{flows}' {jammed} --set lanes.lifetime=0");
    for command in ["sim", "compare -o out"] {
        has(&desk.faulty(&format!("{command} {flags}")), &["incomplete"]);
    }
}

#[test]
fn a_bad_trace_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("t.csv", "time,src,dst,bytes\n0,1,2,64\n5,1,nobody,64\n");
    desk.refuses("sim --trace t.csv", &["t.csv, line 3", "no host `nobody`", "`host1`"]);
    desk.refuses("cosim --traffic all-to-all", &["add --topology"]);
}
