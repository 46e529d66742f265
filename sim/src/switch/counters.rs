//! What each port has counted.
//!
//! Departures and waits are booked when a packet is matched, which is not when they count. A read
//! makes up for the difference, so that a packet needs no event for them.

use std::collections::HashMap;

use crosslane_spec::counters::{Counter, Event, Fault};
use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::{Register, index};
use crosslane_spec::timing::SENT_LEAD;
use crosslane_spec::{Cycle, Port};

use super::Switch;

#[derive(Clone, Copy, Default)]
struct Traffic {
    packets: u64,
    /// The sum of their PktLen.
    data: u64,
}

impl Traffic {
    #[inline]
    fn add(&mut self, lrh: Lrh) {
        self.packets += 1;
        self.data += u64::from(lrh.length);
    }
}

/// Totals since reset.
#[derive(Clone, Default)]
pub(super) struct Totals {
    received: Traffic,
    sent: Traffic,
    /// When the latest two packets count as sent, and their PktLen. No older one can be to come.
    sending: [(Cycle, u16); 2],
    waited: u64,
    /// When the round before the latest match counts, if that was one of them.
    last_wait: Cycle,
    /// Since when the output has been taking part in rounds, or when it will again.
    free_from: Cycle,
    faults: [u64; Fault::COUNT],
}

impl Totals {
    #[inline]
    pub fn receive(&mut self, lrh: Lrh) {
        self.received.add(lrh);
    }

    #[inline]
    pub fn send(&mut self, leaves: Cycle, lrh: Lrh) {
        self.sent.add(lrh);
        self.sending = [(Cycle(leaves.0 - SENT_LEAD), lrh.length), self.sending[0]];
    }

    pub fn count(&mut self, fault: Fault) {
        self.faults[fault as usize] += 1;
    }
}

pub(super) struct Counters {
    /// By port.
    pub totals: Vec<Totals>,
    /// By address: the total at which it was last cleared.
    cleared: HashMap<u32, u64>,
}

impl Counters {
    pub fn new(ports: usize) -> Self {
        Self { totals: vec![Totals::default(); ports], cleared: HashMap::new() }
    }
}

impl<const W: usize> Switch<W> {
    /// Books the rounds that `output` waited before its match at `now`, which keeps it until `free`.
    #[inline(always)]
    pub(super) fn end_wait(&mut self, now: Cycle, output: Port, asked: Option<Cycle>, free: Cycle) {
        let totals = &mut self.counters.totals[output.index()];
        let since = asked.unwrap_or(now).max(std::mem::replace(&mut totals.free_from, free));
        let rounds = (now - since) / self.timing.round;
        totals.waited += rounds;
        totals.last_wait =
            Cycle(u64::from(rounds > 0) * (now.0 + self.timing.verdict - self.timing.round));
    }

    /// Reads the counter at `address` as it stands at `now`, if there is one, and may clear it.
    pub(super) fn look(&mut self, now: Cycle, address: u32, clear: bool) -> Option<u32> {
        let port = self.config.port_numbered(index::PORT.of(address))?;
        let (register, at) = (Register::at(address)?, index::CAUSE.of(address));
        let (bits, total) = if register == Register::Faults {
            (self.config.counter_bits, self.total(now, port, Event::Fault(*Fault::ALL.get(at)?)))
        } else {
            let sum = Counter::ALL.get(at).filter(|_| self.config.port_counters)?.describe();
            (sum.bits, sum.events.iter().map(|&event| self.total(now, port, event)).sum())
        };
        let key = register.address(&[index::PORT.of(address), at]);
        let cleared = self.counters.cleared.entry(key).or_default();
        let count = (total - *cleared).min((1 << bits) - 1);
        if clear {
            *cleared = total;
        }
        Some(count as u32)
    }

    fn total(&self, now: Cycle, port: Port, event: Event) -> u64 {
        let totals = &self.counters.totals[port.index()];
        let to_come = || totals.sending.iter().filter(|(counts, _)| *counts > now);
        match event {
            Event::Fault(fault) => totals.faults[fault as usize],
            Event::Received => totals.received.packets,
            Event::ReceivedData => totals.received.data,
            Event::Sent => totals.sent.packets - to_come().count() as u64,
            Event::SentData => {
                totals.sent.data - to_come().map(|&(_, length)| u64::from(length)).sum::<u64>()
            }
            Event::Waited => {
                let under_way = self.queues.asked_since(port).map_or(0, |asked| {
                    let first = self.align(asked.max(totals.free_from), self.timing.round);
                    let counted = now.0.checked_sub((first + self.timing.verdict).0);
                    counted.map_or(0, |cycles| cycles / self.timing.round + 1)
                });
                totals.waited - u64::from(totals.last_wait > now) + under_way
            }
        }
    }
}
