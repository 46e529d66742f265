//! What an endpoint is: its settings, its packets, its pins, its sizes and its delays.
//! `docs/streams.md` gives the rules around them.

mod packets;
mod pins;
mod timing;

use serde::Serialize;

pub use packets::{
    Frame, HEADER_BYTES, LID_BITS, OVERHEAD, PSN_BITS, SL_BITS, SendBth, UC_SEND_ONLY,
};
pub use pins::{Loss, endpoint_pins, port_bits, system_pins};
pub use timing::{Capacity, Timing};

use crate::lanes::{LaneRules, NO_LIFETIME};
use crate::packet::SERVICE_LEVELS;
use crate::{Congestion, Lane, Marking, SettingError, SwitchConfig, limits};

/// The settings that only endpoints have. They take the rest from the switch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Endpoint {
    /// Bytes in the longest frame that is sent.
    pub max_frame: usize,
}

impl Default for Endpoint {
    fn default() -> Self {
        Self { max_frame: 2048 }
    }
}

impl Endpoint {
    /// The smallest MTU that holds the longest frame, if any does.
    pub fn least_mtu(&self) -> Option<usize> {
        limits::MTUS.into_iter().find(|&mtu| mtu >= self.max_frame)
    }
}

impl SwitchConfig {
    /// Checks that an endpoint can send every frame that it takes.
    pub fn check_endpoint(&self) -> Result<(), SettingError> {
        if let Some(sl) = service_levels().find(|&sl| self.default_lane(sl).is_none()) {
            let cause = format!("drops SL {sl}, and an endpoint sends every service level");
            return Err(SettingError::new("lanes.sl_to_lane", cause, "give it a data lane"));
        }
        let (max_frame, mtu) = (self.endpoint.max_frame, self.mtu);
        if max_frame <= mtu {
            return Ok(());
        }
        Err(SettingError::new(
            "switch.mtu",
            format!("{mtu} cannot hold a frame of {max_frame} bytes (endpoint.max_frame)"),
            format!("leave the MTU out, so that it follows the frame, or give --max-frame {mtu}"),
        ))
    }

    /// The lane on which a checked endpoint sends a service level.
    pub fn endpoint_lane(&self, sl: u8) -> Lane {
        self.default_lane(sl).expect("`check_endpoint` refuses a service level that is dropped")
    }

    /// Checks that a system's switch passes on every such frame, as nothing can manage it.
    pub fn check_system(&self) -> Result<(), SettingError> {
        if self.port_0 {
            return Err(SettingError::new("switch.port_0", "a system has none", "use `false`"));
        }
        match service_levels().map(|sl| self.endpoint_lane(sl)).find(|&lane| !self.serves(lane)) {
            None => Ok(()),
            Some(lane) => Err(SettingError::new(
                "lanes.low",
                format!("lane {lane} has no weight, so its frames would wait in a system for ever"),
                format!("add {lane}:1 to a table"),
            )),
        }
    }

    /// The switch inside a system. It never drops a packet, and lacks all that only management or
    /// other hosts could use.
    pub fn within_system(&self) -> Self {
        Self {
            lids: self.ports + 1,
            multicast: 0,
            vl15: false,
            port_0: false,
            port_counters: false,
            lifetimes: false,
            lane_rules: LaneRules {
                lifetime: NO_LIFETIME,
                stall_count: 0,
                ..self.lane_rules.clone()
            },
            counter_bits: *limits::COUNTER_BITS.start(),
            congestion: Congestion { marking: Marking::None, ..Congestion::default() },
            ..self.clone()
        }
    }
}

fn service_levels() -> std::ops::Range<u8> {
    0..SERVICE_LEVELS as u8
}
