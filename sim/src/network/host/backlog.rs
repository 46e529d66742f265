//! The packets that wait for one lane of a host: a queue of any length, in bounded memory.
//!
//! A lane that falls far behind keeps its place in the host's random process instead of its
//! packets, and draws them again when it gets there. So it never holds up the other lanes.

use std::collections::VecDeque;

use crosslane_spec::Lane;

use crate::traffic::{Arrival, Arrivals, Source};

/// The most packets that one of a fabric's `queues` keeps as they are.
pub(crate) fn most_kept(queues: usize) -> usize {
    ((1 << 19) / queues).clamp(4, 1024)
}

#[derive(Clone)]
pub(super) struct Backlog {
    kept: VecDeque<Arrival>,
    most_kept: u32,
    /// The process as it was after the last packet that there was room for.
    bookmark: Option<Box<Source>>,
}

impl Backlog {
    pub fn new(most_kept: usize) -> Self {
        Self { kept: VecDeque::new(), most_kept: most_kept as u32, bookmark: None }
    }

    /// The oldest packet.
    #[inline]
    pub fn head(&self) -> Option<&Arrival> {
        self.kept.front()
    }

    /// Adds the packet that `source` has just given.
    #[inline]
    pub fn push(&mut self, packet: Arrival, source: &Source) {
        if self.bookmark.is_none() {
            self.kept.push_back(packet);
            if self.kept.len() == self.most_kept as usize {
                self.bookmark = Some(source.clone().into());
            }
        }
    }

    /// Takes the oldest packet. `source` is the host's process, as far as it has been drawn.
    #[inline]
    pub fn pop(&mut self, source: &Source, arrivals: &Arrivals) -> Option<Arrival> {
        let packet = self.kept.pop_front()?;
        if self.kept.is_empty()
            && let Some(bookmark) = self.bookmark.take()
        {
            self.draw_again(packet.lane, *bookmark, source, arrivals);
        }
        Some(packet)
    }

    #[cold]
    fn draw_again(&mut self, lane: Lane, mut behind: Source, ahead: &Source, arrivals: &Arrivals) {
        while self.bookmark.is_none() && behind.due() < ahead.due() {
            if let Some(packet) = arrivals.next(&mut behind, ahead.due())
                && packet.lane == lane
            {
                self.push(packet, &behind);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crosslane_fabric::Fabric;
    use crosslane_spec::Cycle;
    use crosslane_spec::scenario::Scenario;

    use super::*;

    #[test]
    fn it_gives_what_an_unbounded_queue_would() {
        let scenario = Scenario::default();
        let arrivals = Arrivals::new(&scenario, &Fabric::new(&scenario).unwrap()).unwrap();
        let mut source = arrivals.source(0);
        let (mut backlog, mut unbounded) = (Backlog::new(1024), VecDeque::new());
        for (pushes, pops) in [(5000, 1500), (10, 4000), (1024, 1024), (1025, 1), (3, 2000)] {
            let wanted = unbounded.len() + pushes;
            while unbounded.len() < wanted {
                let packet = arrivals.next(&mut source, Cycle(u64::MAX)).unwrap();
                if packet.lane == Lane(2) {
                    backlog.push(packet, &source);
                    unbounded.push_back(packet);
                }
            }
            for _ in 0..pops {
                assert!(backlog.kept.len() <= 1024);
                assert_eq!(backlog.pop(&source, &arrivals), unbounded.pop_front());
            }
        }
    }
}
