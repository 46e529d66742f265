//! Which arbiters can run in the golden switch, be built as hardware, or be checked against Verilog.

use crate::scenario::Top;
use crate::{ArbiterChoice, ArbiterKind, SettingError, Sight, SwitchConfig, limits};

impl SwitchConfig {
    /// Checks that the golden model can run this switch.
    pub fn check_golden(&self) -> Result<(), SettingError> {
        self.check()?;
        if self.arbiter.kind().is_none_or(ArbiterKind::fits_switch) {
            return Ok(());
        }
        if self.arbiter.kind().is_some_and(ArbiterKind::has_hardware) {
            return Err(SettingError::new(
                "switch.arbiter",
                format!("{} does not fit the switch, as it cannot hold a match", self.arbiter),
                "give `sim` or `compare` --model slots, or build it alone with --top arbiter",
            ));
        }
        Err(self.yardstick())
    }

    /// Checks that this switch can be built as hardware.
    pub fn check_hardware(&self) -> Result<(), SettingError> {
        self.check_arbiter_hardware()?;
        self.check_golden()
    }

    /// Checks what `top` needs, but for an arbiter that fits the switch.
    pub fn check_top(&self, top: Top) -> Result<(), SettingError> {
        self.check_arbiter_hardware()?;
        match top {
            Top::Endpoint => self.check_endpoint(),
            Top::System => self.check_endpoint().and_then(|()| self.check_system()),
            _ => Ok(()),
        }
    }

    /// Checks that a switch of a fabric, which people know as `what`, is small enough for hardware.
    pub fn check_fabric_ports(&self, what: &str) -> Result<(), SettingError> {
        let most = limits::HARDWARE_PORTS - usize::from(self.port_0);
        if self.ports <= most {
            return Ok(());
        }
        let cause = format!("{what} has {} ports, and hardware has at most {most}", self.ports);
        Err(SettingError::new("fabric.topology", cause, "use smaller switches, or run `sim`"))
    }

    /// Checks that its arbiter can be built as hardware, if only alone.
    pub fn check_arbiter_hardware(&self) -> Result<(), SettingError> {
        let ports = *limits::PORTS.start()..=limits::HARDWARE_PORTS;
        SettingError::check_range("switch.ports", self.ports, ports)?;
        if self.crossbar_ports() > limits::HARDWARE_PORTS {
            let cause = format!("{} leave no room for port 0", self.ports);
            return Err(SettingError::new("switch.ports", cause, "use one fewer, or no port 0"));
        }
        self.check()?;
        match self.arbiter {
            _ if self.arbiter_verilog().is_some() => Ok(()),
            ArbiterChoice::BuiltIn { kind, .. } if kind.has_hardware() => Ok(()),
            ArbiterChoice::BuiltIn { .. } => Err(self.yardstick()),
            _ => Err(SettingError::new(
                "switch.arbiter",
                format!("`{}` is written in Rust, and has no hardware", self.arbiter),
                "name its Verilog with --arbiter-rtl, or run `sim` or `compare`",
            )),
        }
    }

    /// Refuses to check `arbiter_rtl` against an arbiter whose `sight` goes beyond requests.
    pub fn check_rtl_sight(&self, sight: Sight) -> Result<(), SettingError> {
        if self.arbiter_rtl.is_none() || sight == Sight::Requests {
            return Ok(());
        }
        Err(self.unmatchable("sees the queues' lengths or ages, and Verilog only their requests"))
    }

    pub(crate) fn check_outside_arbiter(&self) -> Result<(), SettingError> {
        let built_in = self.arbiter.kind().is_some() && self.arbiter_rtl.is_none();
        let most = limits::HARDWARE_PORTS - usize::from(self.port_0);
        if !built_in && self.ports > most {
            return Err(SettingError::new(
                "switch.ports",
                format!("{} is too many for an arbiter that is not built in", self.ports),
                format!("use at most {most}"),
            ));
        }
        match self.arbiter {
            _ if self.arbiter_rtl.is_none() => Ok(()),
            ArbiterChoice::Rust(_) => Ok(()),
            ArbiterChoice::Verilog(_) => Err(self.unmatchable("is Verilog itself")),
            ArbiterChoice::BuiltIn {
                kind: ArbiterKind::Fifo | ArbiterKind::OutputQueued, ..
            } => Err(self.unmatchable("is a way of queueing")),
            ArbiterChoice::BuiltIn { kind, .. } => self.check_rtl_sight(kind.sight()),
        }
    }

    fn unmatchable(&self, reason: &str) -> SettingError {
        SettingError::new(
            "switch.arbiter_rtl",
            format!("it cannot be checked against `{}`, which {reason}", self.arbiter),
            "use another arbiter, or run the Verilog unchecked with --arbiter verilog:FILE",
        )
    }

    fn yardstick(&self) -> SettingError {
        SettingError::new(
            "switch.arbiter",
            format!("{} exists only in the slot model", self.arbiter),
            "use another, or give `sim` or `compare` --model slots",
        )
    }
}
