//! Each of the scoreboard's checks, made to fire.

use crosslane_spec::Lid;
use crosslane_spec::pins::{Control, Outputs};

use super::*;

const INPUT: Port = Port(1);
const OUTPUT: Port = Port(2);

fn packet(serial: u8) -> Vec<u8> {
    let lrh = Lrh { dlid: Lid(2), slid: Lid(1), length: 8, ..Lrh::default() };
    let mut bytes = [&lrh.to_bytes()[..], &[serial; 20]].concat();
    bytes.extend(packet::icrc(&bytes).unwrap());
    bytes
}

fn expecting(packets: &[Vec<u8>], credit: u16) -> Scoreboard {
    let mut scoreboard = Scoreboard::new(&SwitchConfig::default());
    scoreboard.grant(OUTPUT, Lane(0), Blocks(credit));
    for bytes in packets {
        scoreboard.expect(
            INPUT,
            Due { output: OUTPUT, lane: Lane(0), bytes: bytes.clone(), end: End::Good },
        );
    }
    scoreboard
}

fn idle() -> Links {
    Outputs::idle(&SwitchConfig::default()).tx
}

fn show(scoreboard: &mut Scoreboard, bytes: &[u8], end: Option<End>) -> Verdict {
    let words = bytes.chunks(8).len();
    bytes.chunks(8).enumerate().try_for_each(|(at, word)| {
        let mut tx = idle();
        tx.send(OUTPUT.index(), word, end.filter(|_| at + 1 == words));
        scoreboard.observe(&tx, |_, _| {})
    })
}

#[track_caller]
fn complains(verdict: Verdict, about: &str) {
    let complaint = verdict.unwrap_err();
    assert!(complaint.contains(about), "{complaint}");
}

#[test]
fn a_mark_is_the_only_change_allowed() {
    let (mut scoreboard, mut bytes) = (expecting(&[packet(1), packet(1)], 9), packet(1));
    bytes[12] |= FECN;
    assert_eq!(show(&mut scoreboard, &bytes, Some(End::Good)), Ok(()));
    assert_eq!((scoreboard.delivered, scoreboard.coverage.marked), (1, 1));
    bytes[20] ^= 1;
    complains(show(&mut scoreboard, &bytes, Some(End::Good)), "changed");
}

#[test]
fn order_duplicates_ends_and_icrc_are_checked() {
    let good = Some(End::Good);
    complains(show(&mut expecting(&[packet(1), packet(2)], 9), &packet(2), good), "out of order");
    complains(show(&mut expecting(&[], 9), &packet(1), good), "not due");
    complains(show(&mut expecting(&[packet(1)], 9), &packet(1), Some(End::Bad)), "wrong end");
    let mut broken = packet(1);
    broken[31] ^= 1;
    complains(show(&mut expecting(&[broken.clone()], 9), &broken, good), "ICRC");
}

#[test]
fn gaps_are_noticed() {
    let mut scoreboard = expecting(&[packet(1)], 9);
    show(&mut scoreboard, &packet(1)[..16], None).unwrap();
    complains(scoreboard.observe(&idle(), |_, _| {}), "gap");
}

#[test]
fn credit_is_conserved_both_ways() {
    complains(show(&mut expecting(&[packet(1)], 0), &packet(1), Some(End::Good)), "without credit");
    let (mut scoreboard, mut tx) = (expecting(&[], 0), idle());
    tx.tell(0, Control::credit(Lane(0), Blocks(61)));
    scoreboard.observe(&tx, |_, _| {}).unwrap();
    complains(scoreboard.audit_drain(), "61 of 62");
    tx.tell(0, Control::credit(Lane(0), Blocks(63)));
    complains(scoreboard.observe(&tx, |_, _| {}), "more credit");
}

fn reading(port: Port, fault: Fault) -> Reading {
    let address = Register::Faults.address(&[port.0.into(), fault as usize]);
    let mut all = Reading::all(&SwitchConfig::default()).into_iter();
    all.find(|reading| reading.address == address).unwrap()
}

#[test]
fn fault_counts_must_agree() {
    let (mut scoreboard, reading) = (expecting(&[], 0), reading(INPUT, Fault::NoRoute));
    scoreboard.expect_count(INPUT, Fault::NoRoute);
    assert_eq!(scoreboard.audit_count(&reading, 1), Ok(()));
    complains(scoreboard.audit_count(&reading, 0), "0 of 1");
}

#[test]
fn a_packet_may_be_missing_only_after_an_outage_and_if_it_is_counted() {
    let mut scoreboard = expecting(&[packet(1), packet(2), packet(3)], 9);
    complains(scoreboard.audit_losses(), "stuck");
    scoreboard.note_down(1 << OUTPUT.index());
    show(&mut scoreboard, &packet(2), Some(End::Good)).unwrap();
    complains(scoreboard.audit_losses(), "2 packets were lost, and 0 counted");
    scoreboard.audit_count(&reading(OUTPUT, Fault::LinkDown), 2).unwrap();
    assert_eq!(scoreboard.audit_losses(), Ok(()));

    scoreboard.write_off().unwrap();
    scoreboard
        .expect(INPUT, Due { output: OUTPUT, lane: Lane(0), bytes: packet(4), end: End::Good });
    complains(scoreboard.audit_losses(), "stuck");
}
