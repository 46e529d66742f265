//! The figures of an endpoint, and of a system.

use crosslane_spec::endpoint::{Capacity, Frame, Timing};
use crosslane_spec::scenario::Top;
use crosslane_spec::timing::{self, SPACING};
use crosslane_spec::{Lane, SwitchConfig};

use super::{cycles, figure_table};

/// The rates, sizes and delays that follow from the configuration of a `top` with endpoints.
pub fn figures(config: &SwitchConfig, top: Top) -> String {
    let (timing, max_frame) = (Timing::of(config), config.endpoint.max_frame);
    let packet = Frame { bytes: vec![0; max_frame], ..Frame::default() }.lrh(Lane(0));
    let period = config.words(packet.bytes()).max(SPACING as usize);
    let gigabits = (8 * max_frame) as f64 / period as f64 * config.clock_mhz / 1000.0;
    let outbox = Capacity::of(config).outbox_words * config.word_bytes();
    let shared = [
        ("longest frame", format!("{max_frame} bytes")),
        ("rate of such frames", format!("{gigabits:.2} Gb/s at {} MHz", config.clock_mhz)),
        ("outbox", format!("{outbox} bytes")),
        ("credit of a lane", format!("{} blocks", config.lane_blocks())),
        ("largest count", config.largest_count().to_string()),
        ("last cycle of reset to `s_axis_tready`", cycles(Timing::CLEARING + 2)),
    ];
    let own = if top == Top::System {
        let switch = timing::Timing::of(&config.within_system()).idle_latency().into_inner();
        // A packet's last word follows its first by one cycle less than its words.
        let [best, worst] =
            <[_; 2]>::from(switch).map(|it| timing.sending() + it - 1 + timing.receiving());
        let latency = format!("{best} to {}, and one for each word of the packet", cycles(worst));
        vec![("idle latency, last beat in to first beat out", latency)]
    } else {
        vec![
            ("last beat in to first word out", cycles(timing.sending())),
            ("last word in to first beat out", cycles(timing.receiving())),
            ("last cycle without `hold` to the last start of a packet", cycles(timing.holding())),
        ]
    };
    figure_table(shared.into_iter().chain(own))
}
