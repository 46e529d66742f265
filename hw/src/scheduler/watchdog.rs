use crosslane_spec::lanes::{EXPIRY_TICKS, NO_LIFETIME, STALL_TICKS};
use crosslane_spec::registers::Register;

use super::ticker::code_bits;
use crate::Sizes;
use crate::bundles::{Choice, LaneRules};
use crate::hdl::prelude::*;

/// An output's head-of-queue lifetime and lane stall. Its state changes at commit.
///
/// A lane that has been blocked for a lifetime may give up one packet. After enough of those in a
/// row it stalls, and gives up all.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Watchdog {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// At sample: the codes below this inspect in this round.
    pub codes: In,
    /// At sample: the registers.
    pub rules: LaneRules<kind::In>,
    /// At sample: the lanes that a packet waits for.
    pub requested: In,
    /// At sample: the lanes that may send.
    pub sendable: In,
    /// At m: a lane was served. Its request and credit are out of date in this round.
    pub served: Choice<kind::In>,
    /// After sample: the lane that competes in this round.
    pub lane: In,
    /// At commit: it is matched.
    pub serve: In<bool>,
    /// At commit: its packet is discarded anyway, as the link is down.
    pub down: In<bool>,
    /// The lanes that compete even if they may not send.
    pub overdue: Out,
    /// At commit: the competing lane is stalled.
    pub stalls: OutReg<bool>,
    /// At commit: it is not, but its packet has expired.
    pub expires: OutReg<bool>,
    off: Reg<bool>,
    tick: Reg<bool>,
    stall_count: Reg,
    was_sendable: Reg,
    blocked: Reg,
    /// For each lane, a bit for each tick that it has been blocked for: shifting needs no logic.
    ages: Vec<Reg>,
    stalled: Vec<Reg<bool>>,
    /// The same for each tick that it has been stalled for.
    stall_ages: Vec<Reg>,
    /// For each lane: the packets that have expired in a row.
    streaks: Vec<Reg>,
    streak: Reg,
    longer: Local,
    last_straw: Local<bool>,
    wiping: Local<bool>,
    ticking: Local<bool>,
    serving: Local,
    no_lifetime: Const,
    expiry: Const,
    last_stalled: Const,
}

impl Watchdog {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, count_bits) = (sizes.lanes, Register::StallCount.describe().bits);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            commit: In::bit(),
            codes: In::new(code_bits()),
            rules: LaneRules::new(sizes),
            requested: In::new(lanes),
            sendable: In::new(lanes),
            served: Choice::new(sizes),
            lane: In::new(sizes.lane_bits),
            serve: In::bit(),
            down: In::bit(),
            overdue: Out::new(lanes),
            stalls: OutReg::bit(),
            expires: OutReg::bit(),
            off: Reg::bit(),
            tick: Reg::bit(),
            stall_count: Reg::new(count_bits),
            was_sendable: Reg::new(lanes),
            blocked: Reg::new(lanes),
            ages: many(lanes, || Reg::new(EXPIRY_TICKS.into())),
            stalled: many(lanes, Reg::bit),
            stall_ages: many(lanes, || Reg::new(usize::from(STALL_TICKS) - 1)),
            streaks: many(lanes, || Reg::new(count_bits)),
            streak: Reg::new(count_bits),
            longer: Local::new(count_bits),
            last_straw: Local::bit(),
            wiping: Local::bit(),
            ticking: Local::bit(),
            serving: Local::new(lanes),
            no_lifetime: Const::new(NO_LIFETIME),
            expiry: Const::new(EXPIRY_TICKS - 1),
            last_stalled: Const::new(STALL_TICKS - 2),
        }
    }
}

impl Logic for Watchdog {
    #[hdl_gen]
    fn update(&mut self) {
        if self.sample.val() {
            self.off.next = self.rules.lifetime.val() >= self.no_lifetime.val();
            self.tick.next = self.rules.lifetime.val() < self.codes.val();
            self.stall_count.next = self.rules.stall_count.val();
            self.was_sendable.next = self.sendable.val();
            self.blocked.next = self.requested.val()
                & !self.sendable.val()
                & !(self.served.valid.val().to_bits() << self.served.lane.val());
        }
        if self.clear.val() {
            self.tick.next = false;
        }
        for l in 0..self.ages.len() {
            self.overdue.next = self.overdue.val().replace_bit(
                l,
                self.stalled[l].val() || self.ages[l].val().get_bit(self.expiry.val()),
            );
        }
        self.stalls.next = self.stalled[self.lane.val()].val();
        self.expires.next = !self.stalled[self.lane.val()].val()
            && !self.was_sendable.val().get_bit(self.lane.val());
        self.streak.next = self.streaks[self.lane.val()].val();
        self.longer.next = (self.streak.val() + 1)
            * (self.expires.val() && !self.down.val() && self.stall_count.val().any());
        self.last_straw.next =
            self.longer.val().any() && self.longer.val() >= self.stall_count.val();

        self.wiping.next = self.clear.val() || (self.commit.val() && self.off.val());
        self.ticking.next = self.commit.val() && self.tick.val();
        self.serving.next = self.serve.val().to_bits() << self.lane.val();
        for l in 0..self.ages.len() {
            if self.wiping.val()
                || self.serving.val().get_bit(l)
                || self.stalled[l].val()
                || (self.ticking.val() && !self.blocked.val().get_bit(l))
            {
                self.ages[l].next = 0.into();
            } else if self.ticking.val() {
                self.ages[l].next = (self.ages[l].val() << 1) | 1;
            }
            if !self.stalled[l].val() {
                self.stall_ages[l].next = 0.into();
            } else if self.ticking.val() {
                self.stall_ages[l].next = (self.stall_ages[l].val() << 1) | 1;
            }
            if self.wiping.val() {
                self.stalled[l].next = false;
                self.streaks[l].next = 0.into();
            } else {
                self.stalled[l].next = (self.serving.val().get_bit(l) && self.last_straw.val())
                    || (self.stalled[l].val()
                        && !(self.ticking.val()
                            && self.stall_ages[l].val().get_bit(self.last_stalled.val())));
                if self.serving.val().get_bit(l) {
                    self.streaks[l].next = self.longer.val() * !self.last_straw.val();
                }
            }
        }
    }
}
