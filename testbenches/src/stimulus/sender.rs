//! The neighbour on an input. It tells the scoreboard what must become of each packet.

use crosslane_sim::random::Rng;
use crosslane_sim::traffic::Burst;
use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{LARGEST_VL15, LENGTH_UNIT, Lrh, NextHeader};
use crosslane_spec::pins::{End, Links};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Lane, Lid, Port};
use rand::Rng as _;

use super::packets::{Mischief, Packets, Plan, fill, home_lid, one_of};
use super::routes::{Route, Routes};
use crate::scoreboard::{Due, Mailbox, Scoreboard};

pub struct Sender {
    port: Port,
    word_bytes: usize,
    next_start: u64,
    next_fill: u64,
    burst: Burst,
    plan: Option<Plan>,
    /// What is going out, and how much of it has.
    bytes: Vec<u8>,
    sent: usize,
    end: Option<End>,
    /// The words of a packet that follows at once.
    crowding: usize,
    /// The port that the control word names beside the first word.
    directed: u8,
}

impl Sender {
    pub fn new(port: Port, packets: &Packets) -> Self {
        Self {
            port,
            word_bytes: packets.config.word_bytes(),
            next_start: if packets.sends(port) { 0 } else { u64::MAX },
            next_fill: 0,
            burst: Burst::default(),
            plan: None,
            bytes: Vec::new(),
            sent: 0,
            end: None,
            crowding: 0,
            directed: 0,
        }
    }

    /// Puts the next word on the pins, if a packet is going out.
    #[inline]
    pub fn drive(&mut self, rx: &mut Links) {
        if let Some(word) = self.bytes.get(self.sent..self.sent + self.word_bytes) {
            if self.sent == 0 {
                rx.tell(self.port.index(), rx.message(self.port.index()).with_port(self.directed));
            }
            self.sent += self.word_bytes;
            rx.send(self.port.index(), word, self.end.filter(|_| self.sent == self.bytes.len()));
        } else if self.crowding > 0 {
            self.crowding -= 1;
            let end = (self.crowding == 0).then_some(End::Good);
            rx.send(self.port.index(), &self.bytes[..self.word_bytes], end);
        }
    }

    /// Starts a packet, if it is time and a lane has credit for it.
    #[inline]
    pub fn consider(
        &mut self,
        now: u64,
        packets: &Packets,
        routes: &Routes,
        scoreboard: &mut Scoreboard,
        rng: &mut Rng,
    ) {
        if now < self.next_start {
            return;
        }
        let mut plan =
            *self.plan.get_or_insert_with(|| packets.plan(self.port, &mut self.burst, rng));
        let Some((lane, has_credit)) = self.pick_lane(plan, packets, scoreboard, rng) else {
            return;
        };
        self.plan = None;
        plan.lrh.lane = lane;
        plan.lrh.sl = if plan.keeps_sl { plan.lrh.sl } else { lane.0 };
        self.directed = rng.random_range(0..=packets.config.ports as u8 + 1);
        if let Some(route) = self.foresee(plan, has_credit, packets, routes, scoreboard) {
            let busy = self.start(plan, route, packets, scoreboard, rng);
            self.next_start = now + packets.interval(self.port, self.burst, busy, rng);
        }
    }

    /// Sends packets that fill whole blocks, until it has no room left. Returns whether it is done.
    pub fn fill_up(
        &mut self,
        now: u64,
        packets: &Packets,
        routes: &Routes,
        scoreboard: &mut Scoreboard,
        rng: &mut Rng,
    ) -> bool {
        if now < self.next_fill {
            return false;
        }
        let config = &packets.config;
        let credit = |lane| {
            let ledger = scoreboard.inbound(self.port, lane);
            let blocks = usize::from((ledger.limit - ledger.spent).0);
            let blocks = blocks.min(config.largest_packet() / Blocks::BYTES);
            (blocks > 0).then(|| (lane, blocks * Blocks::BYTES - LENGTH_UNIT))
        };
        let has_mailbox = config.vl15 && scoreboard.mailbox(self.port) == Mailbox::Empty;
        let room = (0..config.lanes as u8).map(Lane).find_map(credit);
        let Some((lane, bytes)) = room.or(has_mailbox.then_some((Lane::VL15, LARGEST_VL15))) else {
            return true;
        };
        let (dlid, slid) = (home_lid(config, self.port), Lid(self.port.0.into()));
        let lrh = Lrh { lane, dlid, slid, length: (bytes / LENGTH_UNIT) as u16, ..Lrh::default() };
        let plan = Plan { lrh, keeps_sl: true, mischief: None };
        let route =
            self.foresee(plan, true, packets, routes, scoreboard).expect("it is no mischief");
        self.next_fill =
            now + (self.start(plan, route, packets, scoreboard, rng) as u64).max(SPACING);
        false
    }

    /// Begins a packet, and returns the cycles that it takes.
    fn start(
        &mut self,
        plan: Plan,
        route: Result<Route, Fault>,
        packets: &Packets,
        scoreboard: &mut Scoreboard,
        rng: &mut Rng,
    ) -> usize {
        let words = self.shape(plan, packets, rng);
        if plan.lrh.lane.index() < packets.config.lanes {
            scoreboard.spend(self.port, plan.lrh);
        }
        if !matches!(route, Err(Fault::Malformed)) {
            scoreboard.note_received(self.port, plan.lrh);
        }
        match route {
            Ok(route) => self.announce(plan.lrh, route, scoreboard),
            Err(fault) => scoreboard.expect_count(self.port, fault),
        }
        if self.crowding > 0 {
            scoreboard.expect_count(self.port, Fault::TooSoon);
        }
        words + usize::from(self.end.is_none())
    }

    /// What must become of the packet. It is not sent if timing would decide why it is dropped.
    fn foresee(
        &self,
        Plan { lrh, mischief, .. }: Plan,
        has_credit: bool,
        packets: &Packets,
        routes: &Routes,
        scoreboard: &Scoreboard,
    ) -> Option<Result<Route, Fault>> {
        let is_urgent = lrh.lane == Lane::VL15 && packets.config.vl15;
        let largest = if is_urgent { LARGEST_VL15 } else { packets.config.largest_packet() };
        let is_sound = lrh.version == 0
            && (lrh.next.smallest_packet()..=largest).contains(&lrh.bytes())
            && (!is_urgent || lrh.next == NextHeader::Local);
        Some(if !is_sound {
            Err(Fault::Malformed)
        } else if is_urgent {
            let route = routes.of_urgent(self.port, lrh.dlid, self.directed);
            match scoreboard.mailbox(self.port) {
                Mailbox::Full => Err(Fault::Vl15Full),
                Mailbox::Unknown if route.is_err() || mischief.is_some() => return None,
                _ => route,
            }
        } else if lrh.lane.index() >= packets.config.lanes {
            Err(Fault::DeadLane)
        } else if has_credit {
            routes.of_data(self.port, lrh)
        } else {
            Err(Fault::Overrun)
        })
    }

    /// A lane, and whether it has credit for the packet.
    fn pick_lane(
        &self,
        plan: Plan,
        packets: &Packets,
        scoreboard: &Scoreboard,
        rng: &mut Rng,
    ) -> Option<(Lane, bool)> {
        let lanes = packets.config.lanes as u8;
        let first = rng.random_range(0..lanes);
        let mut lanes_in_turn = (first..lanes).chain(0..first).map(Lane).map(|lane| {
            // Refunds come before the next start, so the sender is never in debt here.
            let ledger = scoreboard.inbound(self.port, lane);
            (lane, ledger.limit - ledger.spent >= plan.lrh.blocks())
        });
        match plan.mischief {
            _ if plan.lrh.lane == Lane::VL15 => Some((Lane::VL15, false)),
            Some(Mischief::DeadLane) => Some((Lane(rng.random_range(lanes..16)), false)),
            Some(Mischief::Overrun | Mischief::Length | Mischief::Garbage) => {
                lanes_in_turn.min_by_key(|(_, credit)| *credit)
            }
            _ => lanes_in_turn.find(|(_, credit)| *credit),
        }
    }

    /// Makes the words and their end, and returns how many there are.
    fn shape(&mut self, plan: Plan, packets: &Packets, rng: &mut Rng) -> usize {
        let claimed = packets.config.words(plan.lrh.bytes());
        let up_to = |most: usize, rng: &mut Rng| rng.random_range(1..=most.max(1));
        let any_end = |rng: &mut Rng| Some(one_of(&[End::Good, End::Bad], rng));
        let (words, end) = match plan.mischief {
            Some(Mischief::Length) => (up_to(20, rng), any_end(rng)),
            Some(Mischief::Garbage) => (up_to(40, rng), any_end(rng).filter(|_| rng.random())),
            Some(Mischief::Short) => (up_to(claimed - 1, rng), any_end(rng)),
            Some(Mischief::Unfinished) => (one_of(&[claimed, up_to(claimed + 2, rng)], rng), None),
            Some(Mischief::Long) => (claimed + up_to(20, rng), any_end(rng)),
            Some(Mischief::Bad) => (claimed, Some(End::Bad)),
            Some(Mischief::Crowded) => {
                (up_to(claimed.min(SPACING as usize - 1), rng), Some(End::Good))
            }
            _ => (claimed, Some(End::Good)),
        };
        self.bytes = fill(plan.lrh, words * self.word_bytes, rng);
        (self.sent, self.end) = (0, end);
        self.crowding = if plan.mischief == Some(Mischief::Crowded) { up_to(12, rng) } else { 0 };
        words + self.crowding
    }

    fn announce(&self, lrh: Lrh, route: Route, scoreboard: &mut Scoreboard) {
        let mut bytes = self.bytes.clone();
        bytes.resize(lrh.bytes().next_multiple_of(self.word_bytes), 0);
        let fault = match self.end.filter(|_| bytes.len() == self.bytes.len()) {
            Some(End::Good) => None,
            Some(End::Bad) => Some(Fault::ArrivedBad),
            None => Some(Fault::WrongLength),
        };
        let end = fault.map_or(End::Good, |fault| {
            scoreboard.expect_count(self.port, fault);
            End::Bad
        });
        if route.is_partial {
            scoreboard.expect_count(self.port, Fault::NoLane);
        }
        for (output, lane) in route.copies {
            scoreboard.expect(self.port, Due { output, lane, bytes: bytes.clone(), end });
        }
    }
}
