//! The hardware that a scenario describes, apart from how it is run.

use anyhow::{Context, Result};
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{ArbiterChoice, Sight, SwitchConfig, limits};

/// Why there is nothing to synthesize, if that is so.
pub(super) fn obstacle(scenario: &Scenario) -> Option<&'static str> {
    let switch = &scenario.switch;
    match switch.arbiter {
        _ if switch.arbiter_verilog().is_some() => None,
        ArbiterChoice::BuiltIn { kind, .. } if !kind.has_hardware() => Some("a yardstick"),
        ArbiterChoice::BuiltIn { kind, .. } if !kind.fits_switch() => {
            scenario.verilog.top.holds_switch().then_some("built only alone")
        }
        ArbiterChoice::Rust(_) => Some("no --arbiter-rtl"),
        _ => None,
    }
}

/// The scenario to synthesize. All that leaves the hardware as it is has its default, so that rows
/// with the same hardware share a job.
pub(super) fn of(scenario: &Scenario) -> Result<Option<Scenario>> {
    if obstacle(scenario).is_some() {
        return Ok(None);
    }
    let mut design = Scenario::default();
    design.verilog.top = scenario.verilog.top;
    design.switch = match scenario.verilog.top {
        Top::Arbiter => around_arbiter(&scenario.switch),
        _ => scenario.switch.clone(),
    };
    design.check_hardware().context("--synth")?;
    Ok(Some(design))
}

fn around_arbiter(switch: &SwitchConfig) -> SwitchConfig {
    let SwitchConfig { ports, lanes, clock_mhz, arbiter, arbiter_rtl, .. } = switch.clone();
    let mut plain =
        SwitchConfig { ports, lanes, clock_mhz, arbiter, arbiter_rtl, ..<_>::default() };
    // The buffer sets how many bits a queue's length has, and the MTU how small it may be.
    if switch.arbiter.kind().is_some_and(|kind| kind.sight() == Sight::Lengths) {
        (plain.buffer, plain.mtu) = (switch.buffer, limits::MTUS[0]);
    }
    plain
}
