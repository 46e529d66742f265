//! The pins of the arbiter alone, and of a user's Verilog arbiter. Ports count from 0.

use crate::SwitchConfig;
use crate::pin::{CLOCK, Pin, RESET, each, input, output};

/// The pins of the arbiter alone, in the module's order.
#[rustfmt::skip]
pub fn alone(config: &SwitchConfig) -> Vec<Pin> {
    let (ports, lane_bits) = (config.crossbar_ports(), config.lanes.next_power_of_two().ilog2().max(1) as usize);
    let pins = [
        CLOCK,
        RESET,
        input("start", 1, "Begins a round. Keep it low until the cycle after done, and in the cycle after reset."),
        each(input("request", ports, "From the cycle after start until done: for each input, the outputs that it asks for.")),
        each(input("lane", lane_bits, "From the cycle after start until done: for each output, the lane that its requests are for.")),
        each(input("weight", ports * config.weight_bits(), "In the cycle after start: for each input and output, the length or age of a queue that asks.")),
        output("done", 1, "The last cycle of a round."),
        each(output("grant", ports, "With done: for each input, a bit for the output that it is matched to.")).with("done"),
    ];
    pins.into_iter().filter(|pin| pin.bits > 0).collect()
}

/// The pins of a user's Verilog arbiter whose parameter `PORTS` is `ports`.
pub fn outside(ports: usize) -> Vec<Pin> {
    vec![
        CLOCK,
        input("reset", 1, "Synchronous, active high, for one cycle or more."),
        input("valid", 1, "High for one cycle in each round that has a request."),
        each(input("request", ports, "With valid: bit input * PORTS + output asks for that pair.")),
        each(output("grant", ports, "In the same cycle: the pairs matched, laid out alike.")),
    ]
}
