//! The packets that have to come out, in their order, and those that may be missing.

use std::collections::VecDeque;

use crosslane_spec::packet::{FECN, Lrh};
use crosslane_spec::pins::End;
use crosslane_spec::{Lane, Lid, Marking, Port, SwitchConfig};

use super::header;

/// A packet, or a copy of one, that has to come out.
#[derive(Clone)]
pub struct Due {
    pub output: Port,
    pub lane: Lane,
    /// Its words as they must leave, but for lane and FECN.
    pub bytes: Vec<u8>,
    pub end: End,
}

struct Expected {
    due: Due,
    /// It may have found its input's VL15 buffer full.
    is_doubtful: bool,
    /// The writes before it to the tables that a multicast copy follows.
    remaps: u64,
}

/// What a VL15 packet that starts now would find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mailbox {
    Empty,
    Full,
    /// The packet before it may have been discarded.
    Unknown,
}

pub struct Dues {
    ports: usize,
    lanes: usize,
    marks: bool,
    /// By input: for each output the flows of its lanes and of multicast, and then that of VL15.
    flows: Vec<Vec<VecDeque<Expected>>>,
    /// A bit for each output that has been down or has had a lifetime.
    pub lossy: u64,
    pub remaps: u64,
    /// Packets that a later one has shown to be missing.
    pub lost: u64,
}

impl Dues {
    pub fn new(config: &SwitchConfig) -> Self {
        let (ports, lanes) = (config.crossbar_ports(), config.lanes);
        let flows = || (0..=ports * (lanes + 1)).map(|_| VecDeque::new()).collect();
        Self {
            ports,
            lanes,
            marks: config.congestion.marking != Marking::None,
            flows: (0..ports).map(|_| flows()).collect(),
            lossy: 0,
            remaps: 0,
            lost: 0,
        }
    }

    pub fn mailbox(&self, input: Port) -> Mailbox {
        let flow = self.flows[input.index()].last().expect("VL15 has a flow");
        match flow.back() {
            None => Mailbox::Empty,
            Some(latest) if self.may_lose(latest) => Mailbox::Unknown,
            Some(_) => Mailbox::Full,
        }
    }

    pub fn push(&mut self, input: Port, due: Due) {
        let is_doubtful = due.lane == Lane::VL15 && self.mailbox(input) != Mailbox::Empty;
        let flow = self.flow(due.output, Lrh { lane: due.lane, ..header(&due.bytes) });
        self.flows[input.index()][flow].push_back(Expected {
            due,
            is_doubtful,
            remaps: self.remaps,
        });
    }

    /// Takes the packet that has left `output` as `bytes`, or says what is wrong with it.
    pub fn take(&mut self, input: Port, output: Port, bytes: &[u8]) -> Result<Due, &'static str> {
        let lrh = header(bytes);
        let at = self.flow(output, lrh);
        let flow = &self.flows[input.index()][at];
        let place =
            flow.iter().position(|next| next.due.output == output && self.fits(next, bytes));
        let place = match place {
            None if flow.is_empty() => return Err("that was not due"),
            None => return Err("that has changed"),
            Some(place) => place,
        };
        // Copies keep their order only among those that follow the same tables.
        let path = |expected: &Expected| {
            let lrh = header(&expected.due.bytes);
            is_copy(lrh).then_some((lrh.dlid, lrh.sl, expected.remaps))
        };
        let own_path = is_copy(lrh).then_some((lrh.dlid, lrh.sl, self.remaps));
        let passed: Vec<_> = (0..place).filter(|&ahead| path(&flow[ahead]) == own_path).collect();
        if !passed.iter().all(|&ahead| self.may_lose(&flow[ahead])) {
            return Err("that is out of order");
        }
        let flow = &mut self.flows[input.index()][at];
        let taken = flow.remove(place).expect("it was found there");
        passed.iter().rev().for_each(|&ahead| _ = flow.remove(ahead));
        self.lost += passed.len() as u64;
        Ok(taken.due)
    }

    /// How many have not come out, or none if any of those must.
    pub fn missing(&self) -> Option<u64> {
        let mut left = self.flows.iter().flatten().flatten();
        left.try_fold(self.lost, |lost, expected| self.may_lose(expected).then_some(lost + 1))
    }

    fn may_lose(&self, expected: &Expected) -> bool {
        expected.is_doubtful || self.lossy >> expected.due.output.index() & 1 == 1
    }

    fn fits(&self, Expected { due, remaps, .. }: &Expected, bytes: &[u8]) -> bool {
        let (lrh, mut allowed) = (header(bytes), due.bytes.clone());
        let lane = if is_copy(lrh) && *remaps != self.remaps { lrh.lane } else { due.lane };
        allowed[0] = lane.0 << 4 | allowed[0] & 0xF;
        let is_markable = self.marks && !is_copy(lrh) && lrh.lane != Lane::VL15;
        let fecn = lrh.next.fecn_byte().filter(|_| is_markable);
        if let Some(at) = fecn.filter(|&at| at < bytes.len().min(allowed.len())) {
            allowed[at] |= bytes[at] & FECN;
        }
        allowed == bytes
    }

    fn flow(&self, output: Port, lrh: Lrh) -> usize {
        let lane = if is_copy(lrh) { self.lanes } else { lrh.lane.index().min(self.lanes) };
        match lrh.lane {
            Lane::VL15 => self.ports * (self.lanes + 1),
            _ => output.index() * (self.lanes + 1) + lane,
        }
    }
}

fn is_copy(lrh: Lrh) -> bool {
    lrh.dlid >= Lid::FIRST_MULTICAST && lrh.lane != Lane::VL15
}
