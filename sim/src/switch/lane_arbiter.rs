//! Which of an output's lanes goes next: its high and low tables, and the limit between them.

use std::sync::Arc;

use crosslane_spec::lanes::{Entry, LIMIT_BLOCKS, MOST_ENTRIES, NO_LIMIT, Priority};
use crosslane_spec::pins::ones;
use crosslane_spec::{Blocks, Lane, SwitchConfig};

/// Its entries lie in a ring of 64 places, so that finding a lane's next one takes no loop.
#[derive(Clone)]
struct Table {
    entries: [Entry; MOST_ENTRIES],
    /// By lane: a bit for each of its entries that has a weight.
    places: [u64; 16],
    /// A bit for each lane that has such an entry.
    listed: u16,
}

/// How far an output has come through a table.
#[derive(Clone, Copy, Default)]
struct Turn {
    current: u8,
    /// The weight that the current entry has left; 0 until it has sent.
    left: u8,
}

impl Table {
    fn write(&mut self, at: usize, entry: Entry) {
        (self.entries[at], self.listed) = (entry, 0);
        for (lane, places) in self.places.iter_mut().enumerate() {
            let is_its = entry.lane.index() == lane && entry.weight > 0;
            *places = *places & !(1 << at) | u64::from(is_its) << at;
            self.listed |= u16::from(*places != 0) << lane;
        }
    }

    /// The first of `lanes`, of which it must list one.
    #[inline(always)]
    fn first_of(&self, turn: Turn, lanes: u16) -> Lane {
        let places = ones(lanes.into()).fold(0, |places, lane| places | self.places[lane]);
        self.entries[usize::from(turn.next_of(places))].lane
    }
}

impl Turn {
    /// The next of these places, of which there must be one.
    #[inline]
    fn next_of(self, places: u64) -> u8 {
        let ahead = places.rotate_right(self.current.into()).trailing_zeros() as u8;
        (self.current + ahead) % MOST_ENTRIES as u8
    }

    #[inline(always)]
    fn serve(&mut self, table: &Table, lane: Lane, blocks: Blocks) {
        let at = self.next_of(table.places[lane.index()]);
        let resumes = (self.left > 0) & (at == self.current);
        let weight = if resumes { self.left } else { table.entries[usize::from(at)].weight };
        // A packet goes whole, and what it overshoots is forgiven.
        self.left = weight.saturating_sub(blocks.0 as u8);
        self.current = at + u8::from(self.left == 0);
    }
}

/// The registers.
#[derive(Clone)]
struct Rules {
    /// By [`Priority`].
    tables: [Table; 2],
    /// The entries that a table has.
    entries: usize,
    limit: u8,
}

#[derive(Clone)]
pub(super) struct LaneArbiter {
    /// Outputs share them until they are written.
    rules: Arc<Rules>,
    turns: [Turn; 2],
    /// The blocks left to a run of high packets, of the limit that stood at its first.
    allowance: Option<u16>,
}

impl LaneArbiter {
    pub fn new(config: &SwitchConfig) -> Self {
        let empty = Table { entries: [Entry::default(); _], places: [0; _], listed: 0 };
        let (entries, limit) = (config.table_entries(), config.lane_rules.high_limit);
        let rules = Rules { tables: [empty.clone(), empty], entries, limit }.into();
        let mut arbiter = Self { rules, turns: Default::default(), allowance: None };
        for priority in Priority::ALL {
            let table = config.lane_table(priority).into_iter().enumerate();
            table.for_each(|(at, entry)| arbiter.write(priority, at, entry));
        }
        arbiter
    }

    /// A bit for each lane that a table serves. A switch of one lane has no tables, and serves it.
    pub fn listed(&self) -> u16 {
        let [high, low] = &self.rules.tables;
        high.listed | low.listed | u16::from(self.rules.entries == 0)
    }

    /// Replaces an entry, if there is one at `at`.
    pub fn write(&mut self, priority: Priority, at: usize, entry: Entry) {
        if at < self.rules.entries {
            Arc::make_mut(&mut self.rules).tables[priority as usize].write(at, entry);
        }
    }

    pub fn limit(&self) -> u8 {
        self.rules.limit
    }

    pub fn set_limit(&mut self, limit: u8) {
        Arc::make_mut(&mut self.rules).limit = limit;
    }

    /// The one of `lanes` that goes first. Those in no table come last, from the lowest up.
    #[inline(always)]
    pub fn first_of(&self, lanes: u16) -> Lane {
        let is_contested = !lanes.is_power_of_two();
        match is_contested.then(|| self.table_for(lanes)).flatten().map(|table| table as usize) {
            Some(table) => self.rules.tables[table].first_of(self.turns[table], lanes),
            None => Lane(lanes.trailing_zeros() as u8),
        }
    }

    /// Charges a packet to its lane's turn.
    #[inline(always)]
    pub fn serve(&mut self, lane: Lane, blocks: Blocks) {
        let Some(priority) = self.table_for(1 << lane.0) else { return };
        let Rules { tables, limit, .. } = &*self.rules;
        self.turns[priority as usize].serve(&tables[priority as usize], lane, blocks);
        let fresh = || (*limit != NO_LIMIT).then(|| u16::from(*limit) * LIMIT_BLOCKS as u16);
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
        let [high, low] = self.rules.tables.each_ref().map(|table| table.listed & lanes != 0);
        let yields = self.allowance == Some(0);
        if high && !(low && yields) { Some(Priority::High) } else { low.then_some(Priority::Low) }
    }
}
