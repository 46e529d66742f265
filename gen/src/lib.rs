//! Verilog export of the Crosslane switch.
