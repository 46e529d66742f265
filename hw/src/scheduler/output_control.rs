use crosslane_spec::counters::{Event, Fault};

use super::LEAD;
use super::guard::Guard;
use super::lane_arbiter::LaneArbiter;
use super::lane_picker::LanePicker;
use super::ticker::code_bits;
use super::watchdog::Watchdog;
use crate::Sizes;
use crate::bundles::*;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// One output's part in a round: which lanes may compete, which does, and its packet's fate.
///
/// A packet is discarded by matching it as usual, and then not sending it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct OutputControl {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// The pin: while it is low, packets are discarded.
    pub link_up: In<bool>,
    /// The pin: while it is high, none is sent.
    pub hold: In<bool>,
    /// The registers.
    pub rules: LaneRules<kind::In>,
    /// Writes the lane tables.
    pub write: EntryWrite<kind::In>,
    /// At sample: the lifetime codes below this inspect in this round.
    pub codes: In,
    /// At sample: for each lane, the inputs that wait for it.
    pub requests: Vec<In>,
    /// At sample: the lanes with credit.
    pub credited: In,
    /// At sample: it would take a VL15 packet.
    pub accepting: Out<bool>,
    /// The queue that the patrol is at, valid in its first round there.
    pub visited: Choice<kind::In>,
    /// The guard may reserve on this visit.
    pub enforcing: In<bool>,
    /// It has reserved this output for that queue.
    pub reserved: Out<bool>,
    /// At commit: who takes part in the next round.
    pub next_round: Roster<kind::In>,
    /// At commit: this output will be free in time for it.
    pub soon: In<bool>,
    /// At commit: it is called for a VL15 packet in it.
    pub called: In<bool>,
    /// After sample: the lane that competes.
    pub lane: Out,
    /// After sample: the inputs that compete.
    pub contenders: Out,
    /// They compete for VL15.
    pub urgent: Out<bool>,
    /// At commit: this output is matched.
    pub matched: In<bool>,
    /// At m: the input and lane of that packet.
    pub booking: Choice<kind::In>,
    /// From m: what becomes of it.
    pub fate: Fate<kind::OutReg>,
    /// At m+2: its credit.
    pub blocks: In,
    /// At m: a bit for each event of the round.
    pub events: OutReg,
    down: Delay<bool>,
    held: Delay<bool>,
    requested: Local,
    listed: Local,
    sendable: Local,
    open: Local,
    was_down: Reg<bool>,
    was_asked: Reg<bool>,
    serve: Local<bool>,
    served: Choice<kind::Local>,
    stalls: Local<bool>,
    expires: Local<bool>,
    guard: Guard,
    picker: LanePicker,
    arbiter: Vec<LaneArbiter>,
    watchdog: Vec<Watchdog>,
    down_at: Const,
    stalled_at: Const,
    expired_at: Const,
    waited_at: Const,
}

impl OutputControl {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, lanes) = (sizes.ports, sizes.lanes);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            sample: In::bit(),
            commit: In::bit(),
            link_up: In::bit(),
            hold: In::bit(),
            rules: LaneRules::new(sizes),
            write: EntryWrite::new(sizes),
            codes: In::new(code_bits()),
            requests: many(lanes, || In::new(ports)),
            credited: In::new(lanes),
            accepting: Out::bit(),
            visited: Choice::new(sizes),
            enforcing: In::bit(),
            reserved: Out::bit(),
            next_round: Roster::new(sizes),
            soon: In::bit(),
            called: In::bit(),
            lane: Out::new(sizes.lane_bits),
            contenders: Out::new(ports),
            urgent: Out::bit(),
            matched: In::bit(),
            booking: Choice::new(sizes),
            fate: Fate::new(sizes),
            blocks: In::new(sizes.credit_bits),
            events: OutReg::new(event_bits()),
            down: Delay::new(1, LEAD),
            held: Delay::new(1, LEAD),
            requested: Local::new(lanes),
            listed: Local::new(lanes),
            sendable: Local::new(lanes),
            open: Local::new(lanes),
            was_down: Reg::bit(),
            was_asked: Reg::bit(),
            serve: Local::bit(),
            served: Choice::new(sizes),
            stalls: Local::bit(),
            expires: Local::bit(),
            guard: Guard::new(sizes),
            picker: LanePicker::new(sizes),
            arbiter: many(sizes.lane_arbiters, || LaneArbiter::new(sizes)),
            watchdog: many(sizes.watchdogs, || Watchdog::new(sizes)),
            down_at: Const::new(event_bit(Event::Fault(Fault::LinkDown))),
            stalled_at: Const::new(event_bit(Event::Fault(Fault::Stalled))),
            expired_at: Const::new(event_bit(Event::Fault(Fault::Expired))),
            waited_at: Const::new(event_bit(Event::Waited)),
        }
    }
}

impl Logic for OutputControl {
    #[hdl_gen]
    fn update(&mut self) {
        self.down.early.next = !self.link_up.val();
        self.held.early.next = self.hold.val() && self.link_up.val();
        self.accepting.next = !self.held.late.val();
        self.serve.next = self.commit.val() && self.matched.val() && !self.picker.urgent.val();
        Choice::join(&mut self.booking, &mut self.served);
        self.served.valid.next = self.booking.valid.val() && !self.fate.urgent.val();
        self.listed.next = !0.to_bits();
        for l in 0..self.requests.len() {
            self.requested.next = self.requested.val().replace_bit(l, self.requests[l].val().any());
            self.guard.requests[l].next = self.requests[l].val();
            self.picker.requests[l].next = self.requests[l].val();
            self.picker.overtakes[l].next = 0.into();
        }

        for a in 0..self.arbiter.len() {
            self.arbiter[a].clear.next = self.sweep.active.val();
            EntryWrite::join(&mut self.write, &mut self.arbiter[a].write);
            self.arbiter[a].limit.next = self.rules.high_limit.val();
            self.arbiter[a].lane.next = self.picker.lane.val();
            self.arbiter[a].sample.next = self.sample.val();
            self.arbiter[a].commit.next = self.commit.val();
            self.arbiter[a].serve.next = self.served.valid.val();
            self.arbiter[a].blocks.next = self.blocks.val();
            self.listed.next = self.arbiter[a].listed.val();
            for l in 0..self.requests.len() {
                self.picker.overtakes[l].next = self.arbiter[a].overtakes[l].val();
            }
        }

        self.sendable.next = (self.credited.val() & self.listed.val()) * !self.held.late.val();
        self.open.next = self.sendable.val() | (!0.to_bits() * self.down.late.val());
        self.stalls.next = false;
        self.expires.next = false;
        for w in 0..self.watchdog.len() {
            self.watchdog[w].clear.next = self.sweep.active.val();
            self.watchdog[w].sample.next = self.sample.val();
            self.watchdog[w].commit.next = self.commit.val();
            self.watchdog[w].codes.next = self.codes.val();
            LaneRules::join(&mut self.rules, &mut self.watchdog[w].rules);
            self.watchdog[w].requested.next = self.requested.val();
            self.watchdog[w].sendable.next = self.sendable.val();
            Choice::join(&mut self.served, &mut self.watchdog[w].served);
            self.watchdog[w].lane.next = self.picker.lane.val();
            self.watchdog[w].serve.next = self.serve.val();
            self.watchdog[w].down.next = self.was_down.val();
            self.open.next = self.open.val() | self.watchdog[w].overdue.val();
            self.stalls.next =
                self.serve.val() && !self.was_down.val() && self.watchdog[w].stalls.val();
            self.expires.next =
                self.serve.val() && !self.was_down.val() && self.watchdog[w].expires.val();
        }

        Sweep::join(&mut self.sweep, &mut self.guard.sweep);
        self.guard.sample.next = self.sample.val();
        Choice::join(&mut self.visited, &mut self.guard.visited);
        self.guard.enforcing.next = self.enforcing.val();
        self.guard.open.next = self.open.val();
        Choice::join(&mut self.served, &mut self.guard.served);
        self.reserved.next = self.guard.reserved.val();

        self.picker.sample.next = self.sample.val();
        self.picker.commit.next = self.commit.val();
        self.picker.open.next = self.open.val();
        self.picker.accepting.next = self.accepting.val();
        self.picker.joins.next = self.soon.val() && !self.matched.val();
        self.picker.called.next = self.called.val();
        Roster::join(&mut self.next_round, &mut self.picker.next_round);
        Choice::join(&mut self.visited, &mut self.picker.reservation);
        self.picker.reservation.valid.next = self.guard.reserved.val();
        self.lane.next = self.picker.lane.val();
        self.contenders.next = self.picker.contenders.val();
        self.urgent.next = self.picker.urgent.val();

        if self.sample.val() {
            self.was_down.next = self.down.late.val();
        }
        if self.sweep.active.val() {
            self.was_asked.next = false;
        } else if self.sample.val() {
            self.was_asked.next = self.picker.free.val() && self.requested.val().any();
        }
        if self.commit.val() && self.matched.val() {
            self.fate.urgent.next = self.picker.urgent.val();
            self.fate.discard.next = self.was_down.val() || self.stalls.val() || self.expires.val();
        }
        self.events.next = ((self.commit.val() && self.matched.val() && self.was_down.val())
            .to_bits()
            << self.down_at.val())
            | (self.stalls.val().to_bits() << self.stalled_at.val())
            | (self.expires.val().to_bits() << self.expired_at.val())
            | ((self.commit.val() && !self.matched.val() && self.was_asked.val()).to_bits()
                << self.waited_at.val());
    }
}
