//! The golden endpoint: the contract of `docs/streams.md` as queues of frames and events.

mod receiver;
mod sender;

use crosslane_spec::endpoint::{Loss, Timing};
use crosslane_spec::pins::Control;
use crosslane_spec::{Cycle, Lid, SwitchConfig};

use self::receiver::Receiver;
use self::sender::Sender;
use crate::calendar::{Calendar, Phase};
pub use crate::link::CoreWord;

/// A valid beat of a stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Beat {
    /// A whole word of bytes.
    pub data: Vec<u8>,
    /// A bit for each that counts.
    pub keep: u64,
    /// It ends its frame.
    pub last: bool,
    /// The frame's other end: `tdest` on the way in, and `tid` on the way out.
    pub peer: Lid,
    /// `tuser`.
    pub sl: u8,
}

impl Beat {
    /// The beats that carry `bytes` with no null byte before their end. No bytes take one beat.
    pub fn dense(bytes: &[u8], word_bytes: usize, peer: Lid, sl: u8) -> Vec<Self> {
        let beats = bytes.len().div_ceil(word_bytes).max(1);
        let beat = |at: usize| {
            let mut data = bytes[at * word_bytes..bytes.len().min((at + 1) * word_bytes)].to_vec();
            let keep = !u64::MAX.unbounded_shl(data.len() as u32);
            data.resize(word_bytes, 0);
            Self { data, keep, last: at + 1 == beats, peer, sl }
        };
        (0..beats).map(beat).collect()
    }

    /// The bytes that count.
    pub fn kept(&self) -> impl Iterator<Item = u8> {
        crosslane_spec::pins::ones(self.keep).map(|lane| self.data[lane])
    }
}

/// One direction of a port in one cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Direction {
    /// The word, if there is one.
    pub word: Option<CoreWord>,
    /// The message beside it.
    pub message: Control,
}

/// What one side of the two streams drives in one cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Streams {
    /// The beat that it offers.
    pub beat: Option<Beat>,
    /// It takes the other side's beat.
    pub ready: bool,
}

/// An endpoint's inputs in one cycle.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Synchronous reset.
    pub reset: bool,
    /// The endpoint's own LID.
    pub lid: Lid,
    /// What the user drives.
    pub streams: Streams,
    /// Launch no packet.
    pub hold: bool,
    /// What the neighbour sends.
    pub rx: Direction,
}

/// An endpoint's outputs in one cycle.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// What the user is shown.
    pub streams: Streams,
    /// What the neighbour is sent.
    pub tx: Direction,
    /// A count for each of [`Loss::ALL`].
    pub dropped: [u16; Loss::COUNT],
}

/// The golden endpoint, clocked one cycle at a time like the hardware.
///
/// Each cycle is one call of [`outputs`](Self::outputs) and then one of [`clock`](Self::clock).
/// It must be reset before it does anything.
pub struct EndpointModel {
    config: SwitchConfig,
    now: Cycle,
    /// The first cycle in which words count, as far as the resets so far tell.
    awake_from: Cycle,
    reset_pending: bool,
    sender: Sender,
    receiver: Receiver,
    losses: Losses,
}

/// The counts, and those that are about to rise.
#[derive(Default)]
struct Losses {
    counts: [u16; Loss::COUNT],
    coming: Calendar<Loss>,
}

impl Losses {
    fn note(&mut self, at: Cycle, loss: Loss) {
        self.coming.schedule(at + Timing::RISE, Phase::Update, loss);
    }
}

impl EndpointModel {
    /// An endpoint at power-up. `config` must have passed [`SwitchConfig::check_endpoint`].
    pub fn new(config: &SwitchConfig) -> Self {
        Self::waking(config, Cycle(0), Cycle(u64::MAX / 8))
    }

    fn waking(config: &SwitchConfig, now: Cycle, awake_from: Cycle) -> Self {
        Self {
            config: config.clone(),
            now,
            awake_from,
            reset_pending: false,
            sender: Sender::new(config),
            receiver: Receiver::new(config, awake_from),
            losses: Losses::default(),
        }
    }

    /// The output pins of this cycle. Of its inputs they depend on `reset` alone.
    pub fn outputs(&mut self, reset: bool) -> Outputs {
        let now = self.now;
        let word = self.sender.advance(now);
        let message = self.receiver.advance(now, &mut self.losses);
        while let Some((_, &loss)) = self.losses.coming.next_before(now + 1) {
            let count = &mut self.losses.counts[loss as usize];
            *count += u16::from(*count < self.config.largest_count());
        }
        Outputs {
            streams: self.streams(reset),
            tx: Direction { word, message },
            dropped: self.losses.counts,
        }
    }

    /// Takes the input pins of this cycle, and moves to the next.
    pub fn clock(&mut self, inputs: &Inputs) {
        let now = self.now;
        // The cycle after a reset still shows the old state, and what comes in it is lost.
        if self.reset_pending {
            *self = Self::waking(&self.config, now, now + Timing::CLEARING);
        } else {
            let shown = self.streams(inputs.reset);
            if let Some(beat) = inputs.streams.beat.as_ref().filter(|_| shown.ready) {
                self.sender.take(now, beat, inputs.lid, &mut self.losses);
            }
            if shown.beat.is_some() && inputs.streams.ready {
                self.receiver.deliver(now);
            }
            self.sender.listen(now, inputs.rx.message, inputs.hold);
            if now >= self.awake_from {
                self.receiver.take(now, inputs.rx.word.as_ref(), inputs.lid);
            }
        }
        (self.now, self.reset_pending) = (now + 1, inputs.reset);
    }

    fn streams(&self, reset: bool) -> Streams {
        if reset || self.reset_pending || self.now <= self.awake_from {
            return Streams::default();
        }
        Streams { beat: self.receiver.offer(self.now).cloned(), ready: self.sender.has_room() }
    }
}
