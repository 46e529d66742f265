//! Reset, and the registers behind the management bus.

mod bus;
mod entry_writer;
mod lane_registers;
mod marking_registers;
mod port_field;
mod port_register;
mod sweeper;
mod table_writer;
#[cfg(test)]
mod tests;

pub use bus::Bus;
pub use lane_registers::LaneRegisters;
pub use marking_registers::MarkingRegisters;
pub use port_field::PortField;
pub use sweeper::Sweeper;
pub use table_writer::TableWriter;
