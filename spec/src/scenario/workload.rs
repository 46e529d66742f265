//! What the patterns that send messages or timed flows need.

use super::amounts::MOST_BYTES;
use super::{Model, Pattern, TimedFlow, Traffic};
use crate::packet::NextHeader;
use crate::{SettingError, SwitchConfig};

/// The bytes of a workload's packet that are not payload: LRH, BTH and ICRC.
pub const OVERHEAD: usize = NextHeader::Local.smallest_packet();

impl Pattern {
    /// Whether it says what is sent when, where the others give the odds of each destination.
    pub fn is_workload(self) -> bool {
        self == Self::Schedule || self.sends_messages()
    }

    /// Whether it is a collective or a trace, in which load and bursts play no part.
    pub fn sends_messages(self) -> bool {
        matches!(self, Self::RingAllReduce | Self::AllToAll | Self::Trace)
    }
}

impl Traffic {
    /// Whether it comes to an end. A run then lasts until it has, and has no warm-up.
    pub fn is_finite(&self) -> bool {
        match self.pattern {
            Pattern::Schedule => self.schedule.iter().all(TimedFlow::is_finite),
            pattern => pattern.sends_messages(),
        }
    }

    pub(super) fn check_workload(
        &self,
        switch: &SwitchConfig,
        model: Model,
    ) -> Result<(), SettingError> {
        let refuse = |key, cause: &str, fix| {
            Err(SettingError::new(key, format!("the pattern `{}` {cause}", self.pattern), fix))
        };
        SettingError::check_range("traffic.size", self.size, 1..=MOST_BYTES)?;
        match (self.pattern, &self.trace) {
            (pattern, _) if !pattern.is_workload() => Ok(()),
            _ if model == Model::Slots => refuse(
                "traffic.pattern",
                "sends packets, and `slots` has none",
                "use --model switch",
            ),
            _ if self.packet.largest() <= OVERHEAD => {
                refuse("traffic.packet", "needs room for a payload", "use larger packets")
            }
            _ if self.mean_burst() > 1.0 => {
                refuse("traffic.burst", "has no bursts", "leave it out; a flow has `on` and `off`")
            }
            (Pattern::Schedule, _) if self.schedule.is_empty() => {
                refuse("traffic.schedule", "has no flows", "list some, such as \"1>2 stop=9000\"")
            }
            (Pattern::Schedule, _) => self.schedule.iter().try_for_each(|it| it.check(self.load)),
            (Pattern::Trace, None) => {
                refuse("traffic.trace", "has none", "name a file with --trace")
            }
            (Pattern::Trace, Some(trace)) => trace.check(switch.clock_mhz),
            _ => Ok(()),
        }
    }
}
