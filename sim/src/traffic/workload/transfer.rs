//! One message or flow, and the times at which it may send.

use crosslane_spec::Cycle;

/// Later than any run ends.
pub(super) const NEVER: Cycle = Cycle(1 << 60);

/// A message or a flow. Hosts are indices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transfer {
    /// No other to the same host has it.
    pub id: u32,
    pub from: u16,
    pub to: u16,
    /// Its payload, which for a flow without a size is more than it can send.
    pub bytes: u64,
    /// The share of its sender's link that it offers while it is on.
    pub rate: f64,
    pub start: Cycle,
    pub stop: Cycle,
    /// From its start it is on and off for these cycles in turn.
    pub on: u64,
    pub off: u64,
    /// The message to its sender that must arrive first.
    pub awaits: Option<u32>,
}

impl Transfer {
    /// It is sent as fast as it can be, however long that takes.
    pub fn message(id: u32, [from, to]: [u16; 2], bytes: u64, start: Cycle) -> Self {
        let (rate, stop, on, off) = (1.0, NEVER, NEVER.0, 0);
        Self { id, from, to, bytes, rate, start, stop, on, off, awaits: None }
    }

    /// The cycle by which it has been on for `time`, and the first after that in which it is not.
    pub fn spell_at(&self, time: u64) -> (Cycle, Cycle) {
        let begins = self.start + (time / self.on).saturating_mul(self.on + self.off).min(NEVER.0);
        (begins + time % self.on, self.stop.min(begins + self.on))
    }

    /// How long it had been on before the spell that holds `now`, or that comes next.
    pub fn time_before(&self, now: Cycle) -> u64 {
        (now - self.start + self.off) / (self.on + self.off) * self.on
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_skip_the_time_off_and_end_with_the_stop() {
        let message = Transfer::message(0, [0, 1], 1, Cycle(100));
        let flow = Transfer { on: 10, off: 30, stop: Cycle(185), ..message };
        let spells = [0, 9, 10, 21].map(|time| flow.spell_at(time)).map(|(at, end)| (at.0, end.0));
        assert_eq!(spells, [(100, 110), (109, 110), (140, 150), (181, 185)]);
        assert_eq!([109, 110, 149, 150].map(|now| flow.time_before(Cycle(now))), [0, 10, 10, 20]);
    }
}
