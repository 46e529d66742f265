//! The size and options of a switch, and their limits.

use serde::Serialize;

use crate::lanes::LaneRules;
use crate::{ArbiterChoice, Blocks, Congestion, InputFile, Port, SettingError, Sight, packet};

/// The values that each setting may take.
pub mod limits {
    use std::ops::RangeInclusive;

    /// Ports in the models.
    pub const PORTS: RangeInclusive<usize> = 2..=254;
    /// Ports in hardware.
    pub const HARDWARE_PORTS: usize = 64;
    /// Data lanes.
    pub const LANES: RangeInclusive<usize> = 1..=15;
    /// Bits in a word.
    pub const WIDTHS: [usize; 4] = [64, 128, 256, 512];
    /// Payload bytes in the largest packet.
    pub const MTUS: [usize; 5] = [256, 512, 1024, 2048, 4096];
    /// Bytes in an endpoint's longest frame, which travels as one packet.
    pub const FRAME: RangeInclusive<usize> = 1..=MTUS[MTUS.len() - 1];
    /// Bytes in a lane's buffer: 12-bit credit counters describe no more.
    pub const BUFFER: usize = crate::Blocks::WINDOW.0 as usize * crate::Blocks::BYTES;
    /// Forwarding table entries: every unicast LID, and LID 0.
    pub const LIDS: usize = 0xC000;
    /// Multicast groups.
    pub const GROUPS: RangeInclusive<usize> = 0..=4096;
    /// Bits in a fault counter.
    pub const COUNTER_BITS: RangeInclusive<usize> = 1..=16;
    /// Arbiter iterations.
    pub const ITERATIONS: RangeInclusive<usize> = 1..=16;
    /// Clock frequency in MHz.
    pub const CLOCK_MHZ: RangeInclusive<f64> = 1.0..=5000.0;
    /// Marking threshold.
    pub const THRESHOLD: RangeInclusive<u8> = 0..=15;
    /// Blocks in a level that marking compares with.
    pub const LEVEL: RangeInclusive<u16> = 0..=4095;
}

/// How an input queues its packets.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Queues {
    /// Virtual output queues: one for each output and output lane.
    Voq,
    /// One queue for each output lane, whose oldest packet holds up the rest.
    Fifo,
}

/// Everything that decides what switch is built.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SwitchConfig {
    /// Data ports.
    pub ports: usize,
    /// Data lanes a port.
    pub lanes: usize,
    /// Bits in a word.
    pub width: usize,
    /// Payload bytes in the largest packet.
    pub mtu: usize,
    /// Bytes for each lane at each input.
    pub buffer: usize,
    /// Forwarding table entries, from LID 0.
    pub lids: usize,
    /// Multicast groups, from LID 0xC000; 0 leaves multicast out.
    pub multicast: usize,
    /// Whether it has the management lane.
    pub vl15: bool,
    /// Whether it has port 0, for a management processor.
    pub port_0: bool,
    /// Whether it has the timers of head-of-queue lifetime and lane stall.
    pub lifetimes: bool,
    /// Whether it has InfiniBand's port counters, beside its fault counters.
    pub port_counters: bool,
    /// Bits in each fault counter.
    pub counter_bits: usize,
    /// The clock that line rates are quoted at.
    pub clock_mhz: f64,
    /// How inputs queue.
    pub queues: Queues,
    /// How inputs are matched to outputs.
    pub arbiter: ArbiterChoice,
    /// A user's Verilog that is to act as `arbiter` does, and takes its place in the hardware.
    #[serde(serialize_with = "crate::input_file::or_empty")]
    pub arbiter_rtl: Option<InputFile>,
    /// Lane tables and lifetimes, which are a section of their own in a scenario.
    #[serde(skip)]
    pub lane_rules: LaneRules,
    /// FECN marking, which is a section of its own in a scenario.
    #[serde(skip)]
    pub congestion: Congestion,
    /// The endpoints, which are a section of their own too.
    #[serde(skip)]
    pub endpoint: crate::endpoint::Endpoint,
}

impl Default for SwitchConfig {
    fn default() -> Self {
        Self {
            ports: 8,
            lanes: 4,
            width: 64,
            mtu: 1024,
            buffer: 4 * 1024,
            lids: 4096,
            multicast: 0,
            vl15: true,
            port_0: false,
            lifetimes: true,
            port_counters: true,
            counter_bits: 16,
            clock_mhz: 125.0,
            queues: Queues::Voq,
            arbiter: ArbiterChoice::islip(1),
            arbiter_rtl: None,
            lane_rules: LaneRules::default(),
            congestion: Congestion::default(),
            endpoint: Default::default(),
        }
    }
}

impl SwitchConfig {
    /// Ports of the crossbar: the data ports, and then port 0 if there is one.
    pub fn crossbar_ports(&self) -> usize {
        self.ports + usize::from(self.port_0)
    }

    /// The port that registers and packets call `number`, if there is one.
    pub fn port_numbered(&self, number: usize) -> Option<Port> {
        match number {
            0 => self.port_0.then(|| Port::at(self.ports)),
            _ => (number <= self.ports).then_some(Port(number as u8)),
        }
    }

    /// What registers and packets call `port`.
    pub fn number_of(&self, port: Port) -> usize {
        if port.index() < self.ports { port.0.into() } else { 0 }
    }

    /// Bytes in a word.
    pub fn word_bytes(&self) -> usize {
        self.width / 8
    }

    /// Words, and so cycles, that a packet of `bytes` occupies.
    pub fn words(&self, bytes: usize) -> usize {
        (bytes + self.word_bytes() - 1) >> self.word_bytes().trailing_zeros()
    }

    /// Bytes in the largest packet, from LRH to ICRC.
    pub fn largest_packet(&self) -> usize {
        self.mtu + packet::MAX_OVERHEAD
    }

    /// Credit that the largest packet takes.
    pub fn largest_blocks(&self) -> Blocks {
        packet::blocks(self.largest_packet())
    }

    /// Credit of one lane at one input: its buffer, less its part of the room for VL15.
    ///
    /// Taking that room on top would carry a memory past its power of two.
    pub fn lane_blocks(&self) -> Blocks {
        let lent = self.vl15_blocks().div_ceil(self.lanes);
        let kept = self.buffer.div_ceil(Blocks::BYTES).saturating_sub(lent);
        Blocks(kept as u16).max(self.largest_blocks())
    }

    /// Blocks of buffer at one input.
    pub fn input_blocks(&self) -> usize {
        self.lanes * usize::from(self.lane_blocks().0) + self.vl15_blocks()
    }

    fn vl15_blocks(&self) -> usize {
        if self.vl15 { packet::blocks(packet::LARGEST_VL15).0.into() } else { 0 }
    }

    /// Where a fault counter stops.
    pub fn largest_count(&self) -> u16 {
        u16::MAX >> (16 - self.counter_bits)
    }

    /// The user's Verilog that is the hardware's arbiter, if there is any.
    pub fn arbiter_verilog(&self) -> Option<&InputFile> {
        match &self.arbiter {
            ArbiterChoice::Verilog(file) => Some(file),
            _ => self.arbiter_rtl.as_ref(),
        }
    }

    /// Bits in each length or age that the hardware's arbiter sees; 0 if it sees none.
    pub fn weight_bits(&self) -> usize {
        match self.arbiter.sight() {
            Sight::Requests => 0,
            Sight::Lengths => self.input_blocks().ilog2() as usize + 1,
            Sight::Ages => crate::matching::AGE_BITS,
        }
    }

    /// Checks what every model needs.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check_range("switch.ports", self.ports, limits::PORTS)?;
        SettingError::check_range("switch.lanes", self.lanes, limits::LANES)?;
        check_choice("switch.width", self.width, &limits::WIDTHS)?;
        check_choice("switch.mtu", self.mtu, &limits::MTUS)?;
        self.check_buffer()?;
        self.check_lids()?;
        self.check_multicast()?;
        self.check_lanes()?;
        SettingError::check_range("switch.counter_bits", self.counter_bits, limits::COUNTER_BITS)?;
        SettingError::check_range("switch.clock_mhz", self.clock_mhz, limits::CLOCK_MHZ)?;
        SettingError::check_range("switch.arbiter", self.arbiter.iterations(), limits::ITERATIONS)?;
        SettingError::check_range("endpoint.max_frame", self.endpoint.max_frame, limits::FRAME)?;
        self.check_outside_arbiter()?;
        self.check_congestion()
    }

    fn check_buffer(&self) -> Result<(), SettingError> {
        let least = self.largest_packet() + packet::VCRC_BYTES;
        if self.buffer < least {
            return Err(SettingError::new(
                "switch.buffer",
                format!("{} bytes cannot hold one packet of MTU {}", self.buffer, self.mtu),
                format!("use at least {least}, or lower switch.mtu"),
            ));
        }
        SettingError::check_range("switch.buffer", self.buffer, least..=limits::BUFFER)
    }

    fn check_lids(&self) -> Result<(), SettingError> {
        let least = self.ports + 1;
        if self.lids < least {
            return Err(SettingError::new(
                "switch.lids",
                format!("{} entries cannot hold LID 0 and {} ports", self.lids, self.ports),
                format!("use at least {least}"),
            ));
        }
        SettingError::check_range("switch.lids", self.lids, least..=limits::LIDS)
    }

    fn check_multicast(&self) -> Result<(), SettingError> {
        if self.multicast > 0 && self.crossbar_ports() > limits::HARDWARE_PORTS {
            return Err(SettingError::new(
                "switch.multicast",
                format!("a group's mask has room for {} ports", limits::HARDWARE_PORTS),
                "use 0, or fewer ports",
            ));
        }
        SettingError::check_range("switch.multicast", self.multicast, limits::GROUPS)
    }
}

fn check_choice(key: &str, value: usize, choices: &[usize]) -> Result<(), SettingError> {
    if choices.contains(&value) {
        return Ok(());
    }
    let choices: Vec<_> = choices.iter().map(usize::to_string).collect();
    let fix = format!("use one of {}", choices.join(", "));
    Err(SettingError::new(key, format!("{value} is not supported"), fix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_buffer_holds_the_largest_packet() {
        for mtu in limits::MTUS {
            let mut config = SwitchConfig { mtu, buffer: mtu + 126, ..SwitchConfig::default() };
            assert_eq!(config.check(), Ok(()));
            assert_eq!(config.lane_blocks(), config.largest_blocks());
            config.buffer -= 1;
            assert_eq!(config.check().unwrap_err().key, "switch.buffer");
        }
    }

    #[test]
    fn the_model_goes_further_than_the_hardware() {
        let config = SwitchConfig { ports: 65, ..SwitchConfig::default() };
        assert_eq!(config.check_golden(), Ok(()));
        assert_eq!(config.check_hardware().unwrap_err().key, "switch.ports");
    }
}
