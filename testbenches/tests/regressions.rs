//! Each scenario in `regressions/`, under Verilator. A test also checks that its scenario reaches
//! what it is there for.

use std::fs;
use std::path::Path;

use crosslane_spec::counters::Fault;
use crosslane_spec::scenario::Scenario;
use crosslane_testbenches::{Against, Coverage, Options, cosim};

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/regressions"))
}

fn run(file: &str) -> Coverage {
    let scenario = Scenario::from_toml(&fs::read_to_string(folder().join(file)).unwrap()).unwrap();
    let cache = env!("CARGO_TARGET_TMPDIR").into();
    let options = Options { against: vec![Against::Verilator], cache, ..Options::default() };
    let outcome = cosim(&scenario, &options, &mut |_| {}).unwrap_or_else(|error| panic!("{error}"));
    if let Some(failure) = outcome.failure {
        panic!("{failure}\nrepeat: crosslane cosim testbenches/regressions/{file}");
    }
    outcome.coverage
}

macro_rules! regressions {
    ($($test:ident: $file:literal, |$covered:ident| $reached:expr;)*) => {
        $(
            #[test]
            fn $test() {
                let $covered = run($file);
                assert!($reached, "{:?}", $covered);
            }
        )*

        #[test]
        fn every_scenario_is_run() {
            for entry in fs::read_dir(folder()).unwrap() {
                let name = entry.unwrap().file_name();
                assert!([$($file),*].iter().any(|file| name == *file), "{name:?} has no test");
            }
        }
    };
}

regressions! {
    default: "default.toml", |covered| !covered.faults[..=Fault::LinkDown as usize].contains(&0) && covered.resets == 2;
    full: "full.toml", |covered| !covered.faults.contains(&0) && covered.urgent > 100 && covered.copies > 500;
    smallest: "smallest.toml", |covered| covered.dropped > 500 && covered.resets == 20;
    odd_sizes: "odd-sizes.toml", |covered| covered.accesses > 1000 && covered.marked > 0;
    widest: "widest.toml", |covered| covered.ended_bad > 100 && covered.marked > 0;
    most_ports: "most-ports.toml", |covered| covered.dropped > 0 && covered.ended_bad > 0;
    fifo: "fifo.toml", |covered| covered.ended_bad > 0 && covered.marked > 0;
    credit_wrap: "credit-wrap.toml", |covered| covered.credit_wraps > 50 && covered.marked > 100;
    starvation: "starvation.toml", |covered| covered.forced > 10 && covered.marked > 100;
    starved_lane: "starved-lane.toml", |covered| covered.forced > 0 && covered.marked > 100;
    marking: "marking.toml", |covered| covered.marked > 500;
    triggers: "triggers.toml", |covered| covered.marked > 500 && covered.copies > 100;
}
