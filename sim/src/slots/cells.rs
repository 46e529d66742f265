//! Queues of cells. A cell is only the slot that it arrived in.

use std::collections::VecDeque;

use crosslane_spec::Cycle;

pub(super) struct Cells {
    queues: Vec<Queue>,
    timed: bool,
}

#[derive(Clone, Default)]
struct Queue {
    length: u64,
    /// Modulo 2^32, far more than any cell waits while times are kept.
    arrivals: VecDeque<u32>,
}

impl Cells {
    pub fn new(queues: usize) -> Self {
        Self { queues: vec![Queue::default(); queues], timed: true }
    }

    /// Adds a cell to a queue, and says whether it is the only one.
    #[inline]
    pub fn push(&mut self, queue: usize, now: Cycle) -> bool {
        let queue = &mut self.queues[queue];
        queue.length += 1;
        if self.timed {
            queue.arrivals.push_back(now.0 as u32);
        }
        queue.length == 1
    }

    /// Takes a queue's oldest cell, tells its wait if that is known, and says whether any are left.
    #[inline]
    pub fn pop(&mut self, queue: usize, now: Cycle, waited: impl FnOnce(u64)) -> bool {
        let queue = &mut self.queues[queue];
        queue.length -= 1;
        if let Some(slot) = queue.arrivals.pop_front() {
            waited((now.0 as u32).wrapping_sub(slot).into());
        }
        queue.length > 0
    }

    pub fn length(&self, queue: usize) -> u64 {
        self.queues[queue].length
    }

    /// How long a queue's oldest cell has waited; 0 if there is none, or its time is forgotten.
    pub fn age(&self, queue: usize, now: Cycle) -> u32 {
        self.queues[queue].arrivals.front().map_or(0, |&slot| (now.0 as u32).wrapping_sub(slot))
    }

    /// From now on only counts the cells, which takes no more memory as they pile up.
    pub fn forget_times(&mut self) {
        self.timed = false;
        self.queues.iter_mut().for_each(|queue| queue.arrivals = VecDeque::new());
    }

    pub fn total(&self) -> u64 {
        self.queues.iter().map(|queue| queue.length).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_still_counted_once_their_times_are_forgotten() {
        let mut cells = Cells::new(1);
        let start = Cycle(u32::MAX.into());
        assert_eq!([0, 1].map(|later| cells.push(0, start + later)), [true, false]);
        let mut waits = Vec::new();
        assert!(cells.pop(0, start + 5, |wait| waits.push(wait)));
        cells.forget_times();
        cells.push(0, start + 6);
        assert_eq!((cells.total(), cells.queues[0].arrivals.capacity()), (2, 0));
        let left = [7, 8].map(|later| cells.pop(0, start + later, |wait| waits.push(wait)));
        assert_eq!((left, waits), ([true, false], vec![5]));
    }
}
