//! The half of an endpoint's neighbour that takes packets, gives credit, and raises `hold`.

use std::collections::VecDeque;

use crosslane_sim::endpoint::CoreWord;
use crosslane_spec::endpoint::{Frame, Timing};
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::{Control, End};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Lane, SwitchConfig};
use rand::Rng as _;

use super::Tick;
use super::frames::Frames;
use super::mood::Mood;
use crate::scoreboard::Verdict;

#[derive(Clone)]
struct Account {
    limit: Blocks,
    received: Blocks,
    /// Blocks received and not yet given back.
    held: u16,
    mood: Mood,
}

pub struct Listener {
    config: SwitchConfig,
    junk: f64,
    /// The frames that must come.
    pub due: VecDeque<Frame>,
    psn: u32,
    accounts: Vec<Account>,
    bytes: Vec<u8>,
    next_start: u64,
    holding: Mood,
    /// The last cycle in which a packet may start, unless `hold` falls.
    last_start: u64,
}

impl Listener {
    pub fn new(Frames { config, shares, .. }: &Frames) -> Self {
        let mood = Mood::new(shares.slow_receivers);
        let (limit, received, held) = (Blocks(0), Blocks(0), config.lane_blocks().0);
        Self {
            config: config.clone(),
            junk: shares.bad_packets,
            due: VecDeque::new(),
            psn: 0,
            accounts: vec![Account { limit, received, held, mood: mood.clone() }; config.lanes],
            bytes: Vec::new(),
            next_start: 0,
            holding: mood,
            last_start: 0,
        }
    }

    /// The `hold` pin.
    pub fn holds(&mut self, tick: &mut Tick) -> bool {
        let holds = !self.holding.is_willing(tick);
        if !holds {
            self.last_start = tick.now + Timing::of(&self.config).holding();
        }
        holds
    }

    /// The control pins.
    pub fn speak(&mut self, tick: &mut Tick) -> Control {
        let lane = Lane(tick.rng.random_range(0..self.config.lanes as u8));
        let account = &mut self.accounts[lane.index()];
        if !tick.is_settled {
            // A switch's pins show its old credit until its reset has had its effect.
            return Control::credit(lane, Blocks(1000));
        }
        if tick.rng.random_bool(self.junk / 2.0) {
            let junk = Control(tick.rng.random());
            let is_credit =
                junk.as_credit().is_some_and(|(lane, _)| lane.index() < self.config.lanes);
            return if is_credit { Control::default() } else { junk };
        }
        if account.held == 0 || !account.mood.is_willing(tick) {
            return Control::default();
        }
        let freed = tick.rng.random_range(1..=account.held);
        account.held -= freed;
        account.limit += Blocks(freed);
        Control::credit(lane, account.limit)
    }

    /// The data pins.
    pub fn take(&mut self, tick: &mut Tick, word: Option<&CoreWord>) -> Verdict {
        let Some(CoreWord { data, end }) = word else {
            return if self.bytes.is_empty() { Ok(()) } else { Err("a packet has a gap".into()) };
        };
        if self.bytes.is_empty() {
            self.begin(tick.now, Lrh::parse(*data.first_chunk().expect("a word holds an LRH")))?;
        }
        self.bytes.extend(data);
        let Some(end) = end else { return Ok(()) };

        let frame = self.due.pop_front().ok_or("a packet came with no frame behind it")?;
        let lane = self.config.endpoint_lane(frame.sl);
        let mut expected = frame.to_packet(lane, self.psn);
        expected.resize(expected.len().next_multiple_of(data.len()), 0);
        if std::mem::take(&mut self.bytes) != expected || *end != End::Good {
            return Err(format!("packet {} does not carry its frame", self.psn));
        }
        self.psn += 1;
        self.accounts[lane.index()].held += frame.lrh(lane).blocks().0;
        *tick.delivered += 1;
        Ok(())
    }

    fn begin(&mut self, now: u64, lrh: Lrh) -> Verdict {
        if now < std::mem::replace(&mut self.next_start, now + SPACING) || now > self.last_start {
            return Err("a packet started too soon, or in spite of hold".into());
        }
        let account = self.accounts.get_mut(lrh.lane.index()).ok_or("a packet has no lane")?;
        account.received += lrh.blocks();
        if account.limit.covers(account.received) {
            Ok(())
        } else {
            Err("a packet had no credit".into())
        }
    }
}
