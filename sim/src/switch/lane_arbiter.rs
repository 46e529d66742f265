//! Which of an output's lanes goes next: its high and low tables, and the limit between them.

use crosslane_spec::lanes::{Entry, LIMIT_BLOCKS, MOST_ENTRIES, NO_LIMIT, Priority};
use crosslane_spec::pins::ones;
use crosslane_spec::{Blocks, Lane, SwitchConfig};

/// Its entries lie in a ring of 64 places, so that finding a lane's next one takes no loop.
#[derive(Clone)]
struct Table {
    entries: Box<[Entry]>,
    /// By lane: a bit for each of its entries that has a weight.
    places: Box<[u64]>,
    /// A bit for each lane that has such an entry.
    listed: u16,
    current: u8,
    /// The weight that the current entry has left; 0 until it has sent.
    left: u8,
}

impl Table {
    fn new(config: &SwitchConfig, priority: Priority) -> Self {
        let entries = vec![Entry::default(); config.table_entries()].into();
        let places = vec![0; config.lanes].into();
        let mut table = Self { entries, places, listed: 0, current: 0, left: 0 };
        for (at, entry) in config.lane_table(priority).into_iter().enumerate() {
            table.write(at, entry);
        }
        table
    }

    fn write(&mut self, at: usize, entry: Entry) {
        let Some(place) = self.entries.get_mut(at) else { return };
        (*place, self.listed) = (entry, 0);
        for (lane, places) in self.places.iter_mut().enumerate() {
            let is_its = entry.lane.index() == lane && entry.weight > 0;
            *places = *places & !(1 << at) | u64::from(is_its) << at;
            self.listed |= u16::from(*places != 0) << lane;
        }
    }

    /// The next of these places, of which there must be one.
    #[inline]
    fn next_of(&self, places: u64) -> u8 {
        let ahead = places.rotate_right(self.current.into()).trailing_zeros() as u8;
        (self.current + ahead) % MOST_ENTRIES as u8
    }

    /// The first of `lanes`, of which it must list one.
    #[inline(always)]
    fn first_of(&self, lanes: u16) -> Lane {
        let places = ones(lanes.into()).fold(0, |places, lane| places | self.places[lane]);
        self.entries[usize::from(self.next_of(places))].lane
    }

    #[inline(always)]
    fn serve(&mut self, lane: Lane, blocks: Blocks) {
        let at = self.next_of(self.places[lane.index()]);
        let resumes = self.left > 0 && at == self.current;
        let weight = if resumes { self.left } else { self.entries[usize::from(at)].weight };
        // A packet goes whole, and what it overshoots is forgiven.
        self.left = weight.saturating_sub(blocks.0 as u8);
        self.current = at + u8::from(self.left == 0);
    }
}

#[derive(Clone)]
pub(super) struct LaneArbiter {
    /// By [`Priority`].
    tables: [Table; 2],
    pub limit: u8,
    /// The blocks left to a run of high packets, of the limit that stood at its first.
    allowance: Option<u16>,
}

impl LaneArbiter {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            tables: Priority::ALL.map(|priority| Table::new(config, priority)),
            limit: config.lane_rules.high_limit,
            allowance: None,
        }
    }

    /// A bit for each lane that a table serves. A switch of one lane has no tables, and serves it.
    pub fn listed(&self) -> u16 {
        let [high, low] = &self.tables;
        high.listed | low.listed | u16::from(low.entries.is_empty())
    }

    /// Replaces an entry, if there is one at `at`.
    pub fn write(&mut self, priority: Priority, at: usize, entry: Entry) {
        self.tables[priority as usize].write(at, entry);
    }

    /// The one of `lanes` that goes first. Those in no table come last, from the lowest up.
    #[inline(always)]
    pub fn first_of(&self, lanes: u16) -> Lane {
        let is_contested = !lanes.is_power_of_two();
        match is_contested.then(|| self.table_for(lanes)).flatten() {
            Some(priority) => self.tables[priority as usize].first_of(lanes),
            None => Lane(lanes.trailing_zeros() as u8),
        }
    }

    /// Charges a packet to its lane's turn.
    #[inline(always)]
    pub fn serve(&mut self, lane: Lane, blocks: Blocks) {
        let Some(priority) = self.table_for(1 << lane.0) else { return };
        self.tables[priority as usize].serve(lane, blocks);
        let fresh =
            || (self.limit != NO_LIMIT).then(|| u16::from(self.limit) * LIMIT_BLOCKS as u16);
        self.allowance = match priority {
            Priority::High => {
                self.allowance.or_else(fresh).map(|left| left.saturating_sub(blocks.0))
            }
            Priority::Low => None,
        };
    }

    /// The foremost table that lists one of `lanes`.
    #[inline]
    fn table_for(&self, lanes: u16) -> Option<Priority> {
        let yields = self.allowance == Some(0);
        let order = if yields { [Priority::Low, Priority::High] } else { Priority::ALL };
        order.into_iter().find(|&priority| self.tables[priority as usize].listed & lanes != 0)
    }
}
