//! Links that are held or down, lifetimes and stalls.

use crosslane_sim::switch::LinkState;
use crosslane_spec::SwitchConfig;
use crosslane_spec::counters::{Counter, Fault};
use crosslane_spec::lanes::LaneRules;
use crosslane_spec::registers::Register;

use crate::rig::Rig;

/// Cycles in the lifetime of code 1, at 125 MHz.
const LIFETIME: u64 = 1024;

fn mortal(stall_count: u8) -> Rig {
    let lane_rules = LaneRules { lifetime: 1, stall_count, ..LaneRules::default() };
    Rig::new(&SwitchConfig { lane_rules, ..SwitchConfig::default() })
}

fn causes(rig: &Rig) -> Vec<Fault> {
    rig.log.discards.iter().map(|&(_, cause)| cause).collect()
}

#[test]
fn no_packet_starts_later_than_two_rounds_and_eight_cycles_after_a_hold() {
    for start in 40..80 {
        let mut rig = Rig::new(&SwitchConfig::default());
        rig.allow(3, 0, 1000);
        let mut held = None;
        for cycle in 0..200 {
            if cycle == start {
                rig.set_link(3, LinkState::Held);
                held = Some(rig.now);
            }
            if cycle % 9 == 0 {
                rig.send(1, 3, 0, 72);
            }
            rig.wait(1);
        }
        let latest = rig.left(3).last().unwrap().leaves;
        assert!(latest < held.unwrap() + (2 * rig.timing.round + 8), "{latest} after {start}");
        rig.set_link(3, LinkState::Up);
        rig.wait(300);
        assert_eq!((rig.left(3).count(), rig.log.discards.len()), (23, 0));
    }
}

#[test]
fn a_port_that_goes_down_returns_its_packets_credit_and_keeps_its_own() {
    let mut rig = Rig::new(&SwitchConfig::default());
    rig.send(1, 2, 0, 256);
    rig.wait(100);
    rig.allow(2, 1, 18);
    rig.set_link(2, LinkState::Down);
    rig.send(1, 2, 1, 256);
    rig.wait(100);
    assert_eq!((causes(&rig), rig.log.credits.len()), (vec![Fault::LinkDown; 2], 2));
    assert_eq!(rig.access(Register::Counters, &[2, Counter::XmitDiscards as usize], None), 2);

    rig.set_link(2, LinkState::Up);
    rig.send(1, 2, 1, 256);
    rig.wait(100);
    assert_eq!(rig.left(2).count(), 1);
}

#[test]
fn by_default_a_blocked_packet_waits_for_ever_and_the_wait_is_counted() {
    let mut rig = Rig::new(&SwitchConfig::default());
    rig.send(1, 2, 0, 256);
    rig.wait(1_000_000);
    assert_eq!((rig.switch.waiting(), rig.log.discards.len()), (1, 0));
    let waited = rig.access(Register::Counters, &[2, Counter::XmitWait as usize], None);
    assert!((249_999..=250_001).contains(&waited), "{waited} rounds");
}

#[test]
fn a_blocked_packet_expires_after_one_lifetime_to_one_and_a_half() {
    for start in (1..LIFETIME).step_by(37) {
        let mut rig = mortal(0);
        rig.wait(start);
        rig.send(1, 2, 0, 256);
        rig.wait(3 * LIFETIME);
        let [(discard, Fault::Expired)] = rig.log.discards[..] else {
            panic!("{:?}", causes(&rig))
        };
        let waited = discard.leaves - discard.arrived - rig.timing.departure - rig.timing.round;
        assert!((LIFETIME..=LIFETIME * 3 / 2).contains(&waited), "waited {waited}");
    }
}

#[test]
fn a_lane_stalls_after_expiries_in_a_row_and_recovers_after_eight_lifetimes() {
    let mut rig = mortal(2);
    for _ in 0..4 {
        rig.send(1, 2, 0, 256);
        rig.wait(32);
    }
    rig.wait(4 * LIFETIME);
    assert_eq!(causes(&rig), [Fault::Expired, Fault::Expired, Fault::Stalled, Fault::Stalled]);

    let stalled = rig.log.discards[1].0.leaves;
    while rig.left(2).all(|left| left.packet.lrh.lane.0 != 0) {
        [0, 1].into_iter().for_each(|lane| rig.allow(2, lane, 1000));
        rig.send(1, 2, 0, 64);
        rig.send(3, 2, 1, 64);
        rig.wait(32);
    }
    let lasted = rig.now - stalled;
    assert!((LIFETIME * 15 / 2..8 * LIFETIME + 64).contains(&lasted), "{lasted}");
    assert!(rig.log.discards.iter().all(|(discard, _)| discard.packet.lrh.lane.0 == 0));
}

#[test]
fn a_packet_that_is_sent_breaks_the_row() {
    let mut rig = mortal(2);
    for _ in 0..5 {
        rig.send(1, 2, 0, 256);
        rig.wait(2 * LIFETIME);
        rig.allow(2, 0, 18);
        rig.send(1, 2, 0, 256);
        rig.wait(100);
    }
    assert_eq!((causes(&rig), rig.left(2).count()), (vec![Fault::Expired; 5], 5));
}
