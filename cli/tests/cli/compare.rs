//! `crosslane compare`, and through it the care of output folders.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::{Desk, has};

const SWEEP: &str = "compare --model slots --arbiter islip:4,fifo --traffic uniform,log-diagonal \
                     --load 0.3..0.9:0.3 --cycles 20000";
const QUICK: &str = "compare --cycles 1000 -o out";

#[test]
fn table_csv_and_json_hold_every_point() {
    let desk = Desk::new();
    let table = desk.text(&format!("{SWEEP} -o out"));
    assert_eq!(table.lines().filter(|line| line.contains("fifo")).count(), 6);

    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    assert_eq!(results["format"], 1);
    assert_eq!(results["scenario"]["traffic"]["load"], json!([0.3, 0.6, 0.9]));
    let points = results["points"].as_array().unwrap();

    let mut csv = csv::Reader::from_path(desk.path("out/results.csv")).unwrap();
    let rows: Vec<HashMap<String, String>> = csv.deserialize().map(Result::unwrap).collect();
    assert_eq!((rows.len(), points.len()), (12, 12));
    for (row, point) in rows.iter().zip(points) {
        assert_eq!(row["switch.arbiter"], point["scenario"]["switch"]["arbiter"]);
        assert_eq!(row["delivered"], point["delivered"].to_string());
        assert_eq!(row["latency_mean"].is_empty(), row["status"] == "saturated");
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
    let first = desk.json(&format!("{QUICK} --mtu 256,512 --packet 64,64..256"));
    desk.write("again.toml", toml::to_string(&first["scenario"]).unwrap());
    assert_eq!(desk.json("compare again.toml -o out"), first);
}

#[test]
fn the_report_has_two_plots_a_pattern_and_needs_no_network() {
    let desk = Desk::new();
    desk.text(&format!("{SWEEP} -o out"));
    let report = desk.read("out/report.html");
    assert_eq!(report.matches("<svg").count(), 4);
    has(&report, &["Traffic: log-diagonal", "arbiter islip:4", "Latency against load"]);
    assert!(!["src=", "href=", "url("].iter().any(|link| report.contains(link)));
}

#[test]
fn saturated_points_are_not_drawn_as_steady_ones() {
    let desk = Desk::new();
    desk.text("compare --model slots --arbiter fifo --load 0.3,0.8,0.9 -o out");
    // One steady point, in each of two plots.
    assert_eq!(desk.read("out/report.html").matches("<circle").count(), 2);
}

#[test]
fn sweeps_with_little_to_plot_still_get_a_report() {
    let desk = Desk::new();
    let flows = "--traffic flows --set 'traffic.flows=1>2'";
    for sweep in ["", "--load 0", "--load 0,1e-9", "--load 0.9,1 --traffic incast", flows] {
        desk.text(&format!("{QUICK} {sweep}"));
        let report = desk.read("out/report.html");
        assert_eq!(report.matches("<svg").count(), 2, "{sweep}");
        assert!(!report.contains("NaN") && !report.contains("1>2"), "{sweep}");
    }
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
    let expected = [".crosslane-manifest", "report.html", "results.csv", "results.json"];
    assert_eq!(desk.list("out"), expected);
}
