//! Small blocks that know nothing of InfiniBand.

mod counter;
mod crc;
mod decoder;
mod delay;
mod fuse;
mod lookup;
mod lowest;
mod packet_fifo;
mod ram;
mod rom;
mod rotator;
mod round_robin;
#[cfg(test)]
mod tests;
mod tournament;
mod transpose;

pub use counter::Counter;
pub use crc::Crc;
pub use decoder::Decoder;
pub use delay::Delay;
pub use fuse::Fuse;
pub use lookup::Lookup;
pub use lowest::Lowest;
pub use packet_fifo::PacketFifo;
pub use ram::{Ram, Read};
pub use rom::Rom;
pub use rotator::Rotator;
pub use round_robin::RoundRobin;
pub use tournament::Tournament;
pub use transpose::Transpose;
