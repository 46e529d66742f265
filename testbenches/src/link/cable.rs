//! One direction of the wire, and the harm that it does to frames.

use std::collections::VecDeque;

use crosslane_sim::link::WireWord;
use crosslane_sim::random::Rng;
use crosslane_spec::packet::LENGTH_UNIT;
use rand::Rng as _;
use rand::seq::IndexedRandom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// One bit flips.
    Bit,
    /// Up to 16 neighbouring bits do.
    Burst,
    /// The whole frame vanishes.
    Loss,
    /// One word does.
    Gap,
    /// A word gains an end, or loses it.
    End,
    /// A packet passes for flow control, or the reverse.
    Kind,
    /// The last word gets a random length.
    Length,
    /// `bad` flips.
    Mark,
}

impl Harm {
    pub const ALL: [Self; 8] = [
        Self::Bit,
        Self::Burst,
        Self::Loss,
        Self::Gap,
        Self::End,
        Self::Kind,
        Self::Length,
        Self::Mark,
    ];
}

pub struct Cable {
    words: VecDeque<Option<WireWord>>,
    mid_frame: bool,
    /// What this frame is yet to suffer.
    fate: Option<Harm>,
    /// Frames harmed.
    pub harmed: u64,
}

impl Cable {
    pub fn new(delay: u64) -> Self {
        Self { words: vec![None; delay as usize].into(), mid_frame: false, fate: None, harmed: 0 }
    }

    /// Takes a cycle's word and gives the one that arrives. A `share` of frames suffers one of `harms`.
    pub fn carry(
        &mut self,
        word: Option<WireWord>,
        is_up: bool,
        share: f64,
        harms: &[Harm],
        rng: &mut Rng,
    ) -> Option<WireWord> {
        let word = word.and_then(|word| {
            if !std::mem::replace(&mut self.mid_frame, word.end.is_none()) {
                self.fate = harms.choose(rng).copied().filter(|_| rng.random_bool(share));
                self.harmed += u64::from(self.fate.is_some());
            }
            self.harm(word, rng)
        });
        self.words.push_back(word);
        if !is_up {
            self.words.iter_mut().for_each(|word| *word = None);
        }
        self.words.pop_front().flatten()
    }

    fn harm(&mut self, mut word: WireWord, rng: &mut Rng) -> Option<WireWord> {
        let harm = match self.fate {
            Some(Harm::Loss) => return None,
            Some(Harm::Kind | Harm::Length | Harm::Mark) if word.end.is_none() => {
                return Some(word);
            }
            Some(harm) if word.end.is_some() || rng.random_bool(0.2) => harm,
            _ => return Some(word),
        };
        self.fate = None;
        match (harm, &mut word.end) {
            (Harm::Bit | Harm::Burst, _) => {
                let bits = 8 * word.bytes().len();
                let first = rng.random_range(0..bits);
                let span = if harm == Harm::Burst { 16 } else { 1 };
                for bit in (first..bits).take(span).filter(|&bit| bit == first || rng.random()) {
                    word.data[bit / 8] ^= 1 << (bit % 8);
                }
            }
            (Harm::End, end) => *end = end.xor(Some(<_>::default())),
            (Harm::Kind, Some(end)) => end.flow ^= true,
            (Harm::Length, Some(end)) => {
                end.units = rng.random_range(0..word.data.len() / LENGTH_UNIT)
            }
            (Harm::Mark, Some(end)) => end.bad ^= true,
            _ => return None,
        }
        Some(word)
    }
}
