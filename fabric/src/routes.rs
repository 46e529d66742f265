//! The tables of every switch, and the addresses that go with them.

use std::sync::Arc;

use crosslane_spec::tables::Tables;

use crate::Addressing;

/// How packets find their way through a topology.
#[derive(Clone)]
pub struct Routes {
    /// By switch.
    pub tables: Vec<Tables>,
    /// What hosts write in their headers.
    pub addressing: Arc<dyn Addressing>,
}
