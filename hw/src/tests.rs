//! What the blocks' tests share, and the tests of the blocks beside this file.

use crosslane_spec::SwitchConfig;

use crate::Sizes;
use crate::backlog_reports::BacklogReports;
use crate::crossbar::Crossbar;
pub(crate) use crate::hdl::{Num, Word, settle, step};
use crate::port_timer::PortTimer;

/// An odd-sized switch.
pub(crate) fn sizes() -> Sizes {
    Sizes::of(&SwitchConfig {
        ports: 5,
        lanes: 3,
        lids: 20,
        vl15: false,
        ..SwitchConfig::default()
    })
}

pub(crate) fn word(value: u64) -> Word {
    Word::from_bytes(&value.to_le_bytes())
}

/// Takes a block through its reset.
macro_rules! sweep {
    ($block:ident) => {
        $block.sweep.active.next = true;
        for index in 0..$crate::tests::sizes().timing.sweep {
            $block.sweep.index.next = Num(index);
            step(&mut $block);
        }
        $block.sweep.active.next = false;
    };
}

pub(crate) use sweep;

#[test]
fn the_crossbar_gives_each_output_its_source_or_nothing() {
    let mut crossbar = Crossbar::new(&sizes());
    for (input, flit) in crossbar.words_in.iter_mut().enumerate() {
        (flit.valid.next, flit.data.next) = (true, word(100 + input as u64));
    }
    crossbar.tickets_in[1].blocks.next = Num(9);
    for (output, input) in [(0, 4), (4, 3)] {
        crossbar.sources[output].next = Num(1 << input);
        let steering = &mut crossbar.steering[output];
        (steering.pairs.next, steering.seconds.next) = (Num(1 << (input / 2)), Num(input % 2));
    }
    crossbar.booked[0].next = Num(1 << 1);
    settle(&mut crossbar);
    let words =
        [0, 1, 4].map(|o| (crossbar.words_out[o].valid.val(), crossbar.words_out[o].data.val()));
    assert_eq!(words, [(true, word(104)), (false, word(0)), (true, word(103))]);
    assert_eq!(crossbar.tickets_out[0].blocks.val(), 9);
}

#[test]
fn a_port_is_free_soon_two_rounds_before_its_count_ends() {
    let mut timer = PortTimer::new(&sizes());
    (timer.matched.next, timer.span.next) = (true, Num(10));
    let outlooks = [(); 8].map(|()| {
        step(&mut timer);
        timer.matched.next = false;
        timer.outlook.soon.val()
    });
    assert_eq!(outlooks, [true, true, false, false, false, true, true, true]);
}

#[test]
fn arrivals_of_one_cycle_are_each_reported_once() {
    let mut reports = BacklogReports::new(&sizes());
    reports.running.next = true;
    for (input, arrival) in reports.arrivals.iter_mut().enumerate() {
        arrival.blocks.next = Num(1 + input as u64);
    }
    step(&mut reports);
    reports.arrivals.iter_mut().for_each(|arrival| arrival.blocks.next = Num(0));
    let reported = [(); 10].map(|()| {
        step(&mut reports);
        reports.reports[0].blocks.val().0
    });
    assert_eq!(reported, [2, 3, 4, 5, 0, 0, 0, 1, 0, 0]);
}
