//! What a switch's routing tables hold. Clones share their contents, as a fabric's tables are large.

use std::sync::Arc;

use crate::packet::SERVICE_LEVELS;
use crate::{Lane, SwitchConfig};

/// The forwarding entry of a LID that leads nowhere.
pub const NO_ROUTE: u8 = 255;

/// Each service level's lane, unless it is dropped.
pub type LevelLanes = [Option<Lane>; SERVICE_LEVELS];

/// The forwarding table and the SL-to-lane tables of one switch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    /// By LID: the number of its port, or [`NO_ROUTE`], as for every LID past the end.
    pub forwarding: Arc<[u8]>,
    /// By input index × ports + output index. None leaves them all as they are after reset.
    pub lanes: Option<Arc<[LevelLanes]>>,
}

impl Tables {
    /// LID *n* on port *n*, and no other route.
    pub fn after_reset(config: &SwitchConfig) -> Self {
        let forwarding = std::iter::once(NO_ROUTE).chain(1..=config.ports as u8).collect();
        Self { forwarding, lanes: None }
    }
}
