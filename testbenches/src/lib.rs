//! Lock-step co-simulation of the Crosslane hardware against its golden model.
