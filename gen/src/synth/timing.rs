//! The routed clock, and the path that limits it.

use itertools::Itertools;
use serde::Serialize;

use super::owners::Owners;
use super::report::{Hop, Report};

/// What routing achieved.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timing {
    /// The fastest clock that the routed design can take.
    pub fmax_mhz: f64,
    /// The slowest path between registers, from its start.
    pub critical_path: Vec<Leg>,
}

/// The stretch of a path that lies in one block.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Leg {
    /// Such as `ingress_3.queues`.
    pub block: String,
    /// The delay of its cells, and of the nets that lead to them.
    pub ns: f64,
    /// The signals on it that have a name: its registers and memories, and little else.
    pub signals: Vec<String>,
}

impl Timing {
    /// The timing of the slowest clock, if anything is clocked.
    pub(super) fn of(report: &Report, owners: &Owners) -> Option<Self> {
        let (name, clock) =
            report.fmax.iter().min_by(|(_, a), (_, b)| a.achieved.total_cmp(&b.achieved))?;
        let is_ours = |edge: &str| edge.split_once(' ').is_some_and(|(_, clock)| clock == name);
        let path =
            report.critical_paths.iter().find(|path| is_ours(&path.from) && is_ours(&path.to));
        let hops = path.iter().flat_map(|path| &path.path);
        // Routing adds cells of its own, which stay with the leg that they are on.
        let mut block = "";
        let legs = hops.chunk_by(|hop| {
            block = owners.instance(&hop.to.cell).unwrap_or(block);
            block
        });
        let legs =
            legs.into_iter().map(|(block, hops)| Leg::of(block, &hops.collect_vec(), owners));
        Some(Self { fmax_mhz: hundredths(clock.achieved), critical_path: legs.collect() })
    }
}

impl Leg {
    fn of(block: &str, hops: &[&Hop], owners: &Owners) -> Self {
        let signals = hops.iter().filter_map(|hop| owners.signal(&hop.to.cell)).dedup();
        Self {
            block: block.into(),
            ns: hundredths(hops.iter().map(|hop| hop.delay).sum()),
            signals: signals.map(String::from).collect(),
        }
    }
}

fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
