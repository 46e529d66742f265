//! What each port has counted.
//!
//! Departures and waits are booked when a packet is matched, which is not when they count. A read
//! makes up for the difference, so that a packet needs no event for them.

use std::collections::HashMap;

use crosslane_spec::counters::{Counter, Event, Fault};
use crosslane_spec::registers::{Register, index};
use crosslane_spec::timing::{SENT_LEAD, Timing};
use crosslane_spec::{Cycle, Port};

use super::ports::Output;
use super::{Switch, align};

#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    packets: u64,
    /// The sum of their PktLen.
    data: u64,
}

impl Traffic {
    #[inline]
    pub fn add(&mut self, length: u16) {
        self.packets += 1;
        self.data += u64::from(length);
    }
}

/// An output's totals since reset.
#[derive(Clone, Default)]
pub(super) struct Outflow {
    sent: Traffic,
    /// When the latest two packets leave, and their PktLen. No older one can be yet to count.
    leaving: [Cycle; 2],
    lengths: [u16; 2],
    waited: u64,
    /// Whether the round before the latest match was one of those.
    waited_last: bool,
    /// Since when the output has been taking part in rounds, or when it will again.
    pub free_from: Cycle,
}

impl Outflow {
    #[inline]
    pub fn send(&mut self, leaves: Cycle, length: u16) {
        self.sent.add(length);
        (self.leaving, self.lengths) = ([leaves, self.leaving[0]], [length, self.lengths[0]]);
    }
}

impl<const W: usize> Output<W> {
    /// Books the rounds that it waited before its match at `now`.
    #[inline(always)]
    pub fn end_wait(&mut self, now: Cycle, timing: &Timing) {
        let since = self.asked_since().unwrap_or(now).max(self.outflow.free_from);
        let rounds = (now - since) / timing.round;
        self.outflow.waited += rounds;
        self.outflow.waited_last = rounds > 0;
    }
}

pub(super) struct Counters {
    /// By port.
    faults: Vec<[u64; Fault::COUNT]>,
    /// By address: the total at which it was last cleared.
    cleared: HashMap<u32, u64>,
}

impl Counters {
    pub fn new(ports: usize) -> Self {
        Self { faults: vec![[0; _]; ports], cleared: HashMap::new() }
    }

    pub fn count(&mut self, port: Port, fault: Fault) {
        self.faults[port.index()][fault as usize] += 1;
    }
}

impl<const W: usize> Switch<W> {
    /// The packets that `output` has been given to send.
    pub fn sent(&self, output: Port) -> u64 {
        self.outputs[output.index()].outflow.sent.packets
    }

    /// Reads the counter at `address` as it stands at `now`, if there is one, and may clear it.
    pub(super) fn look(&mut self, now: Cycle, address: u32, clear: bool) -> Option<u32> {
        let port = self.design.config.port_numbered(index::PORT.of(address))?;
        let (register, at) = (Register::at(address)?, index::CAUSE.of(address));
        let (bits, total) = if register == Register::Faults {
            (
                self.design.config.counter_bits,
                self.total(now, port, Event::Fault(*Fault::ALL.get(at)?)),
            )
        } else {
            let sum = Counter::ALL.get(at).filter(|_| self.design.config.port_counters)?.describe();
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
        let (received, output) = (self.inputs[port.index()].received, &self.outputs[port.index()]);
        let (outflow, Timing { round, verdict, .. }) = (&output.outflow, self.design.timing);
        let latest = outflow.leaving.into_iter().zip(outflow.lengths);
        let to_come = latest.filter(|&(leaves, _)| leaves > now + SENT_LEAD);
        match event {
            Event::Fault(fault) => self.counters.faults[port.index()][fault as usize],
            Event::Received => received.packets,
            Event::ReceivedData => received.data,
            Event::Sent => outflow.sent.packets - to_come.count() as u64,
            Event::SentData => {
                outflow.sent.data - to_come.map(|(_, length)| u64::from(length)).sum::<u64>()
            }
            Event::Waited => {
                let under_way = output.asked_since().map_or(0, |asked| {
                    let first = align(self.epoch, asked.max(outflow.free_from), round);
                    now.0.checked_sub((first + verdict).0).map_or(0, |cycles| cycles / round + 1)
                });
                let is_early = outflow.waited_last && output.latest.round + verdict > now + round;
                outflow.waited - u64::from(is_early) + under_way
            }
        }
    }
}
