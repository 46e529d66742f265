//! From the wire to the core's pins.

use crosslane_spec::link::{LinkFault, LinkShape};
use crosslane_spec::packet::{LENGTH_UNIT, Lrh};
use crosslane_spec::pins::End;
use crosslane_spec::wire::{self, FlowControl};

use super::buffer::Buffer;
use super::lag::Lag;
use super::pins::header;
use super::{CoreWord, FrameEnd, WireWord};

/// What a frame turned out to be.
pub enum Verdict {
    Packet(Lrh),
    Report(FlowControl),
    Fault(LinkFault),
}

/// A frame that is coming in.
struct Frame {
    bytes: Vec<u8>,
    lrh: Lrh,
    /// The buffer had room for it.
    has_room: bool,
}

pub struct Receiver {
    shape: LinkShape,
    lanes: usize,
    /// The latest word on the pins did not end its frame.
    mid_frame: bool,
    from_wire: Lag<WireWord>,
    frame: Option<Frame>,
    pub buffer: Buffer,
}

impl Receiver {
    pub fn new(shape: &LinkShape, lanes: usize) -> Self {
        Self {
            shape: shape.clone(),
            lanes,
            mid_frame: false,
            from_wire: Lag::new(shape.check_delay),
            frame: None,
            buffer: Buffer::new(shape.room(shape.rx_depth)),
        }
    }

    pub fn take(&mut self, now: u64, word: Option<&WireWord>, listening: bool) {
        let cut_off = || WireWord {
            data: vec![0; self.shape.units * LENGTH_UNIT],
            end: Some(FrameEnd { bad: true, ..FrameEnd::default() }),
        };
        let word = if listening { word.cloned() } else { self.mid_frame.then(cut_off) };
        self.mid_frame = word.as_ref().map_or(self.mid_frame, |word| word.end.is_none());
        self.from_wire.put(now, word);
    }

    pub fn deliver(&mut self, now: u64) -> Option<CoreWord> {
        self.buffer.remove(now)
    }

    /// Buffers the word that gets that far now, and judges the frame if that was its last.
    pub fn judge(&mut self, now: u64) -> Option<Verdict> {
        let word = self.from_wire.due(now)?;
        let (lrh, has_room) = (header(&word.data), self.buffer.has_room());
        let mut frame = self.frame.take().unwrap_or(Frame { bytes: Vec::new(), lrh, has_room });
        let (stored, length) = (frame.bytes.len(), frame.lrh.bytes());
        frame.bytes.extend(word.bytes());
        if frame.has_room && self.shape.packet_bytes.contains(&length) && stored < length {
            let end = (stored + word.data.len() >= length).then_some(End::Good);
            self.buffer.add(CoreWord { data: word.data, end });
        }
        let Some(end) = word.end else {
            self.frame = Some(frame);
            return None;
        };
        let verdict = self.examine(&frame, end).unwrap_or_else(Verdict::Fault);
        match verdict {
            Verdict::Packet(_) => self.buffer.commit(now),
            _ => self.buffer.abort(),
        }
        Some(verdict)
    }

    fn examine(&self, frame: &Frame, end: FrameEnd) -> Result<Verdict, LinkFault> {
        if end.bad {
            return Err(LinkFault::ArrivedBad);
        }
        let covered = wire::unseal(&frame.bytes).filter(|covered| !covered.is_empty());
        let length = covered.ok_or(LinkFault::BadCrc)?.len();
        if end.flow {
            let report = frame.bytes[..].try_into().ok().and_then(FlowControl::parse);
            let report = report.filter(|report| report.lane.index() < self.lanes);
            report.map(Verdict::Report).ok_or(LinkFault::BadFlowControl)
        } else if length != frame.lrh.bytes() || !self.shape.packet_bytes.contains(&length) {
            Err(LinkFault::BadLength)
        } else {
            frame.has_room.then_some(Verdict::Packet(frame.lrh)).ok_or(LinkFault::Overflow)
        }
    }
}
