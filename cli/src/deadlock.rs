//! A deadlock, for people.

use crosslane_fabric::Channel;
use crosslane_sim::Deadlock;

use crate::output::Summary;

pub const CAPTION: &str =
    "Each lane waits for credit that only the next can free, and the last waits for the first.";

/// Its cycle of waiting lanes.
pub fn table(Deadlock { lanes, .. }: &Deadlock) -> Summary {
    let row = |(step, Channel { switch, port, lane, to }): (usize, &Channel)| {
        vec![step.to_string(), switch.clone(), port.to_string(), lane.to_string(), to.clone()]
    };
    Summary {
        headings: vec!["step", "switch", "port", "lane", "to"],
        rows: (1..).zip(lanes).map(row).collect(),
        first_figure: 5,
    }
}
