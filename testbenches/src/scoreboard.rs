//! Checks the switch against what was sent into it, knowing nothing of its timing.
//!
//! The golden model and the hardware could agree and both be wrong; this is what would notice.

use std::collections::VecDeque;

use crosslane_spec::packet::{self, FECN, Lrh};
use crosslane_spec::pins::{End, Links, ones};
use crosslane_spec::registers::Fault;
use crosslane_spec::{Blocks, Lane, Marking, Port, SwitchConfig};

use crate::Coverage;

pub type Verdict<T = ()> = Result<T, String>;

/// A packet that has to come out.
pub struct Due {
    pub output: Port,
    pub lane: Lane,
    /// Its words as they must leave, but for lane and FECN.
    pub bytes: Vec<u8>,
    pub end: End,
}

/// One direction of one lane of one port.
#[derive(Clone, Copy, Default)]
pub struct Ledger {
    pub limit: Blocks,
    pub spent: Blocks,
}

pub struct Scoreboard {
    config: SwitchConfig,
    /// By input, output and output lane: in the order that they must leave.
    due: Vec<VecDeque<Due>>,
    outstanding: usize,
    /// By output: the words so far.
    leaving: Vec<Vec<u8>>,
    mid_packet: u64,
    /// By port and lane.
    inbound: Vec<[Ledger; 16]>,
    outbound: Vec<[Ledger; 16]>,
    /// By input and cause, since reset.
    faults: Vec<[u64; Fault::COUNT]>,
    pub delivered: u64,
    pub coverage: Coverage,
}

impl Scoreboard {
    pub fn new(config: &SwitchConfig) -> Self {
        let ports = config.ports;
        Self {
            config: config.clone(),
            due: (0..ports * ports * config.lanes).map(|_| VecDeque::new()).collect(),
            outstanding: 0,
            leaving: vec![Vec::new(); ports],
            mid_packet: 0,
            inbound: vec![Default::default(); ports],
            outbound: vec![Default::default(); ports],
            faults: vec![Default::default(); ports],
            delivered: 0,
            coverage: Coverage::default(),
        }
    }

    /// Forgets all that a reset wipes from the switch.
    pub fn reset(&mut self) {
        let (delivered, coverage) = (self.delivered, std::mem::take(&mut self.coverage));
        *self = Self { delivered, coverage, ..Self::new(&self.config) };
    }

    /// Whether every packet that has to come out has.
    pub fn is_drained(&self) -> bool {
        self.outstanding == 0
    }

    /// The credit that the switch has given a sender, and that the sender has spent.
    pub fn inbound(&self, input: Port, lane: Lane) -> Ledger {
        self.inbound[input.index()][lane.index()]
    }

    pub fn spend(&mut self, input: Port, lrh: Lrh) {
        self.inbound[input.index()][lrh.lane.index()].spent += lrh.blocks();
    }

    pub fn expect(&mut self, input: Port, due: Due) {
        let flow = self.flow(input, due.output, due.lane);
        self.due[flow].push_back(due);
        self.outstanding += 1;
    }

    pub fn expect_count(&mut self, input: Port, fault: Fault) {
        self.faults[input.index()][fault as usize] += 1;
        self.coverage.faults[fault as usize] += 1;
        self.coverage.dropped +=
            u64::from(!matches!(fault, Fault::WrongLength | Fault::ArrivedBad));
    }

    /// A receiver has raised its limit.
    pub fn grant(&mut self, output: Port, lane: Lane, limit: Blocks) {
        let ledger = &mut self.outbound[output.index()][lane.index()];
        self.coverage.credit_wraps += u64::from(limit < ledger.limit);
        ledger.limit = limit;
    }

    /// Takes a cycle's outputs, and passes on the header of each packet that ends in it.
    pub fn observe(&mut self, tx: &Links, mut ended: impl FnMut(Port, Lrh)) -> Verdict {
        for (index, message) in tx.messages().enumerate() {
            if let Some((lane, limit)) = message.as_credit() {
                self.hear(Port::at(index), lane, limit)?;
            }
        }
        if let Some(index) = ones(self.mid_packet & !tx.valid).next() {
            return Err(format!("port {} left a gap in a packet", Port::at(index)));
        }
        for index in ones(tx.valid & !self.mid_packet) {
            self.charge(Port::at(index), header(tx.word(index)))?;
        }
        for index in ones(tx.valid) {
            self.leaving[index].extend_from_slice(tx.word(index));
            if let Some(end) = tx.end(index) {
                ended(Port::at(index), self.deliver(Port::at(index), end)?);
                self.leaving[index].clear();
            }
        }
        self.mid_packet = tx.valid & !tx.last;
        Ok(())
    }

    /// Once drained, every sender must have all of its credit again.
    pub fn audit_credit(&self) -> Verdict {
        for (input, ledgers) in self.inbound.iter().enumerate() {
            for (lane, ledger) in ledgers.iter().enumerate().take(self.config.lanes) {
                let (credit, share) = (ledger.limit - ledger.spent, self.config.lane_blocks());
                if credit != share {
                    let port = Port::at(input);
                    return Err(format!(
                        "lane {lane} of port {port} ends with {credit} of {share} blocks"
                    ));
                }
            }
        }
        Ok(())
    }

    pub fn audit_count(&self, input: Port, fault: Fault, read: u32) -> Verdict {
        let expected =
            self.faults[input.index()][fault as usize].min(self.config.largest_count().into());
        if u64::from(read) == expected {
            return Ok(());
        }
        Err(format!("port {input} counted {read} of {expected} packets as {fault}"))
    }

    fn hear(&mut self, input: Port, lane: Lane, limit: Blocks) -> Verdict {
        let ledger = &mut self.inbound[input.index()][lane.index()];
        self.coverage.credit_wraps += u64::from(limit < ledger.limit);
        ledger.limit = limit;
        let beyond_buffer = ledger.spent + self.config.lane_blocks() + Blocks(1);
        // Half of the counters' range lies ahead; a sender in debt may use all that lies behind.
        if limit - beyond_buffer < Blocks::WINDOW - Blocks(256) {
            return Err(format!("port {input} gave lane {lane} more credit than its buffer holds"));
        }
        Ok(())
    }

    fn charge(&mut self, output: Port, lrh: Lrh) -> Verdict {
        let ledger = &mut self.outbound[output.index()][lrh.lane.index()];
        ledger.spent += lrh.blocks();
        if ledger.limit.covers(ledger.spent) {
            return Ok(());
        }
        Err(format!("port {output} sent on lane {} without credit", lrh.lane))
    }

    fn deliver(&mut self, output: Port, end: End) -> Verdict<Lrh> {
        let lrh = header(&self.leaving[output.index()]);
        // Senders put their port's number in SLID.
        let known = (1..=self.config.ports).contains(&lrh.slid.0.into())
            && lrh.lane.index() < self.config.lanes;
        let flow = known.then(|| self.flow(Port(lrh.slid.0 as u8), output, lrh.lane));
        let complaint = |what| {
            format!("port {output} sent a packet from {} on lane {} {what}", lrh.slid, lrh.lane)
        };
        let due = flow.and_then(|flow| self.due[flow].pop_front());
        let mut due = due.ok_or_else(|| complaint("that was not due"))?;
        self.outstanding -= 1;

        let bytes = &self.leaving[output.index()];
        due.bytes[0] = due.lane.0 << 4 | due.bytes[0] & 0xF;
        let fecn = lrh.next.fecn_byte().filter(|_| self.config.congestion.marking != Marking::None);
        if let Some(at) = fecn.filter(|&at| at < bytes.len().min(due.bytes.len())) {
            self.coverage.marked += u64::from(bytes[at] & !due.bytes[at] & FECN != 0);
            due.bytes[at] |= bytes[at] & FECN;
        }
        if *bytes != due.bytes {
            return Err(complaint("that is out of order or changed"));
        }
        if end != due.end {
            return Err(complaint("with the wrong end"));
        }
        if end == End::Bad {
            self.coverage.ended_bad += 1;
            return Ok(lrh);
        }
        let (covered, icrc) = bytes[..lrh.bytes()].split_last_chunk().expect("a whole packet");
        if packet::icrc(covered).is_some_and(|computed| computed != *icrc) {
            return Err(complaint("whose ICRC is wrong"));
        }
        self.delivered += 1;
        Ok(lrh)
    }

    fn flow(&self, input: Port, output: Port, lane: Lane) -> usize {
        (input.index() * self.config.ports + output.index()) * self.config.lanes + lane.index()
    }
}

fn header(bytes: &[u8]) -> Lrh {
    Lrh::parse(*bytes.first_chunk().expect("a word holds an LRH"))
}

#[cfg(test)]
mod tests;
