//! `crosslane compare`, and through it the care of output folders.

use std::collections::HashMap;
use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use serde_json::{Value, json};

use crate::{Desk, has, stdout};

const SWEEP: &str = "compare --model slots --arbiter islip:4,fifo --traffic uniform,log-diagonal \
                     --load 0.3..0.9:0.3 --cycles 20000";
const QUICK: &str = "compare --cycles 1000 -o out";

fn rows(desk: &Desk, name: &str) -> Vec<HashMap<String, String>> {
    let mut csv = csv::Reader::from_path(desk.path(name)).unwrap();
    csv.deserialize().map(Result::unwrap).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn table_csv_and_json_hold_every_point() {
    let desk = Desk::new();
    let text = desk.text(&format!("{SWEEP} -o out"));
    let table = text.split("\n\n").next().unwrap();
    assert_eq!(table.lines().filter(|line| line.contains("fifo")).count(), 6);

    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    assert_eq!(results["format"], 1);
    assert_eq!(results["scenario"]["traffic"]["load"], json!([0.3, 0.6, 0.9]));
    let points = results["points"].as_array().unwrap();

    let rows = rows(&desk, "out/results.csv");
    assert_eq!((rows.len(), points.len()), (12, 12));
    for (row, point) in rows.iter().zip(points) {
        assert_eq!(row["switch.arbiter"], point["scenario"]["switch"]["arbiter"]);
        assert_eq!(row["delivered"], point["delivered"].to_string());
        assert_eq!(row["latency_mean"].is_empty(), row["status"] == "saturated");
        assert_eq!(row["accepted_ci95"], "");
    }
}

#[test]
fn a_point_is_what_sim_gives_and_the_csv_has_all_of_it() {
    let desk = Desk::new();
    let point = &desk.json("compare --lanes 1,2 -o out")["points"][1];
    let mut run = desk.json("sim --lanes 2");
    run.as_object_mut().unwrap().remove("version");
    assert_eq!(*point, run);

    run.as_object_mut().unwrap().remove("scenario");
    let fields: Vec<_> = run.as_object().unwrap().keys().map(String::as_str).collect();
    has(desk.read("out/results.csv").lines().next().unwrap(), &fields);
}

#[test]
fn threads_change_nothing() {
    let desk = Desk::new();
    desk.text(&format!("{SWEEP} -o one --threads 1"));
    desk.text(&format!("{SWEEP} -o many --threads 5"));
    assert_eq!(desk.read("one/.crosslane-manifest"), desk.read("many/.crosslane-manifest"));
}

#[test]
fn the_scenario_of_a_sweep_repeats_it() {
    let desk = Desk::new();
    let first = desk.json(&format!("{QUICK} --mtu 256,512 --packet 64,64..256 --seeds 2"));
    desk.write("again.toml", toml::to_string(&first["scenario"]).unwrap());
    desk.text("compare again.toml -o again");
    assert_eq!(desk.read("again/.crosslane-manifest"), desk.read("out/.crosslane-manifest"));
}

#[test]
fn seeds_are_the_runs_of_sim_and_give_a_mean_with_its_interval() {
    let desk = Desk::new();
    let flags = "--model slots --cycles 5000";
    let results =
        desk.json(&format!("compare -o out {flags} --arbiter islip,pim --seed 7 --seeds 2"));
    let [islip, pim] = [0, 1].map(|point| &results["points"][point]);
    let runs = [7, 8].map(|seed| desk.json(&format!("sim {flags} --arbiter pim --seed {seed}")));
    for (index, run) in runs.iter().enumerate() {
        assert_eq!(pim["seeds"][index]["latency"], run["latency"]);
        assert_eq!(islip["seeds"][index]["injected"], run["injected"]);
    }
    let [a, b] = runs.each_ref().map(|run| number(&run["latency"]["mean"]));
    assert!((number(&pim["latency"]["mean"]) - a.midpoint(b)).abs() < 1e-9);
    assert!((number(&pim["latency"]["mean_ci95"]) / (a - b).abs() - 12.706 / 2.0).abs() < 1e-3);
    let interval: f64 = rows(&desk, "out/results.csv")[1]["latency_mean_ci95"].parse().unwrap();
    assert!((interval - number(&pim["latency"]["mean_ci95"])).abs() < 1e-9);
}

#[test]
fn lanes_are_pooled_one_by_one_and_have_columns_as_far_as_they_go() {
    let desk = Desk::new();
    let point = &desk.json("compare -o out --lanes 1,2 --seeds 2 --cycles 2e4")["points"][1];
    let [a, b] = [0, 1].map(|seed| number(&point["seeds"][seed]["lanes"][1]["accepted"]));
    let lane = &point["lanes"][1];
    assert!((number(&lane["accepted"]) - a.midpoint(b)).abs() < 1e-12);
    let rows = rows(&desk, "out/results.csv");
    assert_eq!(rows[0]["lanes_1_accepted"], "");
    assert_eq!(
        rows[1]["lanes_1_latency_p99_ci95"].parse(),
        Ok(number(&lane["latency"]["p99_ci95"]))
    );
}

#[test]
fn seeds_are_bounded_and_only_for_compare() {
    let desk = Desk::new();
    desk.refuses("compare -o out --seeds 0", &["run.seeds"]);
    desk.refuses("compare -o out --seeds 1000 --load 0..1:0.01", &["run.seeds", "100000"]);
    desk.refuses("compare -o out --seeds 2 --seed 9223372036854775807", &["run.seed"]);
    desk.refuses("sim --seeds 2", &["run.seeds", "crosslane compare"]);
}

#[test]
fn a_run_says_what_it_reused_and_its_files_do_not() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} --load 0.1,0.2 --seeds 2"));
    let sweep = "compare --cycles 1000 --load 0.1,0.2,0.3 --seeds 2";
    has(&desk.text(&format!("{sweep} -o out")), &["reused 2 of 3 points, 6 of 8 jobs"]);
    assert_eq!(desk.json(&format!("{sweep} -o out"))["reused"], 3);
    assert_eq!(desk.json(&format!("{sweep} -o fresh"))["reused"], 0);
    assert_eq!(desk.read("out/.crosslane-manifest"), desk.read("fresh/.crosslane-manifest"));
}

#[test]
fn capacity_is_measured_whatever_loads_are_swept() {
    let desk = Desk::new();
    let sweep = "compare -o out --model slots --arbiter fifo --traffic uniform,hotspot \
                 --load 0.1,0.2 --cycles 20000 --sustained";
    has(&desk.text(sweep), &["overload", "sustained"]);
    let rows = rows(&desk, "out/capacity.csv");
    let figure = |row: usize, name: &str| rows[row][name].parse::<f64>().unwrap();
    assert_eq!(rows.len(), 2);
    // Eight FIFO inputs carry 0.618. The hot output gets 8 × (0.25 + 0.75 / 8) times the load.
    assert!((figure(0, "overload_throughput") - 0.618).abs() < 0.01);
    assert!((figure(0, "sustained_load") - 0.618).abs() < 0.02);
    assert!((figure(1, "sustained_load") - 1.0 / 2.75).abs() < 0.03);
    has(&desk.read("out/plots/sustained.svg"), &[&format!("{:.3}", figure(0, "sustained_load"))]);
}

#[test]
fn synthesis_is_once_a_design_and_yardsticks_are_no_failures() {
    let desk = Desk::new();
    let sweep = "--model slots --ports 2 --lanes 1 --arbiter islip,output-queued \
                 --traffic uniform,diagonal --buffer 2048,4096 --seeds 2";
    let runs = desk.json(&format!("{QUICK} {sweep}"))["jobs"]["total"].as_u64().unwrap();
    let results = desk.json(&format!("{QUICK} {sweep} --synth"));
    assert_eq!(results["jobs"], json!({ "total": runs + 1, "reused": runs }));
    let (islip, ideal) = (&results["capacity"][0], &results["capacity"][1]);
    assert!((1.0..100.0).contains(&number(&islip["luts"])) && number(&islip["fmax_mhz"]) > 100.0);
    assert!(ideal["luts"].is_null() && ideal["no_hardware"].is_string());
    has(&desk.read("out/plots/luts-diagonal.svg"), &["arbiter alone", "islip:1", "no hardware"]);
    desk.refuses(&format!("{QUICK} --synth --ports 8,65"), &["--synth", "switch.ports"]);
}

#[test]
fn a_failure_is_recorded_everywhere_and_the_rest_go_on() {
    let desk = Desk::new();
    let yosys = "#!/bin/sh\n[ \"$1\" = -V ] && exit\necho 'ERROR: no <b>room</b>'\nexit 1\n";
    desk.write("yosys", yosys);
    fs::set_permissions(desk.path("yosys"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desk.path("").display(), env::var("PATH").unwrap());
    let mut command = desk.command(&format!("{QUICK} --model slots --arbiter islip,fifo --synth"));
    has(&stdout(&command.env("PATH", path).assert().code(1)), &["arbiter islip:1", "no <b>room"]);

    let rows = rows(&desk, "out/capacity.csv");
    assert!(rows[0]["error"].contains("no <b>room") && rows[1]["error"].is_empty());
    assert!(rows.iter().all(|row| !row["overload_throughput"].is_empty()));
    has(&desk.read("out/results.json"), &["no <b>room"]);
    has(&desk.read("out/report.html"), &["no &lt;b&gt;room", "synthesis failed: 1"]);
}

#[test]
fn one_bad_point_stops_the_sweep_before_it_starts() {
    let desk = Desk::new();
    desk.refuses("compare -o out --cycles 1e12 --ports 8,300", &["switch.ports", "300"]);
    assert!(desk.list("").is_empty());
}

#[test]
fn edited_and_foreign_files_are_replaced_only_by_force() {
    let desk = Desk::new();
    fs::create_dir(desk.path("out")).unwrap();
    desk.write("out/report.html", "mine");
    desk.refuses(QUICK, &["report.html", "not written by crosslane", "--force"]);
    assert_eq!(desk.list("out"), ["report.html"]);

    desk.text(&format!("{QUICK} --force"));
    desk.text(&format!("{QUICK} --seed 2"));
    let results = desk.read("out/results.json");
    desk.write("out/results.csv", "mine");
    desk.refuses(QUICK, &["results.csv", "edited", "--force"]);
    assert_eq!(desk.read("out/results.csv"), "mine");
    assert_eq!(desk.read("out/results.json"), results);
}

#[test]
fn written_files_have_the_usual_permissions_and_no_litter() {
    let desk = Desk::new();
    desk.text(QUICK);
    desk.write("plain", "");
    let permissions = |name| fs::metadata(desk.path(name)).unwrap().permissions();
    assert_eq!(permissions("out/results.csv"), permissions("plain"));
    let mut names = desk.list("out");
    names.retain(|name| ![".crosslane-manifest", ".crosslane-points"].contains(&name.as_str()));
    assert_eq!(names, ["capacity.csv", "plots", "report.html", "results.csv", "results.json"]);
}
