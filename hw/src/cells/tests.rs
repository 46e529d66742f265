use super::*;
use crate::tests::*;

#[test]
fn round_robin_picks_the_first_request_from_its_pointer() {
    let mut arbiter = RoundRobin::new(5);
    for (requests, from) in (0..32).flat_map(|requests| (0..5).map(move |from| (requests, from))) {
        (arbiter.requests.next, arbiter.pointer.next) = (Num(requests), Num(31 << from));
        settle(&mut arbiter);
        let first = (from..from + 5).map(|at| at % 5).find(|at| requests >> at & 1 == 1);
        let expected = first.map_or([0, 0], |at| [1 << at, 62 << at & 31]);
        assert_eq!([arbiter.choice.val().0, arbiter.following.val().0], expected);
    }
}

#[test]
fn a_delay_takes_its_cycles_or_none() {
    for (cycles, expected) in [(0, [1, 2, 3, 4]), (3, [0, 0, 0, 1])] {
        let mut delay = Delay::<Num>::new(4, cycles);
        let seen = [1, 2, 3, 4].map(|value| {
            delay.early.next = Num(value);
            settle(&mut delay);
            let late = delay.late.val().0;
            step(&mut delay);
            late
        });
        assert_eq!(seen, expected);
    }
}

#[test]
fn a_ram_writes_only_the_chosen_fields_and_reads_the_old_value() {
    let mut ram = Ram::<Num>::with(3, &[4, 4], Read::ClockedOld, 1);
    (ram.write_address.next, ram.address[0].next) = (Num(2), Num(2));
    let seen = [(0b11, 0x12), (0b10, 0x34), (0b01, 0x56), (0, 0xFF)].map(|(fields, value)| {
        (ram.write.next, ram.write_data.next) = (Num(fields), Num(value));
        step(&mut ram);
        ram.data[0].val().0
    });
    assert_eq!(seen, [0, 0x12, 0x32, 0x36]);
}

#[test]
fn a_lookup_gives_zero_without_a_select() {
    let mut lookup = Lookup::new(3, 8);
    for (value, given) in lookup.values.iter_mut().zip([7, 8, 9]) {
        value.next = Num(given);
    }
    (lookup.selects[0].next, lookup.selects[2].next) = (Num(0b100), Num(0b001));
    settle(&mut lookup);
    assert_eq!([0, 1, 2].map(|taker| lookup.selected[taker].val().0), [9, 0, 7]);
}

#[test]
fn a_packet_fifo_gives_only_committed_words_and_survives_stalls() {
    let mut fifo = PacketFifo::<Num>::new(4, 8);
    let mut cycle = |word, end, pop| {
        (fifo.push.next, fifo.word.next, fifo.pop.next) = (word != 0, Num(word), pop);
        (fifo.commit.next, fifo.abort.next) = (end == 'c', end == 'a');
        let seen = ((fifo.head.val() * fifo.valid.val()).0, fifo.used.val().0);
        step(&mut fifo);
        seen
    };
    // Twice, so that the addresses wrap.
    for _ in 0..2 {
        let writes = [(9, ' '), (8, 'a'), (1, ' '), (2, 'c'), (3, ' '), (4, ' '), (0, 'c')];
        let writing = writes.map(|(word, end)| cycle(word, end, false));
        assert_eq!(writing, [(0, 0), (0, 0), (0, 1), (0, 0), (0, 1), (0, 2), (1, 3)]);
        let pops = [false, true, true, true, false, true, true, true];
        let reading = pops.map(|pop| cycle(0, ' ', pop));
        assert_eq!(reading, [(1, 4), (1, 4), (2, 4), (3, 3), (4, 2), (4, 1), (0, 1), (0, 0)]);
    }
}
