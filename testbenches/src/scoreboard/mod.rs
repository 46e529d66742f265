//! Checks the switch against what was sent into it, knowing nothing of its timing.
//!
//! The golden model and the hardware could agree and both be wrong; this is what would notice.

mod dues;
mod tallies;
#[cfg(test)]
mod tests;

use crosslane_spec::counters::{Event, Fault};
use crosslane_spec::lanes::NO_LIFETIME;
use crosslane_spec::packet::{self, FECN, Lrh};
use crosslane_spec::pins::{End, Links, ones};
use crosslane_spec::registers::{Register, index};
use crosslane_spec::{Blocks, Lane, Lid, Port, SwitchConfig};

use self::dues::Dues;
pub use self::dues::{Due, Mailbox};
use self::tallies::Tallies;
pub use self::tallies::{Reading, is_loss};
use crate::Coverage;

pub type Verdict<T = ()> = Result<T, String>;

/// One direction of one lane of one port.
#[derive(Clone, Copy, Default)]
pub struct Ledger {
    pub limit: Blocks,
    pub spent: Blocks,
}

pub struct Scoreboard {
    config: SwitchConfig,
    dues: Dues,
    /// By output: the words so far.
    leaving: Vec<Vec<u8>>,
    mid_packet: u64,
    /// By port and lane.
    inbound: Vec<[Ledger; 16]>,
    outbound: Vec<[Ledger; 16]>,
    tallies: Tallies,
    /// VL15 packets that were sure to find no room.
    turned_away: u64,
    pub delivered: u64,
    pub coverage: Coverage,
}

impl Scoreboard {
    pub fn new(config: &SwitchConfig) -> Self {
        let (ports, mut dues) = (config.crossbar_ports(), Dues::new(config));
        dues.lossy = if config.lane_rules.lifetime < NO_LIFETIME { !0 } else { 0 };
        Self {
            config: config.clone(),
            dues,
            leaving: vec![Vec::new(); ports],
            mid_packet: 0,
            inbound: vec![Default::default(); ports],
            outbound: vec![Default::default(); ports],
            tallies: Tallies::default(),
            turned_away: 0,
            delivered: 0,
            coverage: Coverage::default(),
        }
    }

    /// Forgets all that a reset wipes from the switch.
    pub fn reset(&mut self) {
        let (delivered, coverage) = (self.delivered, std::mem::take(&mut self.coverage));
        *self = Self { delivered, coverage, ..Self::new(&self.config) };
    }

    pub fn mailbox(&self, input: Port) -> Mailbox {
        self.dues.mailbox(input)
    }

    /// The links of these ports are down.
    pub fn note_down(&mut self, ports: u64) {
        self.dues.lossy |= ports;
    }

    /// A management write takes effect.
    pub fn note_write(&mut self, address: u32, value: u32) {
        self.tallies.note_write(address);
        let port = self.config.port_numbered(index::PORT.of(address));
        match (Register::at(address), port) {
            (Some(Register::Multicast | Register::SlToLane), _) => self.dues.remaps += 1,
            (Some(register @ Register::Lifetime), Some(port)) => {
                let is_on = value & register.describe().max() < NO_LIFETIME.into();
                self.dues.lossy |= u64::from(is_on) << port.index();
            }
            _ => {}
        }
    }

    pub fn note_received(&mut self, input: Port, lrh: Lrh) {
        self.tallies.add(input, Event::Received, 1);
        self.tallies.add(input, Event::ReceivedData, lrh.length.into());
    }

    /// The credit that the switch has given a sender, and that the sender has spent.
    pub fn inbound(&self, input: Port, lane: Lane) -> Ledger {
        self.inbound[input.index()][lane.index()]
    }

    pub fn spend(&mut self, input: Port, lrh: Lrh) {
        self.inbound[input.index()][lrh.lane.index()].spent += lrh.blocks();
    }

    pub fn expect(&mut self, input: Port, due: Due) {
        self.dues.push(input, due);
    }

    pub fn expect_count(&mut self, input: Port, fault: Fault) {
        self.tallies.add(input, Event::Fault(fault), 1);
        self.turned_away += u64::from(is_loss(fault));
        self.coverage.faults[fault as usize] += u64::from(!is_loss(fault));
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
            self.begin(Port::at(index), header(tx.word(index)), tx.message(index).port())?;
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

    /// Once drained, every sender has all of its credit again, and no packet is still due.
    pub fn audit_drain(&self) -> Verdict {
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
        self.missing().map(drop)
    }

    /// Takes the packets that have not come out as lost. From here on, none may be.
    pub fn write_off(&mut self) -> Verdict {
        let lost = self.missing()?;
        self.dues = Dues::new(&self.config);
        self.dues.lost = lost;
        Ok(())
    }

    pub fn audit_count(&mut self, reading: &Reading, read: u32) -> Verdict {
        if let Some(loss) = self.tallies.audit(reading, read)? {
            self.coverage.faults[loss as usize] += u64::from(read);
        }
        Ok(())
    }

    /// Once every counter is read: no packet is missing that none of them counted.
    pub fn audit_losses(&self) -> Verdict {
        self.tallies.audit_losses(self.missing()? + self.turned_away)
    }

    fn missing(&self) -> Verdict<u64> {
        self.dues.missing().ok_or_else(|| "packets are stuck in the switch".into())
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

    fn begin(&mut self, output: Port, lrh: Lrh, named: u8) -> Verdict {
        self.tallies.add(output, Event::Sent, 1);
        self.tallies.add(output, Event::SentData, lrh.length.into());
        let origin = self.sender(lrh).map(|input| self.config.number_of(input));
        if self.config.number_of(output) == 0 && origin != Some(named.into()) {
            return Err(format!("port 0 named port {named} beside a packet from {}", lrh.slid));
        }
        if lrh.lane == Lane::VL15 {
            return Ok(());
        }
        let ledger = &mut self.outbound[output.index()][lrh.lane.index()];
        ledger.spent += lrh.blocks();
        if ledger.limit.covers(ledger.spent) {
            return Ok(());
        }
        Err(format!("port {output} sent on lane {} without credit", lrh.lane))
    }

    fn deliver(&mut self, output: Port, end: End) -> Verdict<Lrh> {
        let bytes = &self.leaving[output.index()];
        let lrh = header(bytes);
        let complaint = |what| {
            format!("port {output} sent a packet from {} on lane {} {what}", lrh.slid, lrh.lane)
        };
        let input = self.sender(lrh).ok_or_else(|| complaint("that was not due"))?;
        let due = self.dues.take(input, output, bytes).map_err(complaint)?;
        if let Some(at) = lrh.next.fecn_byte().filter(|&at| at < bytes.len()) {
            self.coverage.marked += u64::from(bytes[at] & !due.bytes[at] & FECN != 0);
        }
        self.coverage.urgent += u64::from(lrh.lane == Lane::VL15);
        self.coverage.copies +=
            u64::from((Lid::FIRST_MULTICAST..Lid::PERMISSIVE).contains(&lrh.dlid));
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

    /// Senders put their port in SLID.
    fn sender(&self, lrh: Lrh) -> Option<Port> {
        (1..=self.config.crossbar_ports())
            .contains(&lrh.slid.0.into())
            .then_some(Port(lrh.slid.0 as u8))
    }
}

fn header(bytes: &[u8]) -> Lrh {
    Lrh::parse(*bytes.first_chunk().expect("a word holds an LRH"))
}
