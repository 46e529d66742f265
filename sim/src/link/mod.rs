//! The golden model of the link block, at its pins.

mod buffer;
mod credit;
mod lag;
mod pins;
mod receive;
mod transmit;
mod turns;

use crosslane_spec::SwitchConfig;
use crosslane_spec::link::{HOLD_DELAY, LIMIT_DELAY, LinkFault, LinkShape};
use crosslane_spec::pins::Control;
use crosslane_spec::timing::RESET_DELAY;
use crosslane_spec::{Blocks, Lane};

use self::credit::Credit;
use self::lag::Lag;
pub use self::pins::{CoreWord, FrameEnd, Inputs, Outputs, WireWord};
use self::receive::{Receiver, Verdict};
use self::transmit::{Slot, Transmitter};
use self::turns::Turns;

/// One end of a link, clocked one cycle at a time like the hardware.
///
/// Each cycle is a look at [`outputs`](Self::outputs) and then one call of [`clock`](Self::clock).
pub struct Link {
    config: SwitchConfig,
    shape: LinkShape,
    /// Cycles since reset had its effect.
    now: u64,
    reset_pending: bool,
    before: Status,
    transmitter: Transmitter,
    receiver: Receiver,
    credit: Credit,
    turns: Turns,
    limits: Lag<(Lane, Blocks)>,
    discards: Lag<()>,
    outputs: Outputs,
}

/// What the pins of one cycle say of the next.
#[derive(Clone, Copy, Default)]
struct Status {
    connected: bool,
    listening: bool,
    is_slot: bool,
}

impl Link {
    /// A link that has just been reset.
    pub fn new(config: &SwitchConfig) -> Self {
        let shape = LinkShape::of(config);
        Self {
            config: config.clone(),
            now: 0,
            reset_pending: false,
            before: Status::default(),
            transmitter: Transmitter::new(&shape),
            receiver: Receiver::new(&shape, config.lanes),
            credit: Credit::new(config.lanes),
            turns: Turns::new(config.lanes),
            limits: Lag::new(LIMIT_DELAY - 1),
            discards: Lag::new(1),
            outputs: Outputs::default(),
            shape,
        }
    }

    /// The output pins of this cycle, which depend on earlier cycles only.
    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    /// Takes the input pins of this cycle, and moves to the next.
    pub fn clock(&mut self, inputs: &Inputs) {
        const { assert!(RESET_DELAY == 2) };
        if self.reset_pending {
            *self = Self::new(&self.config);
        } else {
            self.advance(inputs);
        }
        self.reset_pending = inputs.reset;
        if inputs.reset {
            self.outputs.core_rx_control = Control::default();
        }
    }

    fn advance(&mut self, inputs: &Inputs) {
        let (now, listening) = (self.now, inputs.phy_up && inputs.core_ready);
        self.transmitter.take(now, inputs.core_tx.as_ref());
        self.receiver.take(now, inputs.phy_rx.as_ref(), listening);
        self.limits.put(now, inputs.core_tx_control.as_credit());

        let reported = self.before.is_slot && self.fill_slot();
        self.turns.pass(now, reported, self.before.connected);
        self.outputs.core_rx = self.receiver.deliver(now);
        self.judge_frame();
        self.admit_word();
        if let Some((lane, limit)) = self.limits.due(now) {
            self.credit.raise(lane, limit);
            self.turns.make_due(lane);
        }
        if !self.before.listening {
            self.credit.forget_far_end();
        }
        if self.discards.due(now).is_some() {
            self.count(LinkFault::LinkDown);
        }

        self.transmitter.buffer.end_cycle();
        self.receiver.buffer.end_cycle();
        self.now += 1;
        self.before = Status {
            connected: inputs.phy_up,
            listening,
            is_slot: inputs.phy_tx_ready || !inputs.phy_up,
        };
        self.outputs.phy_tx = self.transmitter.on_wire(self.now);
        self.outputs.link_up = self.credit.is_up();
        self.outputs.hold = self.transmitter.buffer.level(HOLD_DELAY) >= self.shape.hold_level;
    }

    /// Returns whether flow control got the slot.
    fn fill_slot(&mut self) -> bool {
        let report = self.turns.offer().map(|lane| self.credit.report(lane));
        let link_up = self.outputs.link_up;
        let slot = self.transmitter.fill_slot(self.now, report, link_up);
        if let Slot::Header(lrh) = slot {
            self.credit.send(lrh);
            self.discards.put(self.now, (!link_up).then_some(()));
        }
        slot == Slot::Report
    }

    fn judge_frame(&mut self) {
        self.outputs.core_rx_control = Control::default();
        match self.receiver.judge(self.now) {
            Some(Verdict::Packet(lrh)) => self.credit.deliver(lrh),
            Some(Verdict::Report(report)) => {
                if self.credit.needs_answer(report) {
                    self.turns.make_due(report.lane);
                }
                self.outputs.core_rx_control = self.credit.hear(report);
            }
            Some(Verdict::Fault(fault)) => self.count(fault),
            None => {}
        }
    }

    fn admit_word(&mut self) {
        if let Some((fault, lrh)) = self.transmitter.admit(self.now) {
            self.count(fault);
            if fault == LinkFault::Refused {
                self.credit.refuse(lrh);
            }
        }
    }

    fn count(&mut self, fault: LinkFault) {
        let count = &mut self.outputs.faults[fault as usize];
        *count = count.saturating_add(1).min(self.config.largest_count());
    }
}
