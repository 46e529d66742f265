//! A host's sending side.

use std::collections::VecDeque;

use crosslane_sim::link::CoreWord;
use crosslane_sim::random::Rng;
use crosslane_sim::traffic::Lengths;
use crosslane_spec::link::LinkShape;
use crosslane_spec::packet::{LENGTH_UNIT, LRH_BYTES, Lrh};
use crosslane_spec::pins::{Control, End};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Lane, Lid, SwitchConfig};
use rand::Rng as _;
use rand::seq::{IndexedRandom, IteratorRandom};
use strum::VariantArray;

use super::forger::random_bytes;
use super::post::Post;

const LONGEST_GAP: usize = 20;

/// The share of line rate that a host offers, and the shares of packets that stand out.
#[derive(Clone, Copy)]
pub struct Manner {
    pub load: f64,
    pub gaps: f64,
    pub odd: f64,
    pub bad: f64,
}

impl Manner {
    pub const CLEAN: Self = Self { load: 1.0, gaps: 0.0, odd: 0.0, bad: 0.0 };
    pub const SILENT: Self = Self { load: 0.0, ..Self::CLEAN };

    pub fn of(Scenario { traffic, cosim, .. }: &Scenario) -> Self {
        Self {
            load: traffic.load,
            gaps: cosim.gaps,
            odd: cosim.odd_packets,
            bad: cosim.bad_packets,
        }
    }
}

/// A way to break the rules.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Mischief {
    /// PktLen is anything.
    Length,
    /// It has any number of words.
    Words,
    /// It stops without an end.
    Unfinished,
    Bad,
    /// The next follows at once.
    Crowded,
}

pub struct Talker {
    pub destination: Lid,
    config: SwitchConfig,
    shape: LinkShape,
    lengths: Lengths,
    mean_words: f64,
    limits: Vec<Blocks>,
    sent: Vec<Blocks>,
    /// What the link permitted in the latest cycles. Acting on the oldest is as late as a core may
    /// stop, and as late as it may resume.
    permits: VecDeque<bool>,
    /// The next packet's bytes, and its lane if that is not left to the credit.
    plan: Option<(usize, Option<Lane>)>,
    words: VecDeque<Option<CoreWord>>,
}

impl Talker {
    pub fn new(scenario: &Scenario) -> Self {
        let (config, shape) = (scenario.switch.clone(), LinkShape::of(&scenario.switch));
        let lengths = Lengths::new(&scenario.traffic.packet);
        Self {
            destination: Lid(1),
            mean_words: lengths.mean(|bytes| config.words(bytes)),
            lengths,
            limits: vec![Blocks(0); config.lanes],
            sent: vec![Blocks(0); config.lanes],
            permits: vec![false; shape.hold_reach as usize + 1].into(),
            plan: None,
            words: VecDeque::new(),
            config,
            shape,
        }
    }

    pub fn check_full_credit(&self) -> Result<(), String> {
        let full = self.config.lane_blocks();
        let credits = self.limits.iter().zip(&self.sent).map(|(&limit, &sent)| limit - sent);
        credits.enumerate().find(|&(_, credit)| credit != full).map_or(Ok(()), |(lane, credit)| {
            Err(format!("lane {lane} is idle with {credit} blocks of credit, not {full}"))
        })
    }

    /// This cycle's word.
    pub fn cycle(
        &mut self,
        message: Control,
        permits: bool,
        manner: Manner,
        post: &mut Post,
        rng: &mut Rng,
    ) -> Option<CoreWord> {
        if let Some((lane, limit)) = message.as_credit() {
            self.limits[lane.index()] = limit;
        }
        self.permits.push_back(permits);
        let may_start = self.permits.pop_front() == Some(true) && self.words.is_empty();
        // Each chance that passes is an idle cycle, and these make up the rest of the line rate.
        let chance = manner.load / (manner.load + (1.0 - manner.load) * self.mean_words);
        if may_start
            && rng.random_bool(chance.min(1.0))
            && let Some(lrh) = self.next_header(manner, rng)
        {
            self.start(lrh, manner, post, rng);
        }
        self.words.pop_front().flatten()
    }

    /// The planned packet's header, once a lane has credit for it.
    fn next_header(&mut self, manner: Manner, rng: &mut Rng) -> Option<Lrh> {
        let (bytes, lane) = *self.plan.get_or_insert_with(|| match rng.random_bool(manner.odd) {
            true => (
                rng.random_range(self.shape.packet_bytes.clone()),
                Some(Lane(rng.random_range(0..16))),
            ),
            false => (self.lengths.pick(rng), None),
        });
        let lrh =
            Lrh { dlid: self.destination, length: (bytes / LENGTH_UNIT) as u16, ..Lrh::default() };
        let lanes = lane.map_or(0..self.config.lanes, |lane| lane.index()..lane.index() + 1);
        let has_credit = |lane: &usize| {
            self.limits.get(*lane).is_none_or(|limit| limit.covers(self.sent[*lane] + lrh.blocks()))
        };
        let lane = lanes.filter(has_credit).choose(rng)? as u8;
        self.plan = None;
        Some(Lrh { lane: Lane(lane), sl: lane, ..lrh })
    }

    fn start(&mut self, mut lrh: Lrh, manner: Manner, post: &mut Post, rng: &mut Rng) {
        let mischief =
            Mischief::VARIANTS.choose(rng).copied().filter(|_| rng.random_bool(manner.bad));
        let (mut count, mut end) = (self.config.words(lrh.bytes()), Some(End::Good));
        let largest = (self.config.largest_packet() / LENGTH_UNIT) as u16;
        match mischief {
            Some(Mischief::Length) if rng.random() => lrh.length = rng.random_range(0..5),
            Some(Mischief::Length) => lrh.length = rng.random_range(largest + 1..=Lrh::MAX_LENGTH),
            Some(Mischief::Words) => count = rng.random_range(1..=2 * count),
            Some(Mischief::Unfinished) => (count, end) = (rng.random_range(1..=count + 1), None),
            Some(Mischief::Bad) => end = Some(End::Bad),
            Some(Mischief::Crowded) | None => {}
        }
        if let Some(sent) = self.sent.get_mut(lrh.lane.index()) {
            *sent += lrh.blocks();
        }

        let mut bytes = random_bytes(count * self.config.word_bytes(), rng);
        bytes[..LRH_BYTES].copy_from_slice(&lrh.to_bytes());
        let words = bytes.chunks(self.config.word_bytes()).zip(1..);
        self.words.extend(words.map(|(data, nth)| {
            Some(CoreWord { data: data.into(), end: end.filter(|_| nth == count) })
        }));
        if mischief != Some(Mischief::Crowded) {
            let gap =
                if rng.random_bool(manner.gaps) { rng.random_range(1..LONGEST_GAP) } else { 0 };
            let cycles = (count + usize::from(end.is_none())).max(SPACING as usize) + gap;
            self.words.resize(cycles, None);
        }
        let is_whole = count == self.config.words(lrh.bytes()) && end == Some(End::Good);
        if is_whole && self.shape.packet_bytes.contains(&lrh.bytes()) {
            bytes.truncate(lrh.bytes());
            post.send(bytes);
        }
    }
}
