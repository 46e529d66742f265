//! The management lane and the management port.

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{Lrh, NextHeader};
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

use crate::rig::{Rig, packet};

/// Bytes in a subnet management packet.
const SMP: u16 = 288;

#[test]
fn it_needs_no_credit_and_waits_only_for_the_packets_under_way() {
    for start in 20..40 {
        let mut rig = Rig::new(&SwitchConfig::default());
        // Flows 1→3 and 2→4 run back to back, half a packet apart, and 1→4 would starve.
        for turn in 0..50 {
            [3, 4].into_iter().for_each(|port| rig.allow(port, 0, 1000));
            match turn == start {
                true => rig.send(1, 4, 15, SMP),
                false => rig.send(1, 3, 0, 256),
            }
            rig.wait(18);
            rig.send(2, 4, 0, 256);
            rig.wait(18);
        }
        let urgent = rig.left(4).find(|left| left.packet.lrh.lane == Lane::VL15).unwrap();
        let waited = urgent.leaves - urgent.arrived;
        assert!(waited <= 32 + rig.timing.departure + 3 * rig.timing.round, "waited {waited}");
    }
}

#[test]
fn an_input_holds_one_packet_of_the_right_kind_and_drops_the_rest() {
    let mut rig = Rig::new(&SwitchConfig::default());
    let smp = packet(2, 15, SMP);
    let offers = [
        (smp, 36),
        (smp, 100),
        (smp, 100),
        (Lrh { next: NextHeader::Global, ..smp }, 100),
        (packet(2, 15, 384), 100),
        (Lrh { dlid: Lid::PERMISSIVE, ..smp }, 100),
    ];
    let faults = offers.map(|(lrh, pause)| (rig.offer(1, lrh, 0).err(), rig.wait(pause)).0);
    use Fault::*;
    assert_eq!(
        faults,
        [None, Some(Vl15Full), None, Some(Malformed), Some(Malformed), Some(NoRoute)]
    );
    assert_eq!((rig.left(2).count(), rig.log.credits.len()), (2, 0));
}

#[test]
fn a_directed_route_leads_to_port_0_and_from_there_to_the_port_that_it_names() {
    let config = SwitchConfig { port_0: true, ..SwitchConfig::default() };
    let (mut rig, own) = (Rig::new(&config), config.port_numbered(0).unwrap());
    let smp = packet(Lid::PERMISSIVE.0, 15, SMP);
    rig.offer(3, smp, 7).unwrap();
    rig.wait(100);
    rig.offer(own.0, smp, 5).unwrap();
    rig.wait(100);
    let hops: Vec<_> = rig.log.departures.iter().map(|left| (left.input, left.port)).collect();
    assert_eq!(hops, [(Port(3), own), (own, Port(5))]);
    assert_eq!(rig.offer(own.0, smp, 9), Err(Fault::NoRoute));
}
