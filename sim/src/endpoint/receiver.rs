//! From the port to the stream.

use std::collections::VecDeque;

use crosslane_spec::endpoint::{Frame, Loss, OVERHEAD, Timing};
use crosslane_spec::packet::{self, ICRC_BYTES, Lrh};
use crosslane_spec::pins::{Control, End};
use crosslane_spec::{Blocks, Cycle, Lane, Lid, SwitchConfig};

use super::{Beat, CoreWord, Losses};
use crate::calendar::{Calendar, Phase};

#[derive(Clone, Copy)]
enum Event {
    Rise(Lrh),
    Admission(Lrh),
    Verdict,
}

/// A packet's words as they came in.
struct Arrival {
    lrh: Lrh,
    /// The LID that the endpoint had then.
    own_lid: Lid,
    /// Bytes past PktLen are not kept.
    bytes: Vec<u8>,
    words: usize,
    end: Option<End>,
}

/// A frame that is good.
struct Delivery {
    earliest: Cycle,
    lrh: Lrh,
    beats: VecDeque<Beat>,
}

#[derive(Clone)]
struct Account {
    limit: Blocks,
    received: Blocks,
    untold: bool,
}

pub(super) struct Receiver {
    config: SwitchConfig,
    timing: Timing,
    /// When lane 0 has its first turn to speak.
    epoch: Cycle,
    events: Calendar<Event>,
    accounts: Vec<Account>,
    arriving: Option<Arrival>,
    /// Packets that await their verdict, and whether each had credit.
    arrived: VecDeque<Arrival>,
    credited: VecDeque<bool>,
    inbox: VecDeque<Delivery>,
    /// For the next cycle.
    message: Control,
}

impl Receiver {
    pub fn new(config: &SwitchConfig, epoch: Cycle) -> Self {
        let account = Account { limit: config.lane_blocks(), received: Blocks(0), untold: true };
        Self {
            config: config.clone(),
            timing: Timing::of(config),
            epoch,
            events: Calendar::default(),
            accounts: vec![account; config.lanes],
            arriving: None,
            arrived: VecDeque::new(),
            credited: VecDeque::new(),
            inbox: VecDeque::new(),
            message: Control::default(),
        }
    }

    /// Does what is due in this cycle, and gives the message on the pins.
    pub fn advance(&mut self, now: Cycle, losses: &mut Losses) -> Control {
        while let Some((_, &event)) = self.events.next_before(now + 1) {
            match event {
                Event::Rise(lrh) => self.raise(lrh),
                Event::Admission(lrh) => self.admit(lrh),
                Event::Verdict => self.judge(now, losses),
            }
        }
        let next = self.speak(now).unwrap_or_default();
        std::mem::replace(&mut self.message, next)
    }

    /// The beat that the user may take.
    pub fn offer(&self, now: Cycle) -> Option<&Beat> {
        self.inbox.front().filter(|delivery| delivery.earliest <= now)?.beats.front()
    }

    /// The user takes it.
    pub fn deliver(&mut self, now: Cycle) {
        self.inbox[0].beats.pop_front();
        if let Some(delivery) = self.inbox.pop_front_if(|delivery| delivery.beats.is_empty()) {
            self.give_back(now, delivery.lrh);
        }
    }

    /// The data pins.
    pub fn take(&mut self, now: Cycle, word: Option<&CoreWord>, own_lid: Lid) {
        let Some(CoreWord { data, end }) = word else { return self.finish(Cycle(now.0 - 1)) };
        let arrival = self.arriving.get_or_insert_with(|| {
            let lrh = Lrh::parse(*data.first_chunk().expect("a word holds an LRH"));
            self.events.schedule(now + Timing::ADMISSION, Phase::Arrive, Event::Admission(lrh));
            Arrival { lrh, own_lid, bytes: Vec::new(), words: 0, end: None }
        });
        arrival.bytes.extend(data);
        arrival.bytes.truncate(arrival.lrh.bytes());
        (arrival.words, arrival.end) = (arrival.words + 1, *end);
        if end.is_some() {
            self.finish(now);
        }
    }

    fn finish(&mut self, last_word: Cycle) {
        if let Some(arrival) = self.arriving.take() {
            self.arrived.push_back(arrival);
            self.events.schedule(last_word + self.timing.judging(), Phase::Decide, Event::Verdict);
        }
    }

    fn admit(&mut self, lrh: Lrh) {
        let account = self.accounts.get_mut(lrh.lane.index());
        self.credited.push_back(account.is_some_and(|account| {
            account.received += lrh.blocks();
            account.limit.covers(account.received)
        }));
    }

    fn judge(&mut self, now: Cycle, losses: &mut Losses) {
        let arrival = self.arrived.pop_front().expect("a verdict follows an arrival");
        let credited = self.credited.pop_front().expect("and its admission");
        match if credited { self.unwrap(&arrival) } else { Err(Loss::Overrun) } {
            Ok(Frame { slid, sl, bytes, .. }) => self.inbox.push_back(Delivery {
                earliest: now + Timing::DELIVERY,
                lrh: arrival.lrh,
                beats: Beat::dense(&bytes, self.config.word_bytes(), slid, sl).into(),
            }),
            Err(loss) => {
                losses.note(now, loss);
                self.give_back(now, arrival.lrh);
            }
        }
    }

    fn unwrap(&self, Arrival { lrh, own_lid, bytes, words, end }: &Arrival) -> Result<Frame, Loss> {
        if *end != Some(End::Good) || *words != self.config.words(lrh.bytes()) {
            return Err(Loss::Broken);
        }
        let is_wanted = lrh.dlid == *own_lid && bytes.len() <= self.config.mtu + OVERHEAD;
        let frame = Frame::from_packet(bytes).filter(|_| is_wanted).ok_or(Loss::Foreign)?;
        let (covered, icrc) = bytes.split_last_chunk::<ICRC_BYTES>().expect("a SEND has an ICRC");
        if packet::icrc(covered) == Some(*icrc) { Ok(frame) } else { Err(Loss::Corrupt) }
    }

    fn give_back(&mut self, now: Cycle, lrh: Lrh) {
        self.events.schedule(now + Timing::RISE, Phase::Update, Event::Rise(lrh));
    }

    fn raise(&mut self, lrh: Lrh) {
        if let Some(account) = self.accounts.get_mut(lrh.lane.index()) {
            account.limit += lrh.blocks();
            account.untold = true;
        }
    }

    /// The message of the lane whose turn it is, if it has news.
    fn speak(&mut self, now: Cycle) -> Option<Control> {
        let lane = Lane((now.0.checked_sub(self.epoch.0)? % self.config.lanes as u64) as u8);
        let account = &mut self.accounts[lane.index()];
        std::mem::take(&mut account.untold).then(|| Control::credit(lane, account.limit))
    }
}
