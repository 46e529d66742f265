//! Copies by port mask.

use crosslane_spec::counters::Fault;
use crosslane_spec::registers::Register;
use crosslane_spec::{Lid, Port, SwitchConfig};

use crate::rig::{Rig, packet};

const GROUP: u16 = Lid::FIRST_MULTICAST.0;

fn with_group(members: u32) -> Rig {
    let mut rig = Rig::new(&SwitchConfig { multicast: 2, ..SwitchConfig::default() });
    rig.access(Register::Multicast, &[0, 0], Some(members));
    rig
}

#[test]
fn each_copy_takes_its_own_lane_and_credit_and_the_last_frees_the_packet() {
    let mut rig = with_group(0b1111);
    rig.access(Register::SlToLane, &[1, 3, 0], Some(15));
    rig.access(Register::SlToLane, &[1, 4, 0], Some(2));
    [2, 4].into_iter().for_each(|port| rig.allow(port, 0, 1000));
    rig.offer(1, packet(GROUP, 0, 256), 0).unwrap();
    rig.wait(1000);
    assert_eq!((rig.log.departures.len(), rig.log.credits.len(), rig.switch.waiting()), (1, 0, 1));

    rig.allow(4, 2, 1000);
    rig.wait(100);
    let copies = rig.log.departures.iter().map(|copy| (copy.port.0, copy.packet.lrh.lane.0));
    assert_eq!(copies.collect::<Vec<_>>(), [(2, 0), (4, 2)]);
    assert_eq!(rig.log.credits, [(rig.log.departures[1].leaves + 31, Port(1))]);
    assert_eq!(rig.access(Register::Faults, &[1, Fault::NoLane as usize], None), 1);
    assert_eq!(rig.offer(1, packet(GROUP + 1, 0, 256), 0), Err(Fault::NoRoute));
}

#[test]
fn broadcasts_from_every_port_all_arrive_in_order_with_credit_for_one_packet_at_a_time() {
    let (mut rig, lengths) = (with_group(0xFF), [1148, 64, 600, 256]);
    for bytes in lengths {
        (1..=8).for_each(|port| rig.offer(port, packet(GROUP, 0, bytes), 0).unwrap());
        rig.wait(150);
    }
    for _ in 0..200 {
        (1..=8).for_each(|port| rig.allow(port, 0, 18));
        rig.wait(50);
    }
    for (from, to) in itertools::iproduct!(1..=8, 1..=8) {
        let copies = rig.left(to).filter(|copy| copy.input == Port(from));
        let arrived: Vec<_> = copies.map(|copy| copy.packet.lrh.bytes() as u16).collect();
        assert_eq!(arrived, if from == to { &[] } else { &lengths[..] }, "{from} to {to}");
    }
}
