//! Queues of cells, in bounded memory. A cell is only the slot that it arrived in.
//!
//! When the arrival times outgrow their room, long queues keep only every second, fourth, …
//! one, and a cell counts as having arrived with the last kept one ahead of it. So lengths stay
//! exact, and ages err a little on the high side.

use std::ops::Range;

use crosslane_spec::Cycle;

/// The room for arrival times in a run. All are exact while a quarter as many cells wait.
pub(crate) const MOST_TIMES: usize = 1 << 23;
/// Ages are cut back to this every [`CUT_EVERY`] slots, before a [`Time`] can wrap round.
const OLDEST: u32 = 1 << 31;
pub(super) const CUT_EVERY: u64 = 1 << 30;

/// A slot, modulo 2^32. Wider times would fill the processor's caches twice as fast.
pub(crate) type Time = u32;

pub(super) struct Cells {
    queues: Vec<Queue>,
    /// How many times the queues have room for, and how many they may have.
    room: usize,
    most_room: usize,
    thinned: bool,
}

/// Cells are numbered from 0 as they join.
#[derive(Clone)]
pub(super) struct Queue {
    pub joined: u64,
    pub left: u64,
    /// A ring, whose length is a power of two.
    times: Box<[Time]>,
    /// Cells share a time in groups of two to this power.
    thinning: u32,
    /// Below this length, a cell's time just takes the next place in the ring.
    plain_below: u32,
}

impl Queue {
    #[inline]
    pub fn length(&self) -> u64 {
        self.joined - self.left
    }

    /// How long the oldest cell has waited. Meaningless if there is none.
    #[inline]
    pub fn age(&self, now: Cycle) -> u64 {
        (now.0 as Time).wrapping_sub(self.time(self.left)).into()
    }

    /// Takes the oldest cell, and tells its wait.
    #[inline]
    pub fn pop(&mut self, now: Cycle) -> u64 {
        let wait = self.age(now);
        self.left += 1;
        wait
    }

    #[inline]
    fn time(&self, cell: u64) -> Time {
        self.times[self.place(cell >> self.thinning)]
    }

    #[inline]
    fn place(&self, group: u64) -> usize {
        group as usize & self.times.len().wrapping_sub(1)
    }

    /// The groups of the waiting cells and of the next one.
    fn groups(&self, thinning: u32) -> Range<u64> {
        self.left >> thinning..(self.joined >> thinning) + 1
    }

    fn room_needed(&self, thinning: u32) -> usize {
        let groups = self.groups(thinning);
        (groups.end - groups.start).next_power_of_two() as usize
    }

    /// Moves the times to the smallest ring that takes one more cell.
    fn refit(&mut self, thinning: u32) {
        let room = self.room_needed(thinning);
        let mut times = vec![0; room].into_boxed_slice();
        for group in self.groups(thinning) {
            times[group as usize & (room - 1)] = self.time(self.left.max(group << thinning));
        }
        self.times = times;
        self.set_thinning(thinning);
    }

    fn set_thinning(&mut self, thinning: u32) {
        self.thinning = thinning;
        self.plain_below = if thinning == 0 { self.times.len() as u32 } else { 0 };
    }
}

impl Cells {
    pub fn new(queues: usize, most_room: usize) -> Self {
        let times = Box::new([0]);
        let empty = Queue { joined: 0, left: 0, times, thinning: 0, plain_below: 1 };
        Self { queues: vec![empty; queues], room: queues, most_room, thinned: false }
    }

    #[inline]
    pub fn queues(&mut self) -> &mut [Queue] {
        &mut self.queues
    }

    /// Whether any cell's time has been given up.
    pub fn is_thinned(&self) -> bool {
        self.thinned
    }

    #[cold]
    pub fn cut_ages(&mut self, now: Cycle) {
        let now = now.0 as Time;
        for time in self.queues.iter_mut().flat_map(|queue| &mut queue.times) {
            *time = now.wrapping_sub(now.wrapping_sub(*time).min(OLDEST));
        }
    }

    /// Adds a cell to a queue.
    #[inline(always)]
    pub fn push(&mut self, index: usize, now: Cycle) -> &Queue {
        let queue = &mut self.queues[index];
        if queue.length() >= queue.plain_below.into() {
            return self.push_with_care(index, now);
        }
        queue.times[queue.place(queue.joined)] = now.0 as Time;
        queue.joined += 1;
        &self.queues[index]
    }

    #[cold]
    fn push_with_care(&mut self, index: usize, now: Cycle) -> &Queue {
        let queue = &mut self.queues[index];
        if queue.length() == 0 {
            queue.set_thinning(0);
        }
        let had = queue.times.len();
        if queue.room_needed(queue.thinning) > had {
            if self.room + had <= self.most_room {
                queue.refit(queue.thinning);
                self.room += had;
            } else {
                self.make_room();
            }
        }
        let queue = &mut self.queues[index];
        if queue.joined.trailing_zeros() >= queue.thinning {
            queue.times[queue.place(queue.joined >> queue.thinning)] = now.0 as Time;
        }
        queue.joined += 1;
        queue
    }

    /// Frees half the room: what queues no longer need, or else what exceeds an even share.
    fn make_room(&mut self) {
        let half = self.most_room / 2;
        let needed: usize = self.queues.iter().map(|queue| queue.room_needed(queue.thinning)).sum();
        let share = if needed > half { half / self.queues.len() } else { half };
        self.thinned |= needed > half;
        for queue in &mut self.queues {
            let fits = |&thinning: &u32| queue.room_needed(thinning) <= share;
            queue.refit((queue.thinning..u64::BITS).find(fits).expect("a share holds two times"));
        }
        self.room = self.queues.iter().map(|queue| queue.times.len()).sum();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    const ROOM: usize = 1024;

    /// Cells, beside queues that forget nothing.
    struct Pair(Cells, [VecDeque<u64>; 8]);

    impl Pair {
        fn new() -> Self {
            Self(Cells::new(8, ROOM), Default::default())
        }

        fn push(&mut self, index: usize, now: u64) {
            self.1[index].push_back(now);
            assert_eq!(self.0.push(index, Cycle(now)).length(), self.1[index].len() as u64);
            assert!(self.0.queues.iter().map(|queue| queue.times.len()).sum::<usize>() <= ROOM);
        }

        /// The wait that is told, and the true one.
        fn pop(&mut self, index: usize, now: u64) -> (u64, u64) {
            (self.0.queues[index].pop(Cycle(now)), now - self.1[index].pop_front().unwrap())
        }
    }

    #[test]
    fn a_backlog_that_moves_between_queues_stays_exact() {
        let mut pair = Pair::new();
        for index in (0..8).cycle().take(24) {
            (0..200).for_each(|now| pair.push(index, now));
            assert!((200..400).all(|now| pair.pop(index, now) == (200, 200)));
        }
        assert!(!pair.0.is_thinned());
    }

    #[test]
    fn an_age_too_great_to_keep_stays_great() {
        let mut cells = Cells::new(1, ROOM);
        cells.push(0, Cycle(0));
        let ages = [1, 2, 3, 4, 5].map(|cuts| {
            let now = Cycle(cuts * CUT_EVERY);
            cells.cut_ages(now);
            cells.queues[0].age(now) / CUT_EVERY
        });
        assert_eq!(ages, [1, 2, 2, 2, 2]);
    }

    #[test]
    fn past_the_bound_long_queues_age_nearly_right_and_short_ones_exactly() {
        let mut pair = Pair::new();
        let start = u64::from(u32::MAX) - 1000;
        for now in start..start + 100_000 {
            [0, 1].into_iter().for_each(|index| pair.push(index, now));
            if now % 3 == 0 {
                let (told, wait) = pair.pop(0, now);
                assert!((wait..=wait + wait / 16).contains(&told), "{told} for {wait}");
            }
            if now >= start + 20 {
                assert_eq!(pair.pop(1, now), (20, 20));
            }
        }
        assert!(pair.0.is_thinned());
        let later = start + 200_000;
        while !pair.1[0].is_empty() {
            pair.pop(0, later);
        }
        pair.push(0, later);
        assert_eq!(pair.pop(0, later + 5), (5, 5));
    }
}
