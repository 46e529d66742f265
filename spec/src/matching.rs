//! The numbers that an arbiter's hardware and its model share.

use crate::{ArbiterKind, Sight, SwitchConfig};

/// Bits in the age of a packet, which wraps round.
pub const AGE_BITS: usize = 16;

/// The generator of the random arbiters: Marsaglia's 32-bit xorshift, one for each port.
pub mod random {
    /// Bits of state.
    pub const BITS: usize = 32;
    /// A step shifts left, right and left by these, each time into an exclusive or.
    pub const SHIFTS: [usize; 3] = [13, 17, 5];
    /// The highest bits of the state make a draw: a fraction of 1.
    pub const DRAW_BITS: usize = 16;

    /// The state of a port's generator after reset. It is never 0.
    pub fn seed(port: usize, is_input: bool) -> u32 {
        (2 * port as u32 + u32::from(is_input) + 1).wrapping_mul(0x9E37_79B9)
    }
}

/// SW-QPS.
pub mod sw_qps {
    /// The slots ahead that can be booked.
    pub const WINDOW: usize = 16;
    /// The most proposals that an output considers in a round.
    pub const PROPOSALS: usize = 3;
    /// The cycle of a round in which inputs propose.
    pub const PROPOSE_AT: usize = 4;
}

/// Rounds from one of the cuckoo arbiter's fresh starts to the next.
pub const CUCKOO_EPOCH: usize = 512;

/// Cycles that a wavefront takes: four diagonals fit in one at 125 MHz on an ECP5. Past 32 ports
/// the clock gives way instead, as longer rounds would waste the links.
pub fn wave_cycles(ports: usize) -> usize {
    ports.div_ceil(4).min(8)
}

/// Cycles from one round to the next: one to choose lanes, the arbiter's own, and one to commit.
pub fn round_cycles(config: &SwitchConfig) -> usize {
    let own = match config.arbiter.kind() {
        // A user's Verilog has a cycle to itself, after one that registers its requests.
        _ if config.arbiter_verilog().is_some() => 2,
        Some(ArbiterKind::Wavefront | ArbiterKind::Cuckoo) => {
            1 + wave_cycles(config.crossbar_ports())
        }
        Some(ArbiterKind::SwQps) => sw_qps::PROPOSE_AT + 2 * sw_qps::PROPOSALS + 1,
        Some(kind) if kind.sight() != Sight::Requests => 1 + 2 * config.arbiter.iterations(),
        _ => 2 * config.arbiter.iterations(),
    };
    own + 2
}
