use crosslane_spec::registers::{Register, index};
use crosslane_spec::timing::READ_DELAY;

use super::port_field::PortField;
use super::*;
use crate::bundles::Access;
use crate::hdl::kind;
use crate::tests::*;

fn write(access: &mut Access<kind::In>, register: Register, indices: &[usize], value: u64) {
    (access.write.next, access.register.next) = (true, Num(1 << register as u8));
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
        write(&mut tables.early, Register::Forwarding, &[lid], port);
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
        (0..6).for_each(|_| step(&mut registers));
        assert_eq!(registers.value.val().0, value);
    }
    assert_eq!([registers.victims.val(), registers.level.val()], [Num(1 << 4), Num(16 + 18)]);
}

#[test]
fn the_bus_answers_a_read_in_every_cycle() {
    let mut bus = Bus::new(&sizes());
    (bus.ready.next, bus.counts[1].next) = (true, Num(42));
    let reads = [
        Register::Ports.address(&[]),
        Register::Faults.address(&[2, 0]),
        Register::Faults.address(&[6, 0]),
    ];
    let answers = (1..12).filter_map(|cycle| {
        let address = reads.get(cycle as usize - 1);
        (bus.valid.next, bus.address.next) =
            (address.is_some(), Num(address.map_or(0, |at| (*at).into())));
        step(&mut bus);
        bus.read_valid.val().then(|| (cycle - READ_DELAY, bus.read_data.val().0))
    });
    assert_eq!(answers.collect::<Vec<_>>(), [(0, 5), (1, 42), (2, 0)]);
}
