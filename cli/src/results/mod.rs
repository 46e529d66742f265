//! The results of a sweep, as JSON, as CSV and as tables for people.

mod csv;
mod design;
mod plan;
mod pool;
mod row;
mod summary;
#[cfg(test)]
mod tests;

use crosslane_sim::Deadlock;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub use plan::{Extras, Plan, each_seed};
use pool::Field;
pub use pool::{Estimate, interval_of};
pub use row::{Row, last_word};
pub use summary::rounded;

/// The version of the layout of `results.json`.
const FORMAT: u32 = 1;

pub const LOAD: &str = "traffic.load";

#[derive(Serialize)]
pub struct Results {
    format: u32,
    /// The keys that were given several values.
    swept: Vec<&'static str>,
    /// A row for each point of the sweep.
    pub points: Table,
    /// A row for each combination other than load: the most that it carries, and at what cost.
    pub capacity: Table,
    #[serde(skip)]
    pub extras: Extras,
}

pub struct Table {
    /// The keys that tell the rows apart.
    pub keys: Vec<&'static str>,
    /// The figures that the rows hold.
    fields: Vec<Field>,
    /// There is at least one.
    pub rows: Vec<Row>,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(serializer)
    }
}

impl Results {
    /// The scenario of the whole sweep, with a list for each swept key. A key that only follows a
    /// swept one, as the buffer follows the MTU, is left to follow it again.
    pub fn scenario(&self) -> Value {
        let points = &self.points.rows;
        let mut scenario = json!({ "format": crosslane_spec::scenario::FORMAT });
        for key in points[0].keys() {
            let values = points.iter().map(|point| point.value(&key)).unique().collect_vec();
            if self.swept.contains(&key.as_str()) {
                *row::place(&mut scenario, &key) = json!(values);
            } else if let [only] = values[..] {
                *row::place(&mut scenario, &key) = only.clone();
            }
        }
        scenario
    }

    /// Each row that failed, with its settings and its message.
    pub fn failures(&self) -> Vec<String> {
        self.remarks(|row| row.text("error").map(String::from))
    }

    /// Each row that deadlocked, with its settings and its waiting lanes.
    pub fn deadlocks(&self) -> Vec<String> {
        self.remarks(|row| {
            let Deadlock { cycle, lanes } = row.deadlock()?;
            Some(format!("in cycle {cycle}, {}", lanes.iter().format(", ")))
        })
    }

    fn remarks(&self, remark: fn(&Row) -> Option<String>) -> Vec<String> {
        let tables = [("point", &self.points), ("capacity", &self.capacity)];
        let remarks = tables.into_iter().flat_map(|(kind, table)| {
            table.rows.iter().filter_map(move |row| {
                let settings = table.keys.iter().map(|key| row.labelled(key));
                let name = [kind.into()].into_iter().chain(settings).join(", ");
                Some(format!("{name}: {}", remark(row)?))
            })
        });
        remarks.collect()
    }
}
