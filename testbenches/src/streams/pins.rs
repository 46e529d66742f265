//! Puts the golden models' values on pins. Inputs that do not count get noise.

use crosslane_sim::endpoint::{Beat, CoreWord, Direction, Streams};
use crosslane_sim::random::Rng;
use crosslane_spec::endpoint::Loss;
use crosslane_spec::levels::Levels;
use crosslane_spec::pins::End;
use crosslane_spec::{Lid, SwitchConfig};
use rand::Rng as _;

use super::frames::noise;

/// What the user of `port` drives.
pub fn offer(inputs: &mut Levels, port: usize, streams: &Streams, rng: &mut Rng) {
    let word_bytes = inputs.bits(("s_axis_tkeep", port)).len();
    let Beat { data, keep, last, peer, sl } = streams.beat.clone().unwrap_or_else(|| Beat {
        data: noise(word_bytes, rng),
        keep: rng.random(),
        last: rng.random(),
        peer: Lid(rng.random()),
        sl: rng.random(),
    });
    inputs.set(("m_axis_tready", port), streams.ready);
    inputs.set(("s_axis_tvalid", port), streams.beat.is_some());
    inputs.bytes_mut(("s_axis_tdata", port)).copy_from_slice(&data);
    inputs.set(("s_axis_tkeep", port), keep);
    inputs.set(("s_axis_tlast", port), last);
    inputs.set(("s_axis_tdest", port), peer.0);
    inputs.set(("s_axis_tuser", port), sl);
}

/// What that user is shown.
pub fn show(outputs: &mut Levels, port: usize, streams: &Streams) {
    outputs.set(("s_axis_tready", port), streams.ready);
    let Some(Beat { data, keep, last, peer, sl }) = &streams.beat else { return };
    outputs.set(("m_axis_tvalid", port), true);
    outputs.bytes_mut(("m_axis_tdata", port)).copy_from_slice(data);
    outputs.set(("m_axis_tkeep", port), *keep);
    outputs.set(("m_axis_tlast", port), *last);
    outputs.set(("m_axis_tid", port), peer.0);
    outputs.set(("m_axis_tuser", port), *sl);
}

/// The counts of `port`, for those `causes` that have pins.
pub fn count(
    outputs: &mut Levels,
    port: usize,
    counts: &[u16],
    causes: &[Loss],
    config: &SwitchConfig,
) {
    for &loss in causes {
        outputs.set((loss.pin(config).name, port), counts[loss as usize]);
    }
}

/// What an endpoint's neighbour sends.
pub fn receive(inputs: &mut Levels, rx: &Direction, rng: &mut Rng) {
    inputs.set("rx_control", rx.message.0);
    inputs.set("rx_last", rng.random::<bool>());
    inputs.set("rx_bad", rng.random::<bool>());
    let Some(CoreWord { data, end }) = &rx.word else {
        return rng.fill(inputs.bytes_mut("rx_data"));
    };
    inputs.set("rx_valid", true);
    inputs.bytes_mut("rx_data").copy_from_slice(data);
    inputs.set("rx_last", end.is_some());
    if end.is_some() {
        inputs.set("rx_bad", *end == Some(End::Bad));
    }
}

/// What that neighbour is sent.
pub fn transmit(outputs: &mut Levels, tx: &Direction) {
    outputs.set("tx_control", tx.message.0);
    let Some(CoreWord { data, end }) = &tx.word else { return };
    outputs.set("tx_valid", true);
    outputs.bytes_mut("tx_data").copy_from_slice(data);
    outputs.set("tx_last", end.is_some());
    outputs.set("tx_bad", *end == Some(End::Bad));
}
