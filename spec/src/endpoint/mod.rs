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

use crate::{Congestion, Marking, SettingError, SwitchConfig, limits};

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
    /// Checks that an endpoint can send its longest frame as one packet.
    pub fn check_endpoint(&self) -> Result<(), SettingError> {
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

    /// The switch inside a system, which lacks all that only management or other hosts could use.
    pub fn within_system(&self) -> Self {
        Self {
            lids: self.ports + 1,
            vl15: false,
            port_counters: false,
            lifetimes: false,
            counter_bits: *limits::COUNTER_BITS.start(),
            congestion: Congestion { marking: Marking::None, ..Congestion::default() },
            ..self.clone()
        }
    }
}
