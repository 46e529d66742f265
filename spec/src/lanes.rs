//! How an output shares its link among lanes, and how long a packet may block one.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use crate::packet::SERVICE_LEVELS;
use crate::{Lane, SettingError, SwitchConfig};

/// The most entries in a lane table.
pub const MOST_ENTRIES: usize = 64;
/// Blocks in a unit of the high-priority limit: 4 KiB.
pub const LIMIT_BLOCKS: usize = 64;
/// The high-priority limit that never lets the low table go first.
pub const NO_LIMIT: u8 = u8::MAX;
/// The lowest lifetime code that means for ever.
pub const NO_LIFETIME: u8 = 20;
/// Microseconds in the lifetime of code 0. Each code doubles it.
pub const SHORTEST_LIFETIME: f64 = 4.096;
/// Lanes are inspected this often in a lifetime.
pub const TICKS_A_LIFETIME: u8 = 2;
/// A lane that is blocked at this many inspections in a row has been so for a whole lifetime.
pub const EXPIRY_TICKS: u8 = TICKS_A_LIFETIME + 1;
/// The inspections that a stall lasts.
pub const STALL_TICKS: u8 = 8 * TICKS_A_LIFETIME;
/// The stall counts, of which 0 means never.
pub const STALL_COUNTS: RangeInclusive<u8> = 0..=7;

/// One of an output's two lane tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The table that is served first, up to its limit.
    High,
    /// The other.
    Low,
}

impl Priority {
    /// Both, in the order of the register map.
    pub const ALL: [Self; 2] = [Self::High, Self::Low];
}

/// A lane's turn in a table, written `LANE:WEIGHT`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Whose turn it is.
    pub lane: Lane,
    /// The blocks that it may send; a turn of 0 is skipped.
    pub weight: u8,
}

impl Entry {
    /// Bits in a weight, which lie below the lane in a register.
    pub const WEIGHT_BITS: usize = 8;

    /// The entry that a register's value stands for.
    pub fn from_register(value: u32) -> Self {
        Self { lane: Lane((value >> Self::WEIGHT_BITS) as u8), weight: value as u8 }
    }

    /// The value to write to a register.
    pub fn to_register(self) -> u32 {
        u32::from(self.lane.0) << Self::WEIGHT_BITS | u32::from(self.weight)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.lane, self.weight)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A scenario's `[lanes]` section. All but `entries` are what every port has after reset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LaneRules {
    /// The high-priority table.
    pub high: Vec<Entry>,
    /// The low-priority table. None, written `auto`, gives every other lane a weight of 1.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub low: Option<Vec<Entry>>,
    /// The 4 KiB that the high table sends before one low packet may go; 0 is one packet.
    pub high_limit: u8,
    /// The least entries that each table has room for. The lanes and the tables raise it.
    pub entries: usize,
    /// Each service level's lane, where 15 drops. None, written `auto`, is SL modulo the lanes.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub sl_to_lane: Option<[Lane; SERVICE_LEVELS]>,
    /// The code of the head-of-queue lifetime.
    pub lifetime: u8,
    /// The packets that must outlive it in a row to stall their lane; 0 for never.
    pub stall_count: u8,
}

impl Default for LaneRules {
    fn default() -> Self {
        Self {
            high: Vec::new(),
            low: None,
            high_limit: 0,
            entries: 1,
            sl_to_lane: None,
            lifetime: NO_LIFETIME,
            stall_count: 0,
        }
    }
}

impl SwitchConfig {
    /// A lane table after reset, without the empty entries at its end.
    pub fn lane_table(&self, priority: Priority) -> Vec<Entry> {
        let LaneRules { high, low, .. } = &self.lane_rules;
        let others = || {
            let lanes = (0..self.lanes as u8).map(Lane);
            let others = lanes.filter(|&lane| !names(high, lane));
            others.map(|lane| Entry { lane, weight: 1 }).collect()
        };
        match priority {
            Priority::High => high.clone(),
            Priority::Low => low.clone().unwrap_or_else(others),
        }
    }

    /// Whether either table gives `lane` a weight after reset.
    pub fn serves(&self, lane: Lane) -> bool {
        Priority::ALL.into_iter().any(|priority| names(&self.lane_table(priority), lane))
    }

    /// The entries that each lane table has room for. A single lane needs no tables.
    pub fn table_entries(&self) -> usize {
        let rules = &self.lane_rules;
        let longest = rules.high.len().max(rules.low.as_ref().map_or(0, Vec::len));
        if self.lanes == 1 { 0 } else { longest.max(rules.entries).max(self.lanes) }
    }

    /// Whether the tables after reset are anything but one packet for each lane in turn.
    pub fn is_weighted(&self) -> bool {
        let plain = Self { lane_rules: LaneRules::default(), ..self.clone() };
        let differs = |priority| self.lane_table(priority) != plain.lane_table(priority);
        self.lanes > 1 && Priority::ALL.into_iter().any(differs)
    }

    /// The lane that a service level takes after reset, unless it is dropped.
    pub fn default_lane(&self, sl: u8) -> Option<Lane> {
        let listed = self.lane_rules.sl_to_lane.map(|lanes| lanes[usize::from(sl)]);
        Some(listed.unwrap_or(Lane(sl % self.lanes as u8))).filter(|&lane| lane != Lane::VL15)
    }

    /// The same, for every service level.
    pub fn default_lanes(&self) -> crate::tables::LevelLanes {
        std::array::from_fn(|sl| self.default_lane(sl as u8))
    }

    pub(crate) fn check_lanes(&self) -> Result<(), SettingError> {
        let rules = &self.lane_rules;
        let tables = Priority::ALL.map(|priority| self.lane_table(priority));
        for (key, table) in ["lanes.high", "lanes.low"].into_iter().zip(&tables) {
            if table.len() > MOST_ENTRIES {
                let fix = format!("use at most {MOST_ENTRIES}");
                return Err(SettingError::new(key, format!("has {} entries", table.len()), fix));
            }
            let mut served = table.iter().filter(|entry| entry.weight > 0);
            served.try_for_each(|entry| self.check_lane(key, entry.lane))?;
        }
        if tables.iter().flatten().all(|entry| entry.weight == 0) {
            let cause = "no lane has a weight in either table, so nothing could be sent";
            return Err(SettingError::new("lanes.low", cause, "give a lane a weight, as in 0:1"));
        }
        let mut mapped = (0..SERVICE_LEVELS as u8).filter_map(|sl| self.default_lane(sl));
        mapped.try_for_each(|lane| self.check_lane("lanes.sl_to_lane", lane))?;
        SettingError::check_range("lanes.entries", rules.entries, 1..=MOST_ENTRIES)?;
        SettingError::check_range("lanes.lifetime", rules.lifetime, 0..=NO_LIFETIME)?;
        SettingError::check_range("lanes.stall_count", rules.stall_count, STALL_COUNTS)?;
        if !self.lifetimes && rules.lifetime != NO_LIFETIME {
            return Err(SettingError::new(
                "switch.lifetimes",
                "`false` builds no timers for lanes.lifetime to act on",
                "use `true`, or remove the lifetime",
            ));
        }
        Ok(())
    }

    fn check_lane(&self, key: &str, lane: Lane) -> Result<(), SettingError> {
        if lane.index() < self.lanes {
            return Ok(());
        }
        let fix = format!("use a lane below {}, or raise switch.lanes", self.lanes);
        Err(SettingError::new(key, format!("names lane {lane}, which the switch lacks"), fix))
    }
}

fn names(table: &[Entry], lane: Lane) -> bool {
    table.iter().any(|entry| entry.lane == lane && entry.weight > 0)
}
