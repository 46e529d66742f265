use crosslane_spec::packet::{FECN, Lrh, NextHeader};
use crosslane_spec::{Blocks, Lane, SwitchConfig};

use super::backlog::Backlog;
use super::*;
use crate::tests::*;

#[test]
fn a_lane_is_open_with_credit_for_the_largest_packet_across_wrap_around() {
    let mut credits = Credits::new(&sizes());
    sweep!(credits);
    (credits.lane.next, credits.blocks.next) = (Num(1), Num(17));
    let mut open = |limit: Blocks, charge| {
        credits.message.next = Num(Control::credit(Lane(1), limit).0.into());
        for cycle in 0..4 {
            credits.charge.next = charge && cycle == 0;
            step(&mut credits);
        }
        credits.open.val().0
    };
    let mut sent = Blocks(0);
    for _ in 0..300 {
        assert_eq!([open(sent + Blocks(17), false), open(sent + Blocks(18), false)], [0, 0b010]);
        assert_eq!(open(sent + Blocks(18), true), 0);
        sent += Blocks(17);
    }
}

#[test]
fn a_backlog_counts_its_own_output_and_lane() {
    let mut backlog = Backlog::new(&sizes());
    sweep!(backlog);
    (backlog.port.next, backlog.lane.next) = (Num(3), Num(1));
    (backlog.leaving_lane.next, backlog.leaving_blocks.next) = (Num(1), Num(2));
    for (at, report) in
        [[3, 1, 5], [3, 1, 6], [2, 1, 7], [3, 0, 8], [0; 3], [0; 3]].into_iter().enumerate()
    {
        let pins = &mut backlog.reports[0];
        [pins.port.next, pins.lane.next, pins.blocks.next] = report.map(Num);
        backlog.leave.next = at == 2;
        step(&mut backlog);
    }
    assert_eq!(backlog.blocks.val(), 18 + 5 + 6 - 2);
}

#[test]
fn a_marker_skips_by_its_rate_and_spares_victims() {
    let mut marker = Marker::new(&sizes());
    sweep!(marker);
    (marker.rule.rate.next, marker.markable.next, marker.backlogged.next) = (Num(1), true, true);
    let mut marks = |level, exhausted| {
        (marker.rule.level.next, marker.exhausted.next) = (Num(level), Num(exhausted));
        [(); 4].map(|()| {
            for cycle in 0..8 {
                (marker.sample.next, marker.booking.valid.next) = (cycle == 1, cycle == 5);
                marker.charge.next = cycle == 7;
                step(&mut marker);
            }
            marker.mark.val()
        })
    };
    // An empty lane counts as 18.
    assert_eq!(marks(17, 0), [false, true, false, true]);
    assert_eq!([marks(18, 0), marks(17, 1)], [[false; 4]; 2]);
}

#[test]
fn the_transmitter_changes_the_lane_and_fecn_and_nothing_else() {
    for width in crosslane_spec::limits::WIDTHS {
        for next in [NextHeader::Local, NextHeader::Global] {
            let mut transmitter =
                Transmitter::new(&Sizes::of(&SwitchConfig { width, ..sizes().config }));
            (transmitter.booking.lane.next, transmitter.mark.next) = (Num(2), true);
            for signals in [(true, false), (false, true)] {
                (transmitter.booking.valid.next, transmitter.started.next) = signals;
                step(&mut transmitter);
            }
            let mut packet = [0x55; 128];
            packet[..8].copy_from_slice(&Lrh { lane: Lane(13), next, ..Lrh::default() }.to_bytes());
            let mut expected = packet;
            expected[0] = 0x20;
            expected[next.fecn_byte().unwrap()] |= FECN;
            for bytes in packet.chunks_mut(width / 8) {
                transmitter.word.data.next = Word::from_bytes(bytes);
                step(&mut transmitter);
                transmitter.tx.data.val().to_bytes(bytes);
            }
            assert_eq!(packet, expected, "{width} bits, {next:?}");
        }
    }
}
