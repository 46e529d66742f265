//! What the counters have to read once the switch has drained.

use std::collections::{HashMap, HashSet};

use crosslane_spec::counters::{Counter, Event, Fault};
use crosslane_spec::registers::{BYTE_BITS, Register};
use crosslane_spec::{Port, SwitchConfig};

use super::Verdict;

/// Whether only timing decides which packets meet `fault`, so that just their sum is known.
pub fn is_loss(fault: Fault) -> bool {
    matches!(fault, Fault::Vl15Full | Fault::LinkDown | Fault::Stalled | Fault::Expired)
}

/// One counter of one port.
#[derive(Clone)]
pub struct Reading {
    pub address: u32,
    port: Port,
    name: String,
    largest: u64,
    events: Vec<Event>,
    /// It counts a loss that no other reading does.
    loss: Option<Fault>,
}

impl Reading {
    /// Every counter that the switch has.
    pub fn all(config: &SwitchConfig) -> Vec<Self> {
        let of_port = |port| {
            let address =
                move |register: Register, at| register.address(&[config.number_of(port), at]);
            let faults = Fault::ALL.iter().map(move |&fault| Self {
                address: address(Register::Faults, fault as usize),
                port,
                name: fault.to_string(),
                largest: config.largest_count().into(),
                events: vec![Event::Fault(fault)],
                loss: is_loss(fault).then_some(fault),
            });
            let standard = Counter::ALL.iter().filter(|_| config.port_counters);
            faults.chain(standard.map(move |&counter| Self {
                address: address(Register::Counters, counter as usize),
                port,
                name: counter.to_string(),
                largest: (1 << counter.describe().bits) - 1,
                events: counter.describe().events.into(),
                loss: None,
            }))
        };
        (0..config.crossbar_ports()).map(Port::at).flat_map(of_port).collect()
    }
}

#[derive(Default)]
pub struct Tallies {
    /// Since reset.
    totals: HashMap<(Port, Event), u64>,
    /// The addresses that have been written, which clears a counter at some time or other.
    written: HashSet<u32>,
    losses_counted: u64,
    losses_overflowed: bool,
}

impl Tallies {
    pub fn add(&mut self, port: Port, event: Event, amount: u64) {
        *self.totals.entry((port, event)).or_default() += amount;
    }

    pub fn note_write(&mut self, address: u32) {
        self.written.insert(address >> BYTE_BITS);
    }

    /// Checks a counter, and returns the fault that it counts if that is a loss.
    pub fn audit(&mut self, reading: &Reading, read: u32) -> Verdict<Option<Fault>> {
        let (Reading { address, port, name, largest, events, loss }, read) =
            (reading, u64::from(read));
        if let Some(fault) = *loss {
            self.losses_counted += read;
            self.losses_overflowed |= read == *largest;
            // From here on it is known, for the counters that sum it.
            self.totals.insert((*port, Event::Fault(fault)), read);
            return Ok(*loss);
        }
        let total = |&event| self.totals.get(&(*port, event)).copied().unwrap_or(0);
        let expected = events.iter().map(total).sum::<u64>().min(*largest);
        let least = if self.written.contains(&(address >> BYTE_BITS)) { 0 } else { expected };
        let is_open = |event: &Event| match *event {
            Event::Fault(fault) => is_loss(fault) && self.losses_overflowed,
            event => event == Event::Waited,
        };
        let most = if events.iter().any(is_open) { *largest } else { expected };
        if (least..=most).contains(&read) {
            return Ok(None);
        }
        Err(format!("port {port} counted {read} of {expected} as {name}"))
    }

    /// Once every counter is read: each of the `missing` packets has been counted.
    pub fn audit_losses(&self, missing: u64) -> Verdict {
        let counted = self.losses_counted;
        if counted == missing || (counted < missing && self.losses_overflowed) {
            return Ok(());
        }
        Err(format!("{missing} packets were lost, and {counted} counted"))
    }
}
