use crosslane_spec::link::REFRESH;

use super::bundles::Report;
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Brings the link up, and decides which lane's flow control is due.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Reporter {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The pin.
    pub phy_up: In<bool>,
    /// The pin.
    pub core_ready: In<bool>,
    /// Flow control from the wire.
    pub report: Report<kind::In>,
    /// A bit for each lane whose limit the core has given.
    pub raised: In,
    /// The lane whose turn it is.
    pub turn: OutReg,
    /// Nothing has been heard on it.
    pub unheard: Out<bool>,
    /// It is due.
    pub offered: OutReg<bool>,
    /// It has a slot.
    pub taken: In<bool>,
    /// Each end has heard the other on lane 0.
    pub link_up: Out<bool>,
    connected: Reg<bool>,
    listening: Reg<bool>,
    /// A bit for each lane on which the far end has been heard.
    heard: Reg,
    /// A bit for each lane on which it last said that it had heard this end.
    confirmed: Reg,
    due: Reg,
    timer: Reg,
    reported: Local,
    /// The far end is waiting to learn that it was heard.
    answers: Local,
    turn_is_due: Local<bool>,
    last_lane: Const,
    period: Const,
}

impl Reporter {
    pub fn new(sizes: &Sizes) -> Self {
        const { assert!(REFRESH.is_power_of_two()) };
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phy_up: In::bit(),
            core_ready: In::bit(),
            report: Report::new(sizes),
            raised: In::new(sizes.lanes),
            turn: OutReg::new(sizes.lane_bits),
            unheard: Out::bit(),
            offered: OutReg::bit(),
            taken: In::bit(),
            link_up: Out::bit(),
            connected: Reg::bit(),
            listening: Reg::bit(),
            heard: Reg::new(sizes.lanes),
            confirmed: Reg::new(sizes.lanes),
            due: Reg::new(sizes.lanes),
            timer: Reg::new(index_bits(REFRESH as usize)),
            reported: Local::new(sizes.lanes),
            answers: Local::new(sizes.lanes),
            turn_is_due: Local::bit(),
            last_lane: Const::new(sizes.lanes - 1),
            period: Const::new(REFRESH),
        }
    }
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        self.connected.next = self.phy_up.val() && !self.clear.val();
        self.listening.next = self.phy_up.val() && self.core_ready.val() && !self.clear.val();
        self.reported.next = self.report.valid.val().to_bits() << self.report.lane.val();
        if self.report.is_initial.val() {
            self.answers.next = self.reported.val();
        } else {
            self.answers.next = self.reported.val() & !self.confirmed.val();
        }
        if self.clear.val() || !self.listening.val() {
            self.heard.next = 0.into();
            self.confirmed.next = 0.into();
        } else if self.report.valid.val() {
            self.heard.next = self.heard.val() | self.reported.val();
            self.confirmed.next = (self.confirmed.val() & !self.reported.val())
                | (self.reported.val() * !self.report.is_initial.val());
        }
        self.link_up.next = self.confirmed.val().get_bit(0);
        self.unheard.next = !self.heard.val().get_bit(self.turn.val());

        self.timer.next = (self.timer.val() + 1) * !self.clear.val();
        if self.clear.val() || !self.connected.val() || self.timer.val() == self.period.val() - 1 {
            self.due.next = !0.to_bits();
        } else {
            self.due.next = (self.due.val() & !(self.taken.val().to_bits() << self.turn.val()))
                | self.raised.val()
                | self.answers.val();
        }

        self.turn_is_due.next = self.due.val().get_bit(self.turn.val());
        self.offered.next = self.turn_is_due.val()
            && self.connected.val()
            && !self.taken.val()
            && !self.clear.val();
        if self.clear.val() {
            self.turn.next = 0.into();
        } else if self.taken.val() || !self.turn_is_due.val() {
            self.turn.next = (self.turn.val() + 1) * (self.turn.val() != self.last_lane.val());
        }
    }
}
