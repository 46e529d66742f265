//! The promises of `docs/ports.md` that lock step cannot check, since hardware and model would
//! break them together.

mod discards;
mod marking;
mod multicast;
mod rig;
mod vl15;

use crosslane_spec::timing::Timing;
use crosslane_spec::{Lid, SwitchConfig};

use self::rig::Rig;

#[test]
fn a_starving_packet_leaves_within_the_bound() {
    let config = SwitchConfig::default();
    let timing = Timing::of(&config);
    for start in (100..2 * timing.rotation / 32).step_by(37) {
        let mut rig = Rig::new(&config);
        // Flows 1→3 and 2→4 run back to back, half a packet apart.
        for turn in 0..start + timing.wait_bound(false) / 32 + 10 {
            rig.allow(3, 0, 1000);
            rig.allow(4, 0, 1000);
            rig.send(1, 3, 0, 256);
            rig.wait(8);
            if turn == start {
                rig.send(1, 4, 0, 24);
            }
            rig.wait(8);
            rig.send(2, 4, 0, 256);
            rig.wait(16);
        }
        let late = rig.left(4).find(|left| left.packet.lrh.slid == Lid(1)).expect("it starved");
        let waited = late.leaves - late.arrived;
        assert!((timing.rotation..=timing.wait_bound(false)).contains(&waited), "waited {waited}");
        assert_eq!(rig.switch.tally().forced, 1);
    }
}

#[test]
fn a_lane_without_credit_never_delays_another() {
    let config = SwitchConfig::default();
    let timing = Timing::of(&config);
    let mut rig = Rig::new(&config);
    rig.send(1, 2, 0, 256);
    for _ in 0..timing.wait_bound(false) / 10 {
        rig.wait(33);
        rig.allow(2, 1, 1000);
        rig.send(1, 2, 1, 256);
    }
    assert_eq!(rig.switch.waiting(), 2);
    for left in rig.left(2) {
        assert!(timing.idle_latency().contains(&(left.leaves - left.arrived)), "{left:?}");
    }
}

#[test]
fn an_output_serves_its_lanes_and_each_lanes_inputs_in_turn() {
    let mut rig = Rig::new(&SwitchConfig::default());
    for _ in 0..4 {
        [(1, 0), (2, 0), (3, 1)].into_iter().for_each(|(from, lane)| rig.send(from, 4, lane, 256));
        rig.wait(32);
    }
    (0..2).for_each(|lane| rig.allow(4, lane, 1000));
    rig.wait(1000);
    let sources: Vec<_> = rig.left(4).map(|left| left.packet.lrh.slid.0).collect();
    assert_eq!(sources, [1, 3, 2, 3, 1, 3, 2, 3, 1, 2, 1, 2]);
}
