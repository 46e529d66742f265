//! Which of an output's lanes goes next: its high and low tables, and the limit between them.

use crosslane_spec::lanes::{Entry, LIMIT_BLOCKS, NO_LIMIT, Priority};
use crosslane_spec::{Blocks, Lane, SwitchConfig};

#[derive(Clone)]
struct Table {
    entries: Box<[Entry]>,
    /// A bit for each lane that has an entry with a weight.
    listed: u16,
    current: u8,
    /// The weight that the current entry has left; 0 until it has sent.
    left: u8,
}

impl Table {
    fn new(mut entries: Vec<Entry>, room: usize) -> Self {
        entries.resize(room, Entry::default());
        let mut table = Self { entries: entries.into(), listed: 0, current: 0, left: 0 };
        table.list();
        table
    }

    fn list(&mut self) {
        let served = self.entries.iter().filter(|entry| entry.weight > 0);
        self.listed = served.fold(0, |listed, entry| listed | 1 << entry.lane.0);
    }

    /// The place of the next entry for one of `lanes`, of which the table must list one.
    #[inline]
    fn next_of(&self, lanes: u16) -> usize {
        let mut at = usize::from(self.current);
        while self.entries[at].weight == 0 || lanes >> self.entries[at].lane.0 & 1 == 0 {
            at = self.after(at);
        }
        at
    }

    #[inline]
    fn serve(&mut self, lane: Lane, blocks: Blocks) {
        let at = self.next_of(1 << lane.0);
        let resumes = at == usize::from(self.current) && self.left > 0;
        let weight = if resumes { self.left } else { self.entries[at].weight };
        // A packet goes whole, and what it overshoots is forgiven.
        self.left = weight.saturating_sub(blocks.0 as u8);
        self.current = if self.left == 0 { self.after(at) } else { at } as u8;
    }

    #[inline]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.entries.len() { 0 } else { at + 1 }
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
        let table = |priority| Table::new(config.lane_table(priority), config.table_entries());
        Self {
            tables: Priority::ALL.map(table),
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
        let table = &mut self.tables[priority as usize];
        if let Some(place) = table.entries.get_mut(at) {
            *place = entry;
            table.list();
        }
    }

    /// The one of `lanes` that goes first. Those in no table come last, from the lowest up.
    #[inline]
    pub fn first_of(&self, lanes: u16) -> Lane {
        let is_contested = !lanes.is_power_of_two();
        match is_contested.then(|| self.table_for(lanes)).flatten() {
            Some(priority) => {
                let table = &self.tables[priority as usize];
                table.entries[table.next_of(lanes)].lane
            }
            None => Lane(lanes.trailing_zeros() as u8),
        }
    }

    /// Charges a packet to its lane's turn.
    #[inline]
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
