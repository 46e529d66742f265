//! What arrives from a far end that is no link at all.

use std::collections::VecDeque;

use crosslane_sim::link::{FrameEnd, WireWord};
use crosslane_sim::random::Rng;
use crosslane_spec::packet::{LENGTH_UNIT, LRH_BYTES, Lrh};
use crosslane_spec::{Lane, SwitchConfig, wire};
use rand::Rng as _;

use super::post::Post;

pub struct Forger {
    config: SwitchConfig,
    words: VecDeque<WireWord>,
}

impl Forger {
    pub fn new(config: &SwitchConfig) -> Self {
        Self { config: config.clone(), words: VecDeque::new() }
    }

    /// Every pin at random.
    pub fn noise(&self, rng: &mut Rng) -> Option<WireWord> {
        let data = random_bytes(self.config.word_bytes(), rng);
        let units = rng.random_range(0..data.len() / LENGTH_UNIT);
        let end = FrameEnd { units, flow: rng.random(), bad: rng.random_bool(0.2) };
        let end = rng.random_bool(0.3).then_some(end);
        rng.random_bool(0.8).then_some(WireWord { data, end })
    }

    /// The next word of frames with a right CRC. `post` learns of them, as some are real packets.
    pub fn forge(&mut self, floods: bool, post: &mut Post, rng: &mut Rng) -> Option<WireWord> {
        if self.words.is_empty() {
            let largest = self.config.largest_packet() / LENGTH_UNIT;
            let units = match rng.random_range(0..20) {
                _ if floods => rng.random_range(5..8),
                0 => rng.random_range(largest - 2..largest + 3),
                1..8 => 1,
                _ => rng.random_range(0..24),
            };
            let mut covered = random_bytes(units * LENGTH_UNIT, rng);
            if let Some(header) = covered.first_chunk_mut::<LRH_BYTES>() {
                let error = if floods || rng.random() { 0 } else { rng.random_range(-2..=2) };
                let (lane, length) = (Lane(rng.random_range(0..16)), units as i16 + error);
                *header = Lrh { lane, length: length as u16, ..Lrh::default() }.to_bytes();
            } else if let Some(op) = covered.first_mut() {
                *op &= 0x3F;
            }
            let flow = !floods && rng.random_bool(if units == 1 { 0.9 } else { 0.1 });
            self.words.extend(WireWord::frame(
                &wire::seal(&covered),
                self.config.word_bytes(),
                flow,
            ));
            post.forge(covered);
        }
        self.words.pop_front()
    }
}

pub fn random_bytes(count: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rng.fill(&mut bytes[..]);
    bytes
}
