//! Which packets each scheme of `docs/congestion.md` marks.

use crosslane_spec::packet::{Lrh, NextHeader};
use crosslane_spec::registers::Register;
use crosslane_spec::{Congestion, Lane, Marking, Port, SwitchConfig};

use crate::rig::{Rig, packet};

/// An input, an output and a lane.
type Flow = (u8, u8, u8);

/// A lane's buffer holds 64 blocks, so the tenth packet of five blocks fills it.
fn built_with(congestion: Congestion) -> Rig {
    Rig::new(&SwitchConfig { congestion, vl15: false, ..SwitchConfig::default() })
}

fn built(marking: Marking) -> Rig {
    built_with(Congestion { marking, ..Congestion::default() })
}

fn queue(rig: &mut Rig, (from, to, lane): Flow, packets: usize) {
    for _ in 0..packets {
        rig.send(from, to, lane, 256);
        rig.wait(32);
    }
}

fn release(rig: &mut Rig, flows: &[Flow]) {
    flows.iter().for_each(|&(_, to, lane)| rig.allow(to, lane, 1000));
    rig.wait(1000);
}

/// A flow's packets in order, with `x` for a mark.
fn shown(rig: &Rig, (from, to, lane): Flow) -> String {
    let left = rig.left(to);
    let left = left.filter(|left| (left.input, left.packet.lrh.lane) == (Port(from), Lane(lane)));
    left.map(|left| if left.packet.marked { 'x' } else { '.' }).collect()
}

/// Queues twelve packets of five blocks for one output, lets them go, and shows which are marked.
fn marks(congestion: Congestion, next: NextHeader, credit: u16) -> String {
    let mut rig = built_with(congestion);
    for _ in 0..12 {
        rig.offer(1, Lrh { next, ..packet(2, 0, 256) }, 0).unwrap();
        rig.wait(32);
    }
    for _ in 0..12 {
        rig.allow(2, 0, credit);
        rig.wait(100);
    }
    shown(&rig, (1, 2, 0))
}

#[test]
fn marking_follows_threshold_rate_size_and_victim_mask() {
    let half = Congestion { threshold: 8, ..Congestion::default() };
    let root = |congestion| marks(congestion, NextHeader::Local, 1000);
    assert_eq!(root(Congestion::default()), "............");
    // Half of a lane's buffer is 32 blocks.
    assert_eq!(root(half.clone()), "xxxxxx......");
    assert_eq!(root(Congestion { threshold: 14, ..half.clone() }), "xxxxxxxxxxx.");
    assert_eq!(root(Congestion { marking_rate: 2, ..half.clone() }), "..x..x......");
    assert_eq!(root(Congestion { packet_size: 5, ..half.clone() }), "xxxxxx......");
    assert_eq!(root(Congestion { packet_size: 6, ..half.clone() }), "............");
    assert_eq!(marks(half.clone(), NextHeader::Raw, 1000), "............");

    // With credit for one packet at a time, the lane is a victim once it has sent the first.
    let victim = |congestion| marks(congestion, NextHeader::Local, 18);
    assert_eq!(victim(half.clone()), "x...........");
    assert_eq!(victim(Congestion { victim_mask: vec![Port(2)], ..half }), "xxxxxx......");
}

const HOT: Flow = (1, 4, 0);
/// It shares the hot flow's output, from a buffer that never fills.
const RIVAL: Flow = (2, 4, 0);
/// It shares only the hot flow's buffer.
const VICTIM: Flow = (1, 5, 0);
const OTHER_OUTPUT: Flow = (2, 6, 0);
const OTHER_LANE: Flow = (1, 4, 1);

/// The marks of the hot flow, of its rival, and of two flows that have no part in the congestion.
fn hot_spot(mut rig: Rig, hot_packets: usize) -> [String; 4] {
    let flows = [HOT, RIVAL, OTHER_OUTPUT, OTHER_LANE];
    flows[1..].iter().for_each(|&flow| queue(&mut rig, flow, 2));
    queue(&mut rig, HOT, hot_packets);
    release(&mut rig, &flows);
    // The congestion is over.
    queue(&mut rig, HOT, 1);
    flows.map(|flow| shown(&rig, flow))
}

#[test]
fn a_full_buffer_marks_its_own_packets_and_misses_their_rivals() {
    let rig = || built(Marking::FullBuffer);
    assert_eq!(hot_spot(rig(), 9), ["..........", "..", "..", ".."]);
    assert_eq!(hot_spot(rig(), 10), ["xxxxxxxxxx.", "..", "..", ".."]);
}

#[test]
fn an_input_trigger_marks_all_that_waits_for_the_output_lane() {
    let rig = || built(Marking::InputTriggered);
    assert_eq!(hot_spot(rig(), 9), ["..........", "..", "..", ".."]);
    assert_eq!(hot_spot(rig(), 10), ["xxxxxxxxxx.", "xx", "..", ".."]);
}

#[test]
fn an_input_triggers_every_output_that_it_asks_for() {
    let (mut rig, beside_victim) = (built(Marking::InputTriggered), (3, 5, 0));
    queue(&mut rig, beside_victim, 2);
    queue(&mut rig, VICTIM, 1);
    queue(&mut rig, HOT, 9);
    release(&mut rig, &[HOT, VICTIM]);
    assert_eq!([VICTIM, beside_victim].map(|flow| shown(&rig, flow)), ["x", "xx"]);
}

#[test]
fn only_the_naive_scheme_marks_a_victim_that_passes_once_the_buffer_has_room() {
    let victim = |marking| {
        let mut rig = built(marking);
        queue(&mut rig, HOT, 10);
        rig.allow(4, 0, 18 + 2 * 5);
        release(&mut rig, &[VICTIM]);
        queue(&mut rig, VICTIM, 2);
        assert_eq!(shown(&rig, HOT), "xxx");
        shown(&rig, VICTIM)
    };
    assert_eq!(victim(Marking::FullBuffer), "xx");
    assert_eq!([Marking::InputTriggered, Marking::InputOutputTriggered].map(victim), [".."; 2]);
}

#[test]
fn an_output_trigger_marks_an_incast_that_fills_no_buffer() {
    let incast = |marking, packets| {
        let (mut rig, flows) = (built(marking), [HOT, RIVAL, (3, 4, 0)]);
        flows.iter().for_each(|&flow| queue(&mut rig, flow, packets));
        queue(&mut rig, VICTIM, 2);
        release(&mut rig, &[HOT, VICTIM]);
        queue(&mut rig, HOT, 1);
        [flows[0], flows[1], flows[2], VICTIM].map(|flow| shown(&rig, flow)).join(" ")
    };
    assert_eq!(incast(Marking::InputTriggered, 5), "...... ..... ..... ..");
    assert_eq!(incast(Marking::InputOutputTriggered, 5), "xxxxx. xxxxx xxxxx ..");
    assert_eq!(incast(Marking::InputOutputTriggered, 4), "..... .... .... ..");
}

#[test]
fn a_scheme_has_its_own_registers_and_no_others() {
    let mut rig = built(Marking::InputTriggered);
    for register in [Register::OutputLevel, Register::RedMax, Register::Threshold] {
        rig.access(register, &[], Some(1));
        assert_eq!(rig.access(register, &[], None), 0);
    }
    assert_eq!(rig.access(Register::Headroom, &[], None), 18);
    rig.access(Register::Headroom, &[], Some(50));
    assert_eq!(hot_spot(rig, 3), ["xxx.", "xx", "xx", ".."]);
}

#[test]
fn red_marks_by_its_ramp_at_any_steady_pace_and_spares_a_victim() {
    const PACKETS: usize = 2000;
    let ramp = Congestion {
        marking: Marking::Red,
        red_min: Some(10),
        red_max: Some(50),
        red_chance: 128,
        ..Congestion::default()
    };
    let shares = [(10, 0.0), (20, 0.125), (30, 0.25), (50, 0.5), (55, 1.0)];
    for ((backlog, share), pause) in itertools::iproduct!(shares, [0, 48, 160]) {
        let mut rig = built_with(ramp.clone());
        queue(&mut rig, HOT, backlog / 5 - 1);
        for _ in 0..PACKETS {
            queue(&mut rig, HOT, 1);
            [4, 5].into_iter().for_each(|port| rig.allow(port, 0, 18));
            rig.wait(48 + pause);
            queue(&mut rig, VICTIM, 1);
        }
        let marked = shown(&rig, HOT).matches('x').count() as f64 / PACKETS as f64;
        let deviation = f64::sqrt(share * (1.0 - share) / PACKETS as f64);
        assert!((marked - share).abs() <= 4.0 * deviation, "{marked} at {backlog} blocks");
        assert_eq!(shown(&rig, VICTIM), ".".repeat(PACKETS));
    }
}
