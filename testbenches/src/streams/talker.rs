//! The half of an endpoint's neighbour that sends packets, good and bad, and knows their fate.

use std::collections::VecDeque;

use crosslane_sim::endpoint::CoreWord;
use crosslane_sim::random::Rng;
use crosslane_sim::traffic::Burst;
use crosslane_spec::endpoint::{Frame, Loss};
use crosslane_spec::packet::{LRH_BYTES, Lrh, NextHeader};
use crosslane_spec::pins::{Control, End};
use crosslane_spec::{Blocks, Lane, Lid, SwitchConfig};
use rand::Rng as _;
use strum::VariantArray;

use super::Tick;
use super::frames::{Frames, noise};
use super::losses::Losses;
use crate::scoreboard::Verdict;
use crate::stimulus::one_of;

/// Whose traffic in the scenario's pattern it sends.
const PORT: usize = 1;

/// A way to break the rules.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Mischief {
    /// A run of packets, whatever the credit.
    Flood,
    DeadLane,
    Short,
    Long,
    /// Stops without an end.
    Unfinished,
    /// Ends as bad.
    Bad,
    /// A wrong bit in the version, next header, DLID, opcode or transport version.
    Stranger,
    /// A payload above the MTU.
    Giant,
    /// A wrong bit that only the ICRC shows.
    Flipped,
    /// Random words.
    Garbage,
}

/// A packet that is ready to go.
struct Plan {
    lrh: Lrh,
    words: VecDeque<CoreWord>,
    /// Its frame, or else why it is lost if that is known.
    fate: Result<Frame, Option<Loss>>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    limit: Blocks,
    spent: Blocks,
}

pub struct Talker {
    dlid: Lid,
    accounts: Vec<Account>,
    /// The endpoint has spoken since its reset, and so counts what it is sent.
    is_awake: bool,
    burst: Burst,
    next_start: u64,
    /// Packets still to send whatever the credit.
    flood: usize,
    plan: Option<Plan>,
    words: VecDeque<CoreWord>,
    /// The frames that are to be delivered, each with whether it had credit, and so must be.
    due: VecDeque<(Frame, bool)>,
}

impl Talker {
    pub fn new(dlid: Lid, frames: &Frames) -> Self {
        Self {
            dlid,
            accounts: vec![Account::default(); frames.config.lanes],
            is_awake: false,
            burst: Burst::default(),
            next_start: frames.first_start(PORT),
            flood: 0,
            plan: None,
            words: VecDeque::new(),
            due: VecDeque::new(),
        }
    }

    /// Whether it has all its credit back.
    pub fn is_idle(&self, config: &SwitchConfig) -> bool {
        let is_whole = |account: &Account| account.limit - account.spent == config.lane_blocks();
        self.words.is_empty() && self.accounts.iter().all(is_whole)
    }

    /// The control pins.
    pub fn hear(&mut self, message: Control) {
        if let Some((lane, limit)) = message.as_credit() {
            self.accounts[lane.index()].limit = limit;
            self.is_awake = true;
        }
    }

    /// The data pins.
    pub fn speak(
        &mut self,
        tick: &mut Tick,
        frames: &Frames,
        losses: &mut Losses,
    ) -> Option<CoreWord> {
        let is_free = self.is_awake && self.words.is_empty() && tick.now >= self.next_start;
        if is_free && !tick.is_draining {
            let plan = self.plan.take().unwrap_or_else(|| self.make_plan(tick, frames));
            self.consider(plan, tick, frames, losses);
        }
        self.words.pop_front()
    }

    /// Checks a frame that the user received.
    pub fn arrived(&mut self, frame: &Frame, losses: &mut Losses) -> Verdict {
        let frame = Frame { dlid: self.dlid, ..frame.clone() };
        while self.due.pop_front_if(|(due, must_come)| *due != frame && !*must_come).is_some() {
            losses.expect(None);
        }
        let due = self.due.pop_front_if(|(due, _)| *due == frame);
        due.map(drop).ok_or("a frame was delivered that is damaged, or out of turn".into())
    }

    /// Once nothing more can come: no frame is missing that had credit.
    pub fn audit(&self, losses: &mut Losses) -> Verdict {
        self.due.iter().for_each(|_| losses.expect(None));
        let is_missing = self.due.iter().any(|(_, must_come)| *must_come);
        if is_missing { Err("a good frame was never delivered".into()) } else { Ok(()) }
    }

    /// Starts a packet, or keeps it until its lane has credit.
    fn consider(&mut self, plan: Plan, tick: &mut Tick, frames: &Frames, losses: &mut Losses) {
        let account = self.accounts.get_mut(plan.lrh.lane.index());
        let has_credit =
            account.as_ref().is_some_and(|it| it.limit.covers(it.spent + plan.lrh.blocks()));
        if let Some(account) = account {
            if !has_credit && self.flood == 0 {
                self.plan = Some(plan);
                return;
            }
            account.spent += plan.lrh.blocks();
        }
        self.flood = self.flood.saturating_sub(1);
        match plan.fate {
            Ok(frame) => self.due.push_back((frame, has_credit)),
            Err(loss) => losses.expect(loss.filter(|&loss| has_credit || loss == Loss::Overrun)),
        }
        self.words = plan.words;
        let busy = self.words.len() + usize::from(self.words.iter().all(|word| word.end.is_none()));
        self.next_start = tick.now + busy as u64 + frames.pause(PORT, self.burst, busy, tick.rng);
    }

    fn make_plan(&mut self, Tick { rng, coverage, .. }: &mut Tick, frames: &Frames) -> Plan {
        let config = &frames.config;
        let mischief =
            rng.random_bool(frames.shares.bad_packets).then(|| one_of(Mischief::VARIANTS, rng));
        let good = frames.good(PORT, &mut self.burst, rng);
        let mut frame = Frame { slid: Lid(rng.random()), dlid: self.dlid, ..good };
        let mut lane = Lane(rng.random_range(0..config.lanes as u8));
        match mischief {
            Some(Mischief::Flood) => self.flood = rng.random_range(1..20),
            Some(Mischief::Garbage) => self.flood = 1,
            Some(Mischief::DeadLane) => lane = Lane(rng.random_range(config.lanes as u8..16)),
            Some(Mischief::Giant) => frame.bytes = noise(config.mtu + rng.random_range(1..=8), rng),
            _ => {}
        }
        coverage.faulty += u64::from(mischief.is_some());

        let mut bytes = frame.to_packet(lane, rng.random());
        bytes[NextHeader::Local.fecn_byte().expect("it has a BTH")] = rng.random();
        let (end, loss) = damage(mischief, &mut bytes, config.word_bytes(), rng);
        let mut words: VecDeque<_> = bytes
            .chunks(config.word_bytes())
            .map(|data| CoreWord { data: data.into(), end: None })
            .collect();
        words.back_mut().expect("a packet has a word").end = end;
        let is_good = matches!(mischief, None | Some(Mischief::Flood));
        let lrh = Lrh::parse(*bytes.first_chunk().expect("a word holds an LRH"));
        Plan { lrh, words, fate: if is_good { Ok(frame) } else { Err(loss) } }
    }
}

/// Turns a packet into whole words. Gives their end, and the loss that they must count as.
fn damage(
    mischief: Option<Mischief>,
    bytes: &mut Vec<u8>,
    word_bytes: usize,
    rng: &mut Rng,
) -> (Option<End>, Option<Loss>) {
    let (length, words) = (bytes.len(), bytes.len().div_ceil(word_bytes));
    let mut flip = |at: usize, bits: std::ops::Range<u8>, rng: &mut Rng| {
        bytes[at] ^= 1 << rng.random_range(bits);
    };
    let good = Some(End::Good);
    let (words, end, loss) = match mischief {
        None | Some(Mischief::Flood) => (words, good, None),
        Some(Mischief::DeadLane) => (words, good, Some(Loss::Overrun)),
        Some(Mischief::Short) if words > 1 => {
            (rng.random_range(1..words), good, Some(Loss::Broken))
        }
        Some(Mischief::Short | Mischief::Long) => {
            (words + rng.random_range(1..20), good, Some(Loss::Broken))
        }
        Some(Mischief::Unfinished) => (rng.random_range(1..=words + 1), None, Some(Loss::Broken)),
        Some(Mischief::Bad) => (words, Some(End::Bad), Some(Loss::Broken)),
        Some(Mischief::Giant) => (words, good, Some(Loss::Foreign)),
        Some(Mischief::Stranger) => {
            let (at, bits) = one_of(&[(0, 4), (1, 2), (2, 8), (3, 8), (8, 8), (9, 4)], rng);
            flip(at, 0..bits, rng);
            (words, good, Some(Loss::Foreign))
        }
        Some(Mischief::Flipped) => {
            // The SLID, the partition key, or anything after FECN's byte.
            let places = [LRH_BYTES - 1, LRH_BYTES + 2, rng.random_range(LRH_BYTES + 5..length)];
            flip(one_of(&places, rng), 0..8, rng);
            (words, good, Some(Loss::Corrupt))
        }
        Some(Mischief::Garbage) => {
            // Half of it has a lane that exists and a PktLen that is small.
            *bytes = noise(LRH_BYTES, rng);
            if rng.random() {
                (bytes[0], bytes[4], bytes[5]) = (0, 0, bytes[5] % 20);
            }
            (rng.random_range(1..10), one_of(&[good, good, Some(End::Bad), None], rng), None)
        }
    };
    bytes.extend(noise((words * word_bytes).saturating_sub(bytes.len()), rng));
    bytes.truncate(words * word_bytes);
    (end, loss)
}
