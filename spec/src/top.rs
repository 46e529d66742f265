//! The modules that can be built, and what every command must know of each.

use serde::Serialize;

use crate::pin::Pin;
use crate::{SwitchConfig, arbiter_pins, endpoint, fabric_pins, link};

/// What is built as hardware.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Top {
    /// The whole switch.
    #[default]
    Switch,
    /// Its arbiter alone.
    Arbiter,
    /// The link between one of its ports and a PHY.
    Link,
    /// An endpoint, between AXI4-Stream and one port.
    Endpoint,
    /// A switch with an endpoint on each port.
    System,
    /// Switches wired as the topology says, each with its tables.
    Fabric,
}

/// The words for a top module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About {
    /// What results call it.
    pub name: &'static str,
    /// What its files say that it is.
    pub title: &'static str,
    /// What a co-simulation counts.
    pub delivers: &'static str,
    /// The manual's page on its pins.
    pub page: &'static str,
    /// The number of the port that has the lowest part of a pin.
    pub first_port: u8,
}

impl Top {
    /// The words for it.
    pub const fn about(self) -> About {
        match self {
            Self::Switch => About {
                name: "whole switch",
                title: "A lossless InfiniBand-style switch",
                delivers: "packets",
                page: "ports.md",
                first_port: 1,
            },
            Self::Arbiter => About {
                name: "arbiter alone",
                title: "The arbiter of a crossbar",
                delivers: "pairs",
                page: "own-arbiters.md",
                first_port: 0,
            },
            Self::Link => About {
                name: "link",
                title: "One end of an InfiniBand-style link",
                delivers: "packets",
                page: "link.md",
                first_port: 1,
            },
            Self::Endpoint => About {
                name: "endpoint",
                title: "An AXI4-Stream endpoint for a lossless InfiniBand-style switch",
                delivers: "frames",
                page: "streams.md",
                first_port: 0,
            },
            Self::System => About {
                name: "system",
                title: "A lossless AXI4-Stream switch",
                delivers: "frames",
                page: "streams.md",
                first_port: 0,
            },
            Self::Fabric => About {
                name: "fabric",
                title: "A fabric of lossless InfiniBand-style switches",
                delivers: "packets",
                page: "fabric-hardware.md",
                first_port: 1,
            },
        }
    }

    /// Its pins, in the module's order. How many parts a fabric's have depends on its topology.
    pub fn pins(self, config: &SwitchConfig) -> Vec<Pin> {
        match self {
            Self::Switch => Pin::all(config),
            Self::Arbiter => arbiter_pins::alone(config),
            Self::Link => link::pins(config),
            Self::Endpoint => endpoint::endpoint_pins(config),
            Self::System => endpoint::system_pins(config),
            Self::Fabric => [fabric_pins::outer(config), fabric_pins::taps(config)].concat(),
        }
    }

    /// Whether there is a whole switch in it.
    pub const fn holds_switch(self) -> bool {
        matches!(self, Self::Switch | Self::System | Self::Fabric)
    }
}
