//! From the core's pins to the wire.

use std::collections::VecDeque;

use crosslane_spec::link::{INTAKE_DELAY, LinkFault, LinkShape};
use crosslane_spec::packet::{LENGTH_UNIT, Lrh, VCRC_BYTES};
use crosslane_spec::pins::End;
use crosslane_spec::wire::{self, FlowControl};

use super::buffer::Buffer;
use super::lag::Lag;
use super::pins::header;
use super::{CoreWord, FrameEnd, WireWord};

/// What a slot went to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Header(Lrh),
    Report,
    /// The rest of a packet, or nothing.
    Other,
}

/// A packet that the core is sending.
struct Entering {
    lrh: Lrh,
    /// The words that its PktLen still calls for; none if it was refused.
    wanted: usize,
}

pub struct Transmitter {
    shape: LinkShape,
    from_core: Lag<CoreWord>,
    entering: Option<Entering>,
    pub buffer: Buffer,
    /// The words so far of the packet that is leaving.
    leaving: Vec<u8>,
    discarding: bool,
    /// Its last words, once its CRC is known.
    ending: VecDeque<WireWord>,
    follows_packet: bool,
    to_wire: Lag<WireWord>,
}

impl Transmitter {
    pub fn new(shape: &LinkShape) -> Self {
        Self {
            shape: shape.clone(),
            from_core: Lag::new(INTAKE_DELAY),
            entering: None,
            buffer: Buffer::new(shape.room(shape.tx_depth)),
            leaving: Vec::new(),
            discarding: false,
            ending: VecDeque::new(),
            follows_packet: false,
            to_wire: Lag::new(shape.send_delay),
        }
    }

    pub fn take(&mut self, now: u64, word: Option<&CoreWord>) {
        self.from_core.put(now, word.cloned());
    }

    /// Buffers the word that gets that far now. Returns the fault of its packet, if it shows one.
    pub fn admit(&mut self, now: u64) -> Option<(LinkFault, Lrh)> {
        let CoreWord { data, end } = self.from_core.due(now)?;
        let is_final = end.is_some() || !self.from_core.continues(now);
        let mut fault = None;
        let mut packet = self.entering.take().unwrap_or_else(|| {
            let lrh = header(&data);
            let fits = self.shape.packet_bytes.contains(&lrh.bytes()) && self.buffer.has_room();
            fault = (!fits).then_some(LinkFault::Refused);
            Entering { lrh, wanted: if fits { lrh.bytes().div_ceil(data.len()) } else { 0 } }
        });
        if packet.wanted > 0 {
            packet.wanted -= 1;
            let is_whole = packet.wanted == 0 && end.is_some();
            let is_spoiled = !is_whole && (packet.wanted == 0 || is_final);
            fault = is_spoiled.then_some(LinkFault::Spoiled);
            self.buffer.add(CoreWord { data, end: if is_spoiled { Some(End::Bad) } else { end } });
            self.buffer.commit(now);
        }
        let fault = fault.map(|fault| (fault, packet.lrh));
        self.entering = (!is_final).then_some(packet);
        fault
    }

    /// Gives the slot `now` to a packet or to `report`.
    pub fn fill_slot(&mut self, now: u64, report: Option<FlowControl>, link_up: bool) -> Slot {
        let is_between = !self.buffer.is_mid_packet() && self.ending.is_empty();
        let report = report.filter(|_| is_between);
        let yields = std::mem::take(&mut self.follows_packet) && report.is_some();
        let word = if yields { None } else { self.next_word(now) };
        let Some(word) = word else {
            let Some(report) = report else { return Slot::Other };
            let word_bytes = self.shape.units * LENGTH_UNIT;
            self.to_wire.put(now, WireWord::frame(&report.to_bytes(), word_bytes, true).next());
            return Slot::Report;
        };
        let slot = if is_between { Slot::Header(header(&self.leaving)) } else { Slot::Other };
        if is_between {
            self.discarding = !link_up;
        }
        self.follows_packet = word.end.is_some();
        self.to_wire.put(now, (!self.discarding).then_some(word));
        slot
    }

    pub fn on_wire(&mut self, now: u64) -> Option<WireWord> {
        self.to_wire.due(now)
    }

    fn next_word(&mut self, now: u64) -> Option<WireWord> {
        if self.ending.is_empty() {
            let starts = !self.buffer.is_mid_packet();
            let CoreWord { data, end } = self.buffer.remove(now)?;
            if starts {
                self.leaving.clear();
            }
            self.leaving.extend(&data);
            let Some(end) = end else { return Some(WireWord { data, end: None }) };
            self.ending = self.seal(data.len(), end == End::Bad);
        }
        self.ending.pop_front()
    }

    /// The leaving packet's frame, from its last word of data on.
    fn seal(&self, word_bytes: usize, bad: bool) -> VecDeque<WireWord> {
        let bytes = header(&self.leaving).bytes().min(self.leaving.len());
        let mut sealed = wire::seal(&self.leaving[..bytes]);
        if bad {
            sealed[bytes..][..VCRC_BYTES].iter_mut().for_each(|byte| *byte = !*byte);
        }
        let words = WireWord::frame(&sealed[self.leaving.len() - word_bytes..], word_bytes, false);
        let mark =
            |word: WireWord| WireWord { end: word.end.map(|end| FrameEnd { bad, ..end }), ..word };
        words.map(mark).collect()
    }
}
