use crosslane_spec::registers::{Register, index};

use super::*;
use crate::bundles::Access;
use crate::hdl::kind;
use crate::tests::*;

fn write(access: &mut Access<kind::In>, register: Register, indices: &[usize], value: u64) {
    (access.write.next, access.register.next) = (true, Num(1 << register as u8));
    (access.has_port.next, access.port.next) =
        (true, Num(indices.first().map_or(0, |&port| port as u64).saturating_sub(1).min(4)));
    (access.address.next, access.data.next) = (Num(register.address(indices).into()), Num(value));
}

#[test]
fn one_cycle_of_reset_ends_in_an_advertisement_a_lane_and_then_ready() {
    let mut sweeper = Sweeper::new(&sizes());
    sweeper.reset.next = true;
    let mut advertised = Vec::new();
    for cycle in 1..=sizes().timing.start_up() {
        step(&mut sweeper);
        sweeper.reset.next = false;
        advertised.extend(sweeper.sweep.advertise.val().then(|| sweeper.sweep.index.val().0 % 16));
        assert!(cycle == 1 || sweeper.ready.val() == (cycle == sizes().timing.start_up()));
    }
    assert_eq!(advertised, [0, 1, 2]);
}

#[test]
fn only_data_ports_exist() {
    let mut field = PortField::new(&sizes(), index::INPUT);
    let ports = [0, 1, 5, 6, 9].map(|number| {
        field.holder.next = Num(Register::SlToLane.address(&[number, 1, 1]).into());
        settle(&mut field);
        field.exists.val().then(|| field.port.val().0)
    });
    assert_eq!(ports, [None, Some(0), Some(4), None, None]);
}

#[test]
fn routes_are_written_only_inside_the_table_and_a_bad_port_drops() {
    let mut tables = TableWriter::new(&sizes());
    let entries = [(19, 5), (19, 6), (20, 5), (0, 5)].map(|(lid, port)| {
        write(&mut tables.access, Register::Forwarding, &[lid], port);
        step(&mut tables);
        let entry = tables.route.entry.val();
        tables.route.valid.val().then(|| entry.get_bit(0).then_some(entry.0 >> 1))
    });
    assert_eq!(entries, [Some(Some(4)), Some(None), None, None]);
}

#[test]
fn marking_registers_read_back_and_set_the_level() {
    let mut registers = MarkingRegisters::new(&sizes());
    for (register, indices, value) in
        [(Register::Victim, &[5][..], 1), (Register::Threshold, &[], 12)]
    {
        write(&mut registers.access, register, indices, 0xF0 | value);
        for _ in 0..10 {
            step(&mut registers);
            registers.access.write.next = false;
        }
        assert_eq!(registers.value.val().0, value);
    }
    assert!(registers.victims[4].val() && !registers.victims[3].val());
    assert_eq!(registers.level.val(), 16 + 18);
}

#[test]
fn reads_and_writes_take_turns_and_a_partial_write_is_refused() {
    let mut bus = Bus::new(&sizes());
    (bus.ready.next, bus.bready.next, bus.rready.next) = (true, true, true);
    (bus.write_valid.next, bus.read_valid.next) = (true, true);
    bus.read_address.next = Num(Register::Ports.address(&[]).into());
    let (mut responses, mut writes) = (Vec::new(), 0);
    for _ in 0..3 * (sizes().timing.response + 1) {
        bus.strobes.next = Num(if responses.is_empty() { 0xF } else { 0x3 });
        step(&mut bus);
        writes += u32::from(bus.access.write.val());
        responses.extend(bus.bvalid.val().then(|| ('b', bus.bresp.val().0)));
        responses.extend(bus.rvalid.val().then(|| ('r', bus.rdata.val().0)));
    }
    assert_eq!((responses, writes), (vec![('b', 0), ('r', 5), ('b', 2)], 1));
}
