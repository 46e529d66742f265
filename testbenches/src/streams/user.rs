//! The user of one pair of streams, who also checks that they keep the rules of AXI4-Stream.

use std::collections::VecDeque;

use crosslane_sim::endpoint::{Beat, Streams};
use crosslane_sim::random::Rng;
use crosslane_sim::traffic::Burst;
use crosslane_spec::endpoint::Frame;
use rand::Rng as _;

use super::Tick;
use super::frames::{Frames, noise};
use super::losses::Losses;
use super::mood::Mood;
use crate::stimulus::one_of;

/// What a user did in one cycle.
#[derive(Default)]
pub struct Deeds {
    pub streams: Streams,
    /// A frame has begun that must arrive.
    pub sent: Option<Frame>,
    /// A frame has arrived. Its DLID is not known.
    pub received: Option<Frame>,
}

pub struct User {
    port: usize,
    burst: Burst,
    next_start: u64,
    /// The rest of the frame on offer, and the cycles that are to follow it.
    beats: VecDeque<Beat>,
    pause: u64,
    /// The chance of a gap before each of its beats.
    gappiness: f64,
    is_offering: bool,
    mood: Mood,
    /// The beat that was shown in the cycle before, and not taken.
    untaken: Option<Beat>,
    gathered: Vec<Beat>,
    pub losses: Losses,
}

impl User {
    pub fn new(port: usize, frames: &Frames) -> Self {
        Self {
            port,
            burst: Burst::default(),
            next_start: frames.first_start(port),
            beats: VecDeque::new(),
            pause: 0,
            gappiness: 0.0,
            is_offering: false,
            mood: Mood::new(frames.shares.slow_receivers),
            untaken: None,
            gathered: Vec::new(),
            losses: Losses::default(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.beats.is_empty()
    }

    /// Answers what the streams show. It offers frames during reset too.
    pub fn cycle(
        &mut self,
        tick: &mut Tick,
        shown: &Streams,
        frames: &Frames,
    ) -> Result<Deeds, String> {
        let starts = self.is_idle() && tick.now >= self.next_start && !tick.is_draining;
        let sent = if starts { self.start(tick, frames) } else { None };
        let streams =
            Streams { beat: self.offer(tick, shown.ready), ready: self.mood.is_willing(tick) };
        if self.untaken.take().is_some_and(|beat| Some(&beat) != shown.beat.as_ref()) {
            return Err("a beat changed before it was taken".into());
        }
        let received = match shown.beat.clone() {
            Some(beat) if streams.ready => self.gather(beat, tick)?,
            untaken => {
                self.untaken = untaken;
                None
            }
        };
        Ok(Deeds { streams, sent, received })
    }

    fn start(&mut self, Tick { rng, coverage, .. }: &mut Tick, frames: &Frames) -> Option<Frame> {
        let mut frame = frames.good(self.port, &mut self.burst, rng);
        let loss = frames.spoil(&mut frame, rng);
        let word_bytes = frames.config.word_bytes();
        let is_sparse = rng.random_bool(frames.shares.odd_packets);
        self.beats = match is_sparse {
            true => sparse(&frame, word_bytes, rng),
            false => Beat::dense(&frame.bytes, word_bytes, frame.dlid, frame.sl).into(),
        };
        self.pause = frames.pause(self.port, self.burst, self.beats.len(), rng);
        self.gappiness =
            if rng.random_bool(frames.shares.gaps) { rng.random_range(0.0..0.6) } else { 0.0 };
        coverage.sparse += u64::from(is_sparse);
        if loss.is_some() {
            coverage.refused += 1;
            self.losses.expect(loss);
        }
        loss.is_none().then_some(frame)
    }

    fn offer(&mut self, tick: &mut Tick, ready: bool) -> Option<Beat> {
        let has_gap =
            !self.is_offering && !tick.is_draining && tick.rng.random_bool(self.gappiness);
        let beat = self.beats.front().filter(|_| !has_gap)?.clone();
        self.is_offering = !ready;
        if ready {
            self.beats.pop_front();
            self.next_start = tick.now + 1 + self.pause;
        } else {
            tick.coverage.stalls += 1;
        }
        Some(beat)
    }

    fn gather(&mut self, beat: Beat, tick: &mut Tick) -> Result<Option<Frame>, String> {
        let Beat { last, peer, sl, .. } = beat;
        let word_bytes = beat.data.len();
        self.gathered.push(beat);
        if !last {
            return Ok(None);
        }
        let beats = std::mem::take(&mut self.gathered);
        let bytes: Vec<_> = beats.iter().flat_map(Beat::kept).collect();
        if beats != Beat::dense(&bytes, word_bytes, peer, sl) {
            return Err("a frame came with null bytes, stray bytes or a changing address".into());
        }
        *tick.delivered += 1;
        tick.coverage.empty += u64::from(bytes.is_empty());
        Ok(Some(Frame { slid: peer, sl, bytes, ..Frame::default() }))
    }
}

/// A frame with null bytes anywhere, and with other addresses after its first beat.
fn sparse(frame: &Frame, word_bytes: usize, rng: &mut Rng) -> VecDeque<Beat> {
    let (mut rest, mut beats) = (frame.bytes.iter(), VecDeque::new());
    loop {
        let density = one_of(&[0.0, 0.2, 0.5, 0.9, 1.0], rng);
        let mut beat = Beat {
            data: noise(word_bytes, rng),
            peer: frame.dlid,
            sl: frame.sl,
            ..Beat::default()
        };
        for (lane, byte) in (0..word_bytes).filter(|_| rng.random_bool(density)).zip(&mut rest) {
            beat.data[lane] = *byte;
            beat.keep |= 1 << lane;
        }
        if !beats.is_empty() {
            (beat.peer.0, beat.sl) = (beat.peer.0 ^ 1, beat.sl ^ 1);
        }
        let last = rest.len() == 0 && rng.random_ratio(3, 4);
        beats.push_back(Beat { last, ..beat });
        if last {
            return beats;
        }
    }
}
