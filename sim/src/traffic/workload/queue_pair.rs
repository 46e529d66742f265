//! Cutting a transfer into packets, at its own pace.

use crosslane_spec::Cycle;
use crosslane_spec::packet::LENGTH_UNIT;
use crosslane_spec::scenario::OVERHEAD;

use super::transfer::Transfer;
use crate::random::SmallRng;
use crate::traffic::{Arrival, Arrivals};

pub(super) struct QueuePair {
    pub transfer: Transfer,
    /// The bytes that it has yet to send.
    left: u64,
    /// How long the transfer has been on when its next packet is created.
    time: f64,
    /// The packet to send next, if it has one,
    pub head: Option<Arrival>,
    /// which is withdrawn in this cycle.
    pub expires: Cycle,
    rng: SmallRng,
}

impl QueuePair {
    pub fn new(transfer: Transfer, rng: SmallRng, arrivals: &Arrivals) -> Self {
        let (left, expires) = (transfer.bytes, transfer.stop);
        let mut pair = Self { transfer, left, time: 0.0, head: None, expires, rng };
        pair.draw(arrivals);
        pair
    }

    /// Goes on with another transfer, whose packets follow those of the last.
    pub fn begin(&mut self, next: Transfer, arrivals: &Arrivals) {
        self.time = f64::max(self.time + self.transfer.start.0 as f64 - next.start.0 as f64, 0.0);
        (self.transfer, self.left) = (next, next.bytes);
        self.draw(arrivals);
    }

    /// Takes the next packet, and says how much payload it has.
    pub fn pop(&mut self, arrivals: &Arrivals) -> Option<(Arrival, u16)> {
        let packet = self.head.take()?;
        let payload = self.left.min(u64::from(packet.bytes) - OVERHEAD as u64);
        let rate = self.transfer.rate * arrivals.link(self.transfer.from.into());
        self.time += f64::from(packet.words) / rate;
        self.left -= payload;
        if self.left > 0 {
            self.draw(arrivals);
        }
        Some((packet, payload as u16))
    }

    /// Withdraws what was to be sent in spells that are over by `now`.
    pub fn catch_up(&mut self, now: Cycle, arrivals: &Arrivals) {
        self.head = None;
        if now < self.transfer.stop {
            self.time = self.time.max(self.transfer.time_before(now) as f64);
            self.draw(arrivals);
        }
    }

    fn draw(&mut self, arrivals: &Arrivals) {
        let Transfer { from, to, stop, .. } = self.transfer;
        let (created, expires) = self.transfer.spell_at(self.time as u64);
        let most =
            (self.left.min(u16::MAX.into()) as usize + OVERHEAD).next_multiple_of(LENGTH_UNIT);
        let packet = || arrivals.packet(created, from.into(), to.into(), most, &mut self.rng);
        (self.head, self.expires) = ((created < stop).then(packet), expires);
    }
}
