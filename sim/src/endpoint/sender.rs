//! From the stream to the port.

use std::collections::VecDeque;

use crosslane_spec::endpoint::{Capacity, Frame, Loss, Timing};
use crosslane_spec::pins::{Control, End};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Cycle, Lane, Lid, SwitchConfig};

use super::{Beat, CoreWord, Losses};
use crate::calendar::{Calendar, Phase};

/// A change, dated by when it has its effect.
#[derive(Clone, Copy)]
enum Change {
    Words(isize),
    Frames(isize),
    Limit(Lane, Blocks),
}

/// The frame that is coming in.
struct Draft {
    /// Bytes past the longest frame are counted but not kept.
    frame: Frame,
    bytes: usize,
    stored_words: usize,
}

pub(super) struct Sender {
    config: SwitchConfig,
    timing: Timing,
    capacity: Capacity,
    changes: Calendar<Change>,
    draft: Option<Draft>,
    /// Whole frames, each with its earliest launch.
    outbox: VecDeque<(Cycle, Frame)>,
    /// What the outbox holds, as the stream sees it.
    words: usize,
    frames: usize,
    limits: [Blocks; 16],
    sent: [Blocks; 16],
    held: bool,
    free_from: Cycle,
    psn: u32,
    leaving: VecDeque<(Cycle, CoreWord)>,
}

impl Sender {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            config: config.clone(),
            timing: Timing::of(config),
            capacity: Capacity::of(config),
            changes: Calendar::default(),
            draft: None,
            outbox: VecDeque::new(),
            words: 0,
            frames: 0,
            limits: Default::default(),
            sent: Default::default(),
            held: false,
            free_from: Cycle(0),
            psn: 0,
            leaving: VecDeque::new(),
        }
    }

    /// Does what is due in this cycle, and gives the word on the pins.
    pub fn advance(&mut self, now: Cycle) -> Option<CoreWord> {
        while let Some((_, &change)) = self.changes.next_before(now + 1) {
            match change {
                Change::Words(more) => self.words = self.words.wrapping_add_signed(more),
                Change::Frames(more) => self.frames = self.frames.wrapping_add_signed(more),
                Change::Limit(lane, limit) => self.limits[lane.index()] = limit,
            }
        }
        if let Some(frame) = self.choose(now) {
            self.launch(now, &frame);
        }
        self.leaving.pop_front_if(|(at, _)| *at == now).map(|(_, word)| word)
    }

    pub fn has_room(&self) -> bool {
        self.words + Capacity::MARGIN < self.capacity.outbox_words
            && self.frames + Capacity::MARGIN < self.capacity.outbox_frames
    }

    /// The pins that govern launches.
    pub fn listen(&mut self, now: Cycle, message: Control, hold: bool) {
        self.held = hold;
        if let Some((lane, limit)) = message.as_credit() {
            self.changes.schedule(now + Timing::CREDIT, Phase::Update, Change::Limit(lane, limit));
        }
    }

    /// A beat is taken.
    pub fn take(&mut self, now: Cycle, beat: &Beat, slid: Lid, losses: &mut Losses) {
        let max_frame = self.config.endpoint.max_frame;
        let mut draft = self.draft.take().unwrap_or_else(|| Draft {
            frame: Frame { slid, dlid: beat.peer, sl: beat.sl, bytes: Vec::new() },
            bytes: 0,
            stored_words: 0,
        });
        draft.frame.bytes.extend(beat.kept());
        draft.frame.bytes.truncate(max_frame);
        draft.bytes += beat.kept().count();

        let stored = now + self.timing.packing;
        let filled = (draft.stored_words + 1) * self.config.word_bytes();
        if filled < draft.bytes && filled <= max_frame {
            draft.stored_words += 1;
            self.change(Cycle(stored.0 - 1), Change::Words(1));
        }
        if !beat.last {
            self.draft = Some(draft);
        } else if draft.bytes > max_frame || draft.frame.dlid == Lid(0) {
            let loss = if draft.bytes > max_frame { Loss::Oversized } else { Loss::Unroutable };
            losses.note(stored, loss);
            self.change(stored, Change::Words(-(draft.stored_words as isize)));
        } else {
            self.change(stored, Change::Words(1));
            self.change(stored + 1, Change::Frames(1));
            self.outbox.push_back((stored + Timing::LAUNCH, draft.frame));
        }
    }

    /// The oldest frame, if it can be launched.
    fn choose(&mut self, now: Cycle) -> Option<Frame> {
        let can_go = |(earliest, frame): &mut (Cycle, Frame)| {
            let lane = self.config.endpoint_lane(frame.sl);
            let total = self.sent[lane.index()] + frame.lrh(lane).blocks();
            now >= self.free_from.max(*earliest) && self.limits[lane.index()].covers(total)
        };
        if self.held { None } else { self.outbox.pop_front_if(can_go).map(|(_, frame)| frame) }
    }

    fn launch(&mut self, now: Cycle, frame: &Frame) {
        let lane = self.config.endpoint_lane(frame.sl);
        let mut packet = frame.to_packet(lane, self.psn);
        let words = self.config.words(packet.len()) as u64;
        self.psn = self.psn.wrapping_add(1);
        self.sent[lane.index()] += frame.lrh(lane).blocks();
        self.free_from = now + words.max(SPACING);

        self.change(now, Change::Frames(-1));
        for word in 1..=self.config.words(frame.bytes.len()).max(1) {
            self.change(now + word as u64, Change::Words(-1));
        }
        packet.resize(packet.len().next_multiple_of(self.config.word_bytes()), 0);
        for (at, data) in (0..).zip(packet.chunks(self.config.word_bytes())) {
            let word = CoreWord { data: data.into(), end: (at + 1 == words).then_some(End::Good) };
            self.leaving.push_back((now + self.timing.sealing() + at, word));
        }
    }

    fn change(&mut self, at: Cycle, change: Change) {
        self.changes.schedule(at + Timing::ROOM, Phase::Update, change);
    }
}
