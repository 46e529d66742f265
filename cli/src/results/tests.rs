//! Failed runs and awkward names, from the findings to the files.

use std::sync::Arc;

use crosslane_spec::scenario::Settings;
use crosslane_spec::{ArbiterChoice, InputFile};

use super::*;
use crate::jobs::{Finding, Finished, Job};
use crate::report;

const AWKWARD: &str = "=<script>&\u{1}.v";

/// Two loads on two seeds, of which one run fails, under an arbiter with an awkward name.
fn results() -> Results {
    let mut settings = Settings::default();
    for (key, text) in [(LOAD, "0.1,0.2"), ("run.seeds", "2"), ("run.cycles", "5000")] {
        settings.set(key, text).unwrap();
    }
    let extras = Extras { sustained: false, synth: false };
    let mut sweep = settings.sweep().unwrap();
    let find = |job: &Job| match job {
        Job::Run(run) if (run.traffic.load, run.run.seed) == (0.2, 2) => Err(AWKWARD.into()),
        Job::Run(run) => Ok(Finding::Run(crosslane_sim::run(run).unwrap().into())),
        _ => unreachable!("there are no extras"),
    };
    let findings = Plan::new(sweep.clone(), extras).unwrap().jobs.iter().map(find).collect();
    for point in &mut sweep.points {
        let file = InputFile { path: AWKWARD.into(), bytes: Arc::default() };
        point.switch.arbiter = ArbiterChoice::Verilog(file);
    }
    Plan::new(sweep, extras).unwrap().gather(&Finished { findings, was_reused: vec![], reused: 0 })
}

#[test]
fn one_failed_seed_fails_its_point_and_no_other() {
    let results = results();
    let [sound, failed] = &results.points.rows[..] else { panic!("there are two points") };
    assert!(sound.estimate("accepted").is_some() && sound.text("error").is_none());
    assert!(failed.estimate("accepted").is_none() && failed.text("status") == Some("failed"));
    assert!(failed.figures["seeds"][0]["accepted"].is_f64());
    assert_eq!(results.failures(), [format!("point, load 0.2: seed 2: {AWKWARD}")]);
    assert!(results.points.csv().unwrap().contains(AWKWARD));
    assert!(results.points.summary().to_string().contains("failed"));
}

#[test]
fn names_and_messages_stay_text() {
    for (name, text) in report::files(&results()).unwrap() {
        assert!(text.contains("=&lt;script&gt;&amp;") && !text.contains("<script"), "{name}");
        assert!(name.ends_with(".html") || !text.contains('\u{1}'), "{name}");
    }
}
