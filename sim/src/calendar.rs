//! A timing wheel: events in time order, at no cost for the cycles between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crosslane_spec::Cycle;

use crate::lists::{END, Lists};

/// The order of events within a cycle. Events of one phase commute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Credit arrives, ports come free and registers change.
    Update,
    /// Whatever yields to those updates or reads their result.
    Follow,
    /// Packets arrive.
    Arrive,
    /// Packets are chosen to leave.
    Decide,
}

const PHASES: u64 = Phase::Decide as u64 + 1;
/// One summary word of 64 bits covers 64 words of slots.
const SLOTS: usize = 64 * 64;

/// Events to come, each a small value.
#[derive(Clone, Debug)]
pub struct Calendar<E> {
    /// The latest tick taken; a tick is one phase of one cycle.
    now: u64,
    /// What is left of its events.
    current: u32,
    events: Lists<E>,
    slots: Box<[u32; SLOTS]>,
    occupied: [u64; 64],
    summary: u64,
    /// Events more than one turn of the wheel away.
    distant: BinaryHeap<Reverse<(u64, u32)>>,
    next_distant: u64,
}

impl<E> Default for Calendar<E> {
    fn default() -> Self {
        Self {
            now: 0,
            current: END,
            events: Lists::default(),
            slots: Box::new([END; SLOTS]),
            occupied: [0; 64],
            summary: 0,
            distant: BinaryHeap::new(),
            next_distant: u64::MAX,
        }
    }
}

impl<E: Copy> Calendar<E> {
    /// Adds an event, no earlier than the one last taken.
    #[inline(always)]
    pub fn schedule(&mut self, at: Cycle, phase: Phase, event: E) {
        let tick = at.0 * PHASES + phase as u64;
        debug_assert!(tick >= self.now, "an event in the past");
        let slot = tick as usize % SLOTS;
        let place = self.events.insert(event, self.slots[slot]);
        if tick - self.now >= SLOTS as u64 {
            return self.put_off(tick, place);
        }
        self.slots[slot] = place;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.summary |= 1 << (slot / 64);
    }

    #[cold]
    fn put_off(&mut self, tick: u64, place: u32) {
        self.events.cut_after(place);
        self.distant.push(Reverse((tick, place)));
        self.next_distant = self.next_distant.min(tick);
    }

    /// Takes the earliest event, if it is due before `end`.
    #[inline(always)]
    pub fn next_before(&mut self, end: Cycle) -> Option<(Cycle, &E)> {
        self.take_before(end.0 * PHASES)
    }

    /// Takes the earliest event, if it is due before `phase` of cycle `at`.
    pub fn next_before_phase(&mut self, at: Cycle, phase: Phase) -> Option<(Cycle, &E)> {
        self.take_before(at.0 * PHASES + phase as u64)
    }

    /// When the earliest event is due.
    pub fn next_due(&self) -> Option<Cycle> {
        let tick = if self.current == END { self.next_tick() } else { self.now };
        (tick < u64::MAX).then_some(Cycle(tick / PHASES))
    }

    /// Reads the events into the cache.
    pub fn warm(&self) {
        self.events.warm();
    }

    /// The events to come, in no order.
    pub fn events(&self) -> impl Iterator<Item = &E> {
        self.events.values()
    }

    #[inline(always)]
    fn take_before(&mut self, end: u64) -> Option<(Cycle, &E)> {
        if self.current == END {
            self.current = self.advance(end)?;
        } else if self.now >= end {
            return None;
        }
        let (event, next) = self.events.remove(self.current);
        self.current = next;
        Some((Cycle(self.now / PHASES), event))
    }

    /// Moves on to the next tick, if that is before `end`, and returns its events.
    #[inline(always)]
    fn advance(&mut self, end: u64) -> Option<u32> {
        self.now = Some(self.next_tick()).filter(|&tick| tick < end)?;
        if self.now == self.next_distant {
            return self.take_distant();
        }
        let slot = self.now as usize % SLOTS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.summary &= !(u64::from(self.occupied[slot / 64] == 0) << (slot / 64));
        Some(std::mem::replace(&mut self.slots[slot], END))
    }

    #[cold]
    fn take_distant(&mut self) -> Option<u32> {
        let Reverse((_, place)) = self.distant.pop()?;
        self.next_distant = self.distant.peek().map_or(u64::MAX, |&Reverse((tick, _))| tick);
        Some(place)
    }

    #[inline(always)]
    fn next_tick(&self) -> u64 {
        self.next_on_wheel().unwrap_or(u64::MAX).min(self.next_distant)
    }

    #[inline]
    fn next_on_wheel(&self) -> Option<u64> {
        let from = self.now as usize % SLOTS;
        let rest_of_word = self.occupied[from / 64] >> (from % 64);
        if rest_of_word != 0 {
            return Some(self.now + u64::from(rest_of_word.trailing_zeros()));
        }
        if self.summary == 0 {
            return None;
        }
        let following = from / 64 + 1;
        let skipped = self.summary.rotate_right(following as u32).trailing_zeros() as usize;
        let word = (following + skipped) % 64;
        let slot = word * 64 + self.occupied[word].trailing_zeros() as usize;
        Some(self.now + (slot.wrapping_sub(from) % SLOTS) as u64)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn events_come_in_order_from_near_and_far() {
        let phases = [Phase::Update, Phase::Follow, Phase::Arrive, Phase::Decide];
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut calendar = Calendar::default();
        let mut reference = BinaryHeap::new();
        let mut now = Cycle(0);
        for _ in 0..50_000 {
            while reference.is_empty() || rng.random_bool(0.45) {
                let reach = 1 << rng.random_range(1..13);
                let event = (now + rng.random_range(1..reach), phases[rng.random_range(0..4)]);
                calendar.schedule(event.0, event.1, event);
                reference.push(Reverse(event));
            }
            let Reverse(expected) = reference.pop().unwrap();
            now = expected.0;
            assert_eq!(calendar.next_before_phase(now, expected.1), None);
            assert_eq!(calendar.next_before(now + 1), Some((now, &expected)));
        }
    }
}
