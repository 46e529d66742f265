//! What the hosts send.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::sections::{Model, SHARE};
use crate::packet::{LENGTH_UNIT, NextHeader};
use crate::{Port, SettingError, SwitchConfig};

/// Who sends to whom.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    /// Every destination alike.
    #[default]
    Uniform,
    /// Two thirds to one destination, and a third to the next.
    Diagonal,
    /// Each destination gets half as much as the one before.
    LogDiagonal,
    /// Half to one destination, and the rest to all others alike.
    QuasiDiagonal,
    /// A share to the target, and the rest uniform.
    Hotspot,
    /// Everything to the target.
    Incast,
    /// Each host to one other, chosen by the seed.
    RandomPermutation,
    /// The listed flows.
    Flows,
}

/// A uniform mix of packet sizes, in bytes from LRH to ICRC, written `256` or `64..1024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PacketSizes {
    /// The smallest.
    pub min: usize,
    /// The largest.
    pub max: usize,
}

impl Default for PacketSizes {
    fn default() -> Self {
        Self { min: 256, max: 256 }
    }
}

impl PacketSizes {
    fn check(self, switch: &SwitchConfig) -> Result<(), SettingError> {
        let refuse = |cause, fix| Err(SettingError::new("traffic.packet", cause, fix));
        let Self { min, max } = self;
        let (least, most) = (NextHeader::Local.smallest_packet(), switch.largest_packet());
        if min > max {
            return refuse(format!("{self} runs backwards"), format!("write {max}..{min}"));
        }
        if min < least {
            let cause = format!("{min} bytes cannot hold the headers and ICRC");
            return refuse(cause, format!("use {least} to {most}"));
        }
        if max > most {
            let cause = format!("{max} bytes exceed the largest packet of MTU {}", switch.mtu);
            return refuse(cause, format!("use {least} to {most}, or raise switch.mtu"));
        }
        match [min, max].into_iter().find(|bytes| bytes % LENGTH_UNIT != 0) {
            Some(bytes) => refuse(
                format!("{bytes} is not a multiple of {LENGTH_UNIT}, the unit of PktLen"),
                format!("use {}", bytes.next_multiple_of(LENGTH_UNIT)),
            ),
            None => Ok(()),
        }
    }
}

impl fmt::Display for PacketSizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min == self.max { self.min.fmt(f) } else { write!(f, "{}..{}", self.min, self.max) }
    }
}

impl Serialize for PacketSizes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.min == self.max {
            self.min.serialize(serializer)
        } else {
            serializer.collect_str(self)
        }
    }
}

/// Traffic from one port to another, written `1>3`, or `1>3:200` with a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// The sender.
    pub from: Port,
    /// The receiver.
    pub to: Port,
    /// The flow's share of its sender's load, against the sender's other flows.
    pub weight: u32,
}

impl fmt::Display for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)?;
        if self.weight == 1 { Ok(()) } else { write!(f, ":{}", self.weight) }
    }
}

impl Serialize for Flow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the hosts send.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Traffic {
    /// Who sends to whom.
    pub pattern: Pattern,
    /// Share of line rate that each host offers.
    pub load: f64,
    /// Packet sizes.
    pub packet: PacketSizes,
    /// The hot port of `hotspot` and `incast`.
    pub target: Port,
    /// Share of `hotspot` traffic that is aimed at the target.
    pub hot_share: f64,
    /// The flows of the pattern `flows`.
    pub flows: Vec<Flow>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            pattern: Pattern::Uniform,
            load: 0.5,
            packet: PacketSizes::default(),
            target: Port(1),
            hot_share: 0.25,
            flows: Vec::new(),
        }
    }
}

impl Traffic {
    pub(super) fn check(&self, switch: &SwitchConfig, model: Model) -> Result<(), SettingError> {
        SettingError::check_range("traffic.load", self.load, SHARE)?;
        self.packet.check(switch)?;
        SettingError::check_range("traffic.target", self.target.0.into(), 1..=switch.ports)?;
        SettingError::check_range("traffic.hot_share", self.hot_share, SHARE)?;
        self.check_flows(switch.ports, model)
    }

    fn check_flows(&self, ports: usize, model: Model) -> Result<(), SettingError> {
        let refuse = |cause: String, fix: &str| Err(SettingError::new("traffic.flows", cause, fix));
        if self.pattern == Pattern::Flows && self.flows.is_empty() {
            return refuse("the pattern `flows` has none".into(), "list some, such as 1>2");
        }
        if self.pattern != Pattern::Flows && !self.flows.is_empty() {
            let cause = format!("the pattern `{}` would ignore them", self.pattern);
            return refuse(cause, "set traffic.pattern to `flows`, or remove them");
        }
        for flow in &self.flows {
            if [flow.from, flow.to].iter().any(|port| !(1..=ports).contains(&port.0.into())) {
                let fix = format!("use ports 1 to {ports}");
                return refuse(format!("{flow} names a port that the switch lacks"), &fix);
            }
            if flow.weight == 0 {
                return refuse(format!("{flow} carries nothing"), "use a weight of 1 or more");
            }
            if flow.from == flow.to && model == Model::Switch {
                let cause = format!("in {flow} a host sends to itself");
                return refuse(cause, "use two different ports, or the slot model");
            }
        }
        match self.flows.iter().duplicates_by(|flow| (flow.from, flow.to)).next() {
            Some(flow) => refuse(format!("{flow} is listed twice"), "list it once, with a weight"),
            None => Ok(()),
        }
    }
}
