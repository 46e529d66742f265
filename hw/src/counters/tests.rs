use crosslane_spec::SwitchConfig;
use crosslane_spec::counters::{Counter, Event, Fault};
use crosslane_spec::registers::Register;

use super::*;
use crate::bundles::event_bit;
use crate::tests::*;

fn access(counters: &mut Counters, register: Register, port: usize, at: usize, clear: bool) -> u64 {
    let access = &mut counters.access;
    access.register.next = Num(1 << register as u8);
    access.address.next = Num(register.address(&[port + 1, at]).into());
    (access.has_port.next, access.port.next, access.writes.next) = (true, port.into(), clear);
    let values = (0..20).map(|cycle| {
        counters.access.counting.next = (8..16).contains(&cycle);
        step(counters);
        counters.value.val().0
    });
    values.sum()
}

#[test]
fn ports_share_adders_but_not_counts_which_stop_when_full_and_can_be_cleared() {
    let config = SwitchConfig { ports: 10, counter_bits: 5, ..SwitchConfig::default() };
    let mut counters = Counters::new(&Sizes::of(&config));
    counters.ready.next = true;
    let [too_soon, sent] =
        [Event::Fault(Fault::TooSoon), Event::SentData].map(|event| Num(1 << event_bit(event)));
    for cycle in 0..48 {
        counters.events[1].flags.next = too_soon * (cycle % 8 != 0);
        counters.events[9].flags.next = (too_soon | sent) * (cycle % 8 == 3);
        counters.events[9].sent.next = Num(287);
        step(&mut counters);
    }
    counters.events[1].flags.next = Num(0);

    let mut fault = |port, clear| access(&mut counters, Register::Faults, port, 0, clear);
    assert_eq!([fault(0, false), fault(1, true), fault(1, false), fault(9, false)], [0, 31, 0, 6]);
    let mut standard =
        |port, counter| access(&mut counters, Register::Counters, port, counter as usize, false);
    assert_eq!([standard(1, Counter::RcvErrors), standard(9, Counter::XmitData)], [42, 6 * 287]);
}
