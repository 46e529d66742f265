//! The cycle-exact golden model of the Crosslane switch, and the slot model.
