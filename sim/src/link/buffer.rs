//! Packets that wait for the wire, or for the core.

use std::collections::VecDeque;

use crosslane_spec::link::{BUFFER_DELAY, ROOM_DELAY};
use crosslane_spec::timing::SPACING;

use super::CoreWord;

pub struct Buffer {
    /// The highest level at which it takes another packet.
    room: usize,
    /// Words that can still be taken back.
    pending: Vec<CoreWord>,
    /// The others, each with the cycle from which it can leave.
    words: VecDeque<(u64, CoreWord)>,
    /// The words that it held as each of the latest cycles ended, the latest first.
    levels: [usize; ROOM_DELAY as usize],
    /// When the next packet may start; none while one is leaving.
    next_start: Option<u64>,
    started: u64,
}

impl Buffer {
    pub fn new(room: usize) -> Self {
        let (pending, words) = Default::default();
        Self { room, pending, words, levels: Default::default(), next_start: Some(0), started: 0 }
    }

    /// The words that it held as the cycle `ago` before this one ended.
    pub fn level(&self, ago: u64) -> usize {
        self.levels[ago as usize - 1]
    }

    pub fn has_room(&self) -> bool {
        self.level(ROOM_DELAY) <= self.room
    }

    pub fn add(&mut self, word: CoreWord) {
        self.pending.push(word);
    }

    pub fn commit(&mut self, now: u64) {
        self.words.extend(self.pending.drain(..).map(|word| (now + BUFFER_DELAY, word)));
    }

    pub fn abort(&mut self) {
        self.pending.clear();
    }

    pub fn is_mid_packet(&self) -> bool {
        self.next_start.is_none()
    }

    /// Removes the oldest word, if it may leave now.
    pub fn remove(&mut self, now: u64) -> Option<CoreWord> {
        let earliest = self.next_start.unwrap_or(0);
        let (_, word) = self.words.pop_front_if(|(from, _)| now >= earliest.max(*from))?;
        if !self.is_mid_packet() {
            self.started = now;
        }
        self.next_start = word.end.map(|_| self.started + SPACING);
        Some(word)
    }

    pub fn end_cycle(&mut self) {
        self.levels.rotate_right(1);
        self.levels[0] = self.pending.len() + self.words.len();
    }
}
