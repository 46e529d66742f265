//! A host's receiving side.

use std::collections::VecDeque;

use crosslane_sim::link::CoreWord;
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::{Control, End};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Lane, SwitchConfig};

use super::post::Post;

pub struct Sink {
    now: u64,
    /// When it advertises its buffers, one lane a cycle.
    wakes: u64,
    limits: Vec<Blocks>,
    received: Vec<Blocks>,
    /// The credit that it has yet to give.
    owed: VecDeque<(Lane, Blocks)>,
    arriving: Vec<u8>,
    next_start: u64,
    was_overrun: bool,
}

impl Sink {
    pub fn new(config: &SwitchConfig, wakes: u64) -> Self {
        Self {
            now: 0,
            wakes,
            limits: vec![Blocks(0); config.lanes],
            received: vec![Blocks(0); config.lanes],
            owed: (0..config.lanes).map(|lane| (Lane(lane as u8), config.lane_blocks())).collect(),
            arriving: Vec::new(),
            next_start: 0,
            was_overrun: false,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.now >= self.wakes + self.limits.len() as u64
    }

    /// Whether a packet has come without credit since the last call. It gets its credit back.
    pub fn take_overrun(&mut self) -> bool {
        std::mem::take(&mut self.was_overrun)
    }

    /// This cycle's message.
    pub fn free(&mut self, stalled: bool) -> Option<Control> {
        let waits = if self.is_ready() { stalled } else { self.now < self.wakes };
        let (lane, blocks) = self.owed.pop_front_if(|_| !waits)?;
        self.limits[lane.index()] += blocks;
        Some(Control::credit(lane, self.limits[lane.index()]))
    }

    /// Takes this cycle's word, and moves to the next.
    pub fn take(&mut self, word: Option<&CoreWord>, post: &mut Post) -> Result<(), String> {
        let (now, starts) = (self.now, self.arriving.is_empty());
        self.now += 1;
        let Some(CoreWord { data, end }) = word else {
            return if starts { Ok(()) } else { Err("a packet has a gap".into()) };
        };
        if starts && now < std::mem::replace(&mut self.next_start, now + SPACING) {
            return Err("a packet starts too soon".into());
        }
        self.arriving.extend(data);
        let Some(end) = *end else { return Ok(()) };
        let words = std::mem::take(&mut self.arriving);
        let lrh = Lrh::parse(*words.first_chunk().expect("a word holds an LRH"));
        if end == End::Bad || words.len() != lrh.bytes().next_multiple_of(data.len()) {
            return Err("a packet ends as bad, or not where its PktLen does".into());
        }
        if let Some(received) = self.received.get_mut(lrh.lane.index()) {
            *received += lrh.blocks();
            self.was_overrun |= !self.limits[lrh.lane.index()].covers(*received);
            self.owed.push_back((lrh.lane, lrh.blocks()));
        }
        post.deliver(&words[..lrh.bytes()])
    }
}
