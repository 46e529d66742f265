//! The switch with each arbiter, under Verilator. iSLIP has the regressions to itself.

use crosslane_spec::scenario::Scenario;
use crosslane_testbenches::{Against, Options, cosim};

/// The run outlasts the wrap of the ages' clock, and many of cuckoo's epochs.
fn check(arbiter: &str) {
    let scenario = Scenario::from_toml(&format!(
        "switch = {{ ports = 5, lanes = 2, mtu = 256, lids = 9, arbiter = '{arbiter}' }}
        congestion.marking = 'none'
        traffic = {{ load = 1.0, packet = '24..200' }}
        run = {{ cycles = 70_000, warmup = 0 }}
        cosim.resets = 0"
    ));
    let cache = env!("CARGO_TARGET_TMPDIR").into();
    let options = Options { against: vec![Against::Verilator], cache, ..Options::default() };
    let outcome = cosim(&scenario.unwrap(), &options, &mut |_| {}).unwrap();
    if let Some(failure) = outcome.failure {
        panic!("{failure}");
    }
    assert!(outcome.packets > 5_000, "{} packets", outcome.packets);
}

macro_rules! arbiters {
    ($($test:ident: $arbiter:literal,)*) => {$(
        #[test]
        fn $test() {
            check($arbiter);
        }
    )*};
}

arbiters! {
    pim: "pim:2",
    rrm: "rrm:2",
    drrm: "drrm:1",
    input_first: "input-first:2",
    wavefront: "wavefront",
    ilqf: "ilqf:2",
    iocf: "iocf:1",
    cuckoo: "cuckoo",
}
