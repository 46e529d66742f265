//! Verilog that has been tampered with must fail the run, and must not take the process with it.

use std::fs;

use crosslane_spec::scenario::Scenario;
use crosslane_testbenches::{Against, Cause, Error, Options, Outcome, Progress, cosim};

fn run(
    edit: impl Fn(&str) -> String,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome, Error> {
    let scenario = "switch = { ports = 2, lanes = 1, mtu = 256, lids = 4 }\nrun.cycles = 5000";
    let scenario = Scenario::from_toml(scenario).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, edit(&crosslane_gen::verilog(&scenario).unwrap())).unwrap();
    let options = Options {
        against: vec![Against::Verilator],
        rtl: Some(file.path().into()),
        cache: env!("CARGO_TARGET_TMPDIR").into(),
        ..Options::default()
    };
    cosim(&scenario, &options, progress)
}

/// What goes wrong when the top module does `action` as its first packet leaves.
fn on_first_packet(action: &str) -> Cause {
    let extra =
        format!("always @(posedge clock) if (ready && |tx_valid && !reset) {action}\nendmodule");
    run(|verilog| verilog.replacen("endmodule", &extra, 1), &mut |_| {})
        .unwrap()
        .failure
        .unwrap()
        .cause
}

#[test]
fn a_fault_deep_inside_shows_at_the_pins() {
    let damage = |verilog: &str| {
        assert!(verilog.contains("front + 4'd1"));
        verilog.replace("front + 4'd1", "front + 4'd2")
    };
    let failure = run(damage, &mut |_| {}).unwrap().failure.unwrap();
    assert!(matches!(failure.cause, Cause::Pin { pin: "tx_data", .. }), "{failure}");
    assert!(failure.waveform.contains(&format!("#{}\n", failure.cycle * 10)));

    // The build is cached, so the same run needs no other.
    let again = run(damage, &mut |progress| assert_ne!(progress, Progress::Building));
    assert_eq!(again.unwrap().failure, Some(failure));
}

#[test]
fn verilog_that_finishes_fails() {
    let cause = on_first_packet("$finish;");
    assert!(cause.to_string().contains("stopped: $finish at crosslane_switch.v"), "{cause}");
}

#[test]
fn verilog_that_hangs_fails() {
    let cause = on_first_packet("while (ready) $fflush;");
    assert_eq!(cause, Cause::Hung { against: Against::Verilator });
}

#[test]
fn verilog_that_does_not_build_says_why() {
    let error = run(|verilog| verilog.replacen("endmodule", "", 1), &mut |_| {}).unwrap_err();
    assert!(error.to_string().contains("crosslane_switch.v:"), "{error}");
}
