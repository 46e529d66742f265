//! InfiniBand's rule: each output lane's backlog against the threshold.

use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::Register;
use crosslane_spec::{Cycle, Port, SwitchConfig};

use super::backlog::reported;
use crate::switch::ports::Input;
use crate::switch::queues::Way;

pub(in crate::switch) struct Threshold {
    threshold: u16,
    marking_rate: u16,
    packet_size: u16,
    /// The backlog that the threshold stands for.
    level: Option<u32>,
    outputs: Vec<Marks>,
}

struct Marks {
    as_victim: bool,
    /// Eligible packets since the output's last mark.
    unmarked: u16,
}

impl Threshold {
    pub fn new(config: &SwitchConfig) -> Self {
        let congestion = &config.congestion;
        let marks = |port| Marks { as_victim: congestion.victim_mask.contains(&port), unmarked: 0 };
        Self {
            threshold: congestion.threshold.into(),
            marking_rate: congestion.marking_rate,
            packet_size: congestion.packet_size.into(),
            level: config.marking_level(congestion.threshold),
            outputs: (0..config.crossbar_ports()).map(Port::at).map(marks).collect(),
        }
    }

    pub fn store(&mut self, config: &SwitchConfig, at: (Register, Option<Port>), value: u16) {
        match at {
            (Register::Threshold, _) => {
                (self.threshold, self.level) = (value, config.marking_level(value as u8));
            }
            (Register::MarkingRate, _) => self.marking_rate = value,
            (Register::PacketSize, _) => self.packet_size = value,
            (Register::Victim, Some(port)) => self.outputs[port.index()].as_victim = value == 1,
            _ => {}
        }
    }

    pub fn load(&self, at: (Register, Option<Port>)) -> Option<u16> {
        match at {
            (Register::Threshold, _) => Some(self.threshold),
            (Register::MarkingRate, _) => Some(self.marking_rate),
            (Register::PacketSize, _) => Some(self.packet_size),
            (Register::Victim, Some(port)) => Some(self.outputs[port.index()].as_victim.into()),
            _ => None,
        }
    }

    #[inline]
    pub fn may_mark(&self, lrh: &Lrh) -> bool {
        super::may_mark(lrh, self.packet_size)
    }

    #[inline]
    pub fn is_above_level(&self, backlog: u32) -> bool {
        self.level.is_some_and(|level| backlog > level)
    }

    /// Whether to mark a packet that is matched with this `backlog` on its lane. `turns` are the
    /// cycle of its round, and the epoch.
    pub fn marks(
        &mut self,
        way: Way,
        backlog: u32,
        is_victim: bool,
        turns: (Cycle, Cycle),
        inputs: &[Input],
    ) -> bool {
        (!is_victim || self.outputs[way.output.index()].as_victim)
            && self.is_above_level(reported(way, backlog, turns, inputs))
            && self.is_due(way.output)
    }

    fn is_due(&mut self, output: Port) -> bool {
        let unmarked = &mut self.outputs[output.index()].unmarked;
        let due = *unmarked >= self.marking_rate;
        *unmarked = if due { 0 } else { *unmarked + 1 };
        due
    }
}
