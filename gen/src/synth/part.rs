//! The FPGAs that a flow can aim at.

use std::fmt;

use crosslane_spec::SettingError;
use itertools::Itertools;

/// FPGAs that share their cells and their tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Family {
    /// Lattice ECP5.
    #[strum(to_string = "ECP5")]
    Ecp5,
    /// Lattice iCE40.
    #[strum(to_string = "iCE40")]
    Ice40,
}

/// The part of each family that figures are quoted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
pub enum Target {
    /// LFE5U-85F at speed 8.
    #[default]
    #[strum(serialize = "ecp5-85k")]
    Ecp5,
    /// iCE40 HX8K.
    #[strum(serialize = "ice40-hx8k")]
    Ice40,
}

#[derive(Debug, PartialEq, Eq)]
struct Device {
    family: Family,
    /// As nextpnr's flag has it.
    name: &'static str,
    usual_package: &'static str,
    /// Those that nextpnr can use, which are all on the die.
    block_rams: usize,
}

const fn ecp5(name: &'static str, block_rams: usize) -> Device {
    Device { family: Family::Ecp5, name, usual_package: "CABGA381", block_rams }
}

const fn ice40(name: &'static str, usual_package: &'static str, block_rams: usize) -> Device {
    Device { family: Family::Ice40, name, usual_package, block_rams }
}

const DEVICES: &[Device] = &[
    ecp5("12k", 56),
    ecp5("25k", 56),
    ecp5("45k", 108),
    ecp5("85k", 208),
    ecp5("um-25k", 56),
    ecp5("um-45k", 108),
    ecp5("um-85k", 208),
    ecp5("um5g-25k", 56),
    ecp5("um5g-45k", 108),
    ecp5("um5g-85k", 208),
    ice40("lp384", "qn32", 0),
    ice40("lp1k", "cm121", 16),
    ice40("lp4k", "cm225", 32),
    ice40("lp8k", "cm225", 32),
    ice40("hx1k", "tq144", 16),
    ice40("hx4k", "tq144", 32),
    ice40("hx8k", "ct256", 32),
    ice40("up3k", "sg48", 30),
    ice40("up5k", "sg48", 30),
    ice40("u1k", "sg48", 20),
    ice40("u2k", "sg48", 20),
    ice40("u4k", "sg48", 20),
];

/// One FPGA: a device, its package and its speed grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    device: &'static Device,
    package: String,
    /// An iCE40 has only one.
    speed: Option<u8>,
}

impl Part {
    const FASTEST: u8 = 8;

    /// The device of this name, such as `45k` or `up5k`, in its usual package and fastest grade.
    pub fn named(name: &str) -> Result<Self, SettingError> {
        let device = DEVICES.iter().find(|device| device.name.eq_ignore_ascii_case(name));
        let device = device.ok_or_else(|| {
            let names = DEVICES.iter().map(|device| device.name).join(", ");
            let cause = format!("`{name}` is no ECP5 or iCE40 device");
            SettingError::new("--device", cause, format!("use one of {names}"))
        })?;
        let speed = (device.family == Family::Ecp5).then_some(Self::FASTEST);
        Ok(Self { device, package: device.usual_package.into(), speed })
    }

    /// Another device of the same family, at the same speed grade.
    pub fn with_device(self, name: &str) -> Result<Self, SettingError> {
        let other = Self { speed: self.speed, ..Self::named(name)? };
        if other.family() == self.family() {
            return Ok(other);
        }
        let cause = format!("`{name}` is an {}, not an {}", other.family(), self.family());
        Err(SettingError::new(
            "--device",
            cause,
            "choose a device of the family of --target or --board",
        ))
    }

    /// The same device in another package. Only nextpnr knows which exist.
    pub fn with_package(self, package: &str) -> Result<Self, SettingError> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == ':';
        if package.is_empty() || !package.chars().all(is_plain) {
            let cause = format!("`{package}` is not a package's name");
            return Err(SettingError::new("--package", cause, self.package_hint()));
        }
        let package = match self.family() {
            Family::Ecp5 => package.to_uppercase(),
            Family::Ice40 => package.to_lowercase(),
        };
        Ok(Self { package, ..self })
    }

    /// The same device at another speed grade.
    pub fn with_speed(self, speed: u8) -> Result<Self, SettingError> {
        if self.speed.is_none() {
            let cause = format!("an {} has no speed grades", self.family());
            return Err(SettingError::new("--speed", cause, "leave it out"));
        }
        SettingError::check_range("--speed", speed, 6..=Self::FASTEST)?;
        Ok(Self { speed: Some(speed), ..self })
    }

    /// Its family.
    pub fn family(&self) -> Family {
        self.device.family
    }

    pub(super) fn block_rams(&self) -> usize {
        self.device.block_rams
    }

    pub(super) fn package_hint(&self) -> String {
        format!("use a package of this device, such as {}", self.device.usual_package)
    }

    /// The part as nextpnr is told it.
    pub(super) fn arguments(&self) -> Vec<String> {
        let device = [format!("--{}", self.device.name), "--package".into(), self.package.clone()];
        let speed = self.speed.map(|speed| ["--speed".into(), speed.to_string()]);
        device.into_iter().chain(speed.into_iter().flatten()).collect()
    }
}

impl From<Target> for Part {
    fn from(target: Target) -> Self {
        let name = match target {
            Target::Ecp5 => "85k",
            Target::Ice40 => "hx8k",
        };
        Self::named(name).expect("a listed device")
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} in {}", self.family(), self.device.name, self.package)?;
        self.speed.map_or(Ok(()), |speed| write!(f, ", speed {speed}"))
    }
}
