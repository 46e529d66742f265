//! `crosslane study`, cut down to a few short runs.

use crate::{Desk, has};

const STUDY: &str = "study virtual-networks -o out";
const SHORT: &str = "--topology random:16,4,4 --seeds 2 --cycles 10000 --warmup 5000";

#[test]
fn more_trees_carry_more_and_the_files_repeat_it() {
    let desk = Desk::new();
    let study = desk.json(&format!("{STUDY} {SHORT}"));
    let variants = &study["variants"];
    assert_eq!(variants.as_object().unwrap().len(), 5);
    let [one, two] =
        ["updown", "updown:2"].map(|it| &variants[format!("two-lanes random:16,4,4 {it}")]);
    assert_eq!((one["gain"].as_f64(), two["paper_gain"][1].as_f64()), (Some(1.0), Some(2.18)));
    assert!(two["gain"].as_f64() > Some(1.1), "{two}");
    assert!(two["mean_hops"].as_f64() < one["mean_hops"].as_f64());
    has(&desk.read("out/study.svg"), &["paper, 2 lanes", "updown:3 over one tree, 3 lanes"]);

    let alone = desk.json("compare out/two-lanes.toml --sustained -o out/two-lanes");
    assert_eq!(alone["jobs"]["reused"], alone["jobs"]["total"]);
    assert_eq!(alone["capacity"][1]["sustained_load"], two["sustained_load"]);

    // An edited file is never replaced unasked, and can be run where it is.
    let edited = desk.read("out/two-lanes.toml").replace("\"updown:2\"", "\"dor\"");
    desk.write("out/two-lanes.toml", &edited);
    desk.refuses(&format!("{STUDY} {SHORT}"), &["two-lanes.toml has been edited", "--force"]);
    desk.refuses(&format!("{STUDY} --from out"), &["`dor` needs a generated mesh"]);
    desk.write("out/two-lanes.toml", edited.replace("\"dor\"", "\"layered\""));
    has(&desk.text(&format!("{STUDY} --from out")), &["layered", "updown:3", "over-one-lane"]);
}

#[test]
fn bad_input_is_refused_before_any_run() {
    let desk = Desk::new();
    desk.refuses("study virtual-network", &["virtual-networks"]);
    desk.refuses(&format!("{STUDY} --from mine"), &["--from: cannot read mine/one-lane.toml"]);
    desk.refuses(&format!("{STUDY} --lanes 2"), &["`updown:3` needs 3 lanes"]);
    assert!(!desk.path("out/one-lane/results.csv").exists());
}
