//! Reset, and the registers behind the management bus.

mod bus;
mod marking_registers;
mod port_field;
mod sweeper;
mod table_writer;
#[cfg(test)]
mod tests;

pub use bus::Bus;
pub use marking_registers::MarkingRegisters;
pub use sweeper::Sweeper;
pub use table_writer::TableWriter;
