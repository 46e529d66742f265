use crosslane_spec::packet::{self, Lrh, NextHeader};
use crosslane_spec::{Blocks, Lane, Lid, SwitchConfig};

use super::chains::Chains;
use super::descriptor::Packer;
use super::head_of_line::HeadOfLine;
use super::queues::Queues;
use super::reader::Reader;
use super::span::Span;
use super::writer::Writer;
use super::*;
use crate::tests::*;

fn parsed(lrh: Lrh) -> Parser {
    let mut parser = Parser::new(&sizes());
    (parser.ready.next, parser.rx.valid.next, parser.rx.last.next) = (true, true, true);
    parser.rx.data.next = Word::from_bytes(&lrh.to_bytes());
    step(&mut parser);
    assert!(parser.start.val());
    step(&mut parser);
    parser
}

#[test]
fn the_parser_reads_a_header_and_refuses_one_right_behind_it() {
    let lrh = Lrh { lane: Lane(2), sl: 9, dlid: Lid(0x1234), length: 65, ..Lrh::default() };
    let parser = parsed(lrh);
    let header = &parser.header;
    let fields = [
        parser.dlid.val(),
        parser.sl.val(),
        header.lane.val(),
        header.last_word.val(),
        header.blocks.val(),
    ];
    assert_eq!(fields, [0x1234, 9, 2, 32, 5].map(Num));
    assert!(parser.too_soon.val() && !parser.start.val());
    assert!(
        header.lane_exists.val() && !parsed(Lrh { lane: Lane(3), ..lrh }).header.lane_exists.val()
    );
}

#[test]
fn the_parser_knows_each_kinds_lengths() {
    use NextHeader::*;
    let cases = [
        (Raw, 4),
        (Raw, 5),
        (Local, 5),
        (Local, 6),
        (Global, 15),
        (Global, 16),
        (Local, 288),
        (Local, 287),
    ];
    let malformed = cases.map(|(next, length)| {
        parsed(Lrh { next, length, ..Lrh::default() }).header.malformed.val()
    });
    assert_eq!(malformed, [true, false, true, false, true, false, true, false]);
}

#[test]
fn the_router_looks_up_port_and_then_lane_and_has_no_aliases() {
    let mut router = Router::new(&sizes());
    let (route, lane) = (&mut router.route_write, &mut router.lane_write);
    (route.valid.next, route.lid.next, route.entry.next) = (true, Num(7), Num(4 << 1 | 1));
    (lane.valid.next, lane.address.next, lane.entry.next) =
        (true, Num(4 << 4 | 9), Num(2 << 1 | 1));
    router.sl.next = Num(9);
    let routes = [7, 7, 7 + 32].map(|dlid| {
        router.dlid.next = Num(dlid);
        step(&mut router);
        step(&mut router);
        router.routed.val().then(|| (router.port.val().0, router.lane.val().0))
    });
    assert_eq!(routes, [None, Some((4, 2)), None]);
}

#[test]
fn admission_takes_packets_up_to_the_advertised_limit() {
    let mut admission = Admission::new(&sizes());
    sweep!(admission);
    admission.advertised.next = Num(Control::credit(Lane(0), Blocks(10)).0.into());
    (admission.header.lane_exists.next, admission.routed.next, admission.target.valid.next) =
        (true, true, true);
    let verdicts = [6, 4, 1].map(|blocks| {
        admission.header.blocks.next = Num(blocks);
        for start in [false, true, false] {
            admission.start.next = start;
            step(&mut admission);
        }
        (admission.admitted.valid.val(), admission.refund.val(), admission.events.val().0)
    });
    assert_eq!(
        verdicts,
        [(true, false, 0), (true, false, 0), (false, true, 1 << Fault::Overrun as u8)]
    );
}

/// Sends `words` words under a header that claims ten, and returns each stored word's address,
/// negative where it carries the flag.
fn written(words: u64) -> Vec<i64> {
    let mut writer = Writer::new(&sizes());
    (writer.last_word.next, writer.free_block.next) = (Num(9), Num(1));
    let cycles = (0..20).filter_map(|cycle| {
        (writer.word.valid.next, writer.word.last.next) = (cycle < words, cycle + 1 == words);
        writer.admitted.next = cycle == 2;
        writer.free_block.next = Num(if cycle <= 2 { 1 } else { 5 });
        step(&mut writer);
        let sign = if writer.data.val().get_bit(Num(64)) { -1 } else { 1 };
        writer.write.val().then(|| sign * writer.address.val().0 as i64)
    });
    cycles.collect()
}

#[test]
fn the_writer_chains_blocks_and_flags_a_wrong_length() {
    assert_eq!(written(10), [8, 9, 10, 11, 12, 13, 14, 15, 40, 41]);
    assert_eq!(written(3), [8, 9, -10]);
    assert_eq!(written(12), [8, 9, 10, 11, 12, 13, 14, 15, 40, -41]);
}

#[test]
fn the_reader_waits_keeps_a_damaged_packets_length_and_frees_only_what_was_stored() {
    let mut reader = Reader::new(&sizes());
    (reader.pop.next, reader.delay.next, reader.packet.last_word.next) = (true, Num(2), Num(9));
    let (mut words, mut freed) = (Vec::new(), 0);
    for cycle in 0..20 {
        reader.stored.next = word(cycle).replace_bit(Num(64), cycle == 5);
        step(&mut reader);
        reader.pop.next = false;
        freed += u32::from(reader.free.val());
        let flit = &reader.word;
        words.extend(flit.valid.val().then(|| (Num::from(flit.data.val()).0, flit.bad.val())));
    }
    assert!(words.into_iter().eq((4..14).map(|cycle| (cycle, cycle == 5))));
    assert_eq!(freed, 1);
}

#[test]
fn every_block_is_handed_out_once_at_the_fastest_pace_and_again_once_given_back() {
    let mut chains = Chains::new(&sizes());
    for block in [None].into_iter().chain((0..192).map(Some)) {
        let stock = &mut chains.stock;
        (stock.clear.next, stock.valid.next) = (block.is_none(), block.is_some());
        stock.block.next = Num(block.unwrap_or(0));
        step(&mut chains);
    }
    chains.stock.valid.next = false;
    // Packets of nine words take two blocks in a row, and so do those that are read meanwhile.
    for offset in 0..9 {
        let mut taken = Vec::new();
        for cycle in 0..96 * 9 {
            (chains.take.next, chains.look.next) = (cycle % 9 < 2, (cycle + offset) % 9 < 2);
            taken.extend(chains.take.next.then(|| chains.free_block.val().0));
            step(&mut chains);
        }
        let mut given = taken.iter();
        for cycle in 0..96 * 9 {
            (chains.give.next, chains.append.next) = (cycle % 9 < 2, (cycle + offset) % 9 < 2);
            chains.given.next = Num(if chains.give.next { *given.next().unwrap() } else { 0 });
            step(&mut chains);
        }
        taken.sort();
        assert!(taken.into_iter().eq(0..192), "{offset}");
    }
}

#[test]
fn a_descriptor_keeps_the_credit_of_every_length_at_every_width() {
    for width in crosslane_spec::limits::WIDTHS {
        let config = SwitchConfig { width, ..SwitchConfig::default() };
        let mut packer = Packer::new(&Sizes::of(&config));
        for bytes in (20..=config.largest_packet()).step_by(4) {
            let fields = [config.words(bytes) - 1, packet::blocks(bytes).0.into()].map(Num::from);
            [packer.arriving.last_word.next, packer.arriving.blocks.next] = fields;
            settle(&mut packer);
            packer.from_memory.next = packer.to_memory.val();
            settle(&mut packer);
            assert_eq!([packer.leaving.last_word.val(), packer.leaving.blocks.val()], fields);
        }
    }
}

#[test]
fn a_push_is_never_lost_however_it_meets_the_pop_of_the_last_packet() {
    for pop_at in 7..14 {
        let mut queues = Queues::new(&sizes());
        let mut appended = false;
        for cycle in 0..20 {
            let block = Num(if cycle < 10 { 1 } else { 2 });
            (queues.pushes[0].valid.next, queues.push_blocks[0].next, queues.pushed[0].next) =
                (cycle % 10 == 0, block, block);
            queues.pop.valid.next = cycle == pop_at;
            queues.fetched.next = cycle == pop_at + 3;
            queues.successor.next = Num(if appended { 2 } else { 99 });
            step(&mut queues);
            appended |= queues.append.val();
        }
        assert_eq!((queues.popped.val(), queues.requests[0].val()), (Num(1), Num(1)), "{pop_at}");
        queues.pop.valid.next = true;
        step(&mut queues);
        queues.pop.valid.next = false;
        step(&mut queues);
        assert_eq!((queues.popped.val(), queues.requests[0].val()), (Num(2), Num(0)), "{pop_at}");
    }
}

#[test]
fn a_fifo_asks_for_its_heads_output_except_just_after_a_pop() {
    let mut head = HeadOfLine::new(&sizes());
    (head.first.valid.next, head.first.port.next) = (true, Num(3));
    let wishes = [(false, false), (true, false), (false, true), (false, false)].map(|signals| {
        (head.pop.next, head.fetched.next) = signals;
        step(&mut head);
        head.wishes[0].val().0
    });
    assert_eq!(wishes, [8, 0, 0, 8]);
}

#[test]
fn a_short_packet_books_its_ports_for_the_spacing() {
    let mut span = Span::new(&sizes());
    span.delay.next = Num(1);
    step(&mut span);
    let spans = [2, 7, 8, 143].map(|last_word| {
        span.last_word.next = Num(last_word);
        step(&mut span);
        span.cycles.val().0
    });
    assert_eq!(spans, [5, 5, 6, 141]);
}

#[test]
fn a_refund_yields_to_a_release_and_limits_wrap() {
    let mut credit = CreditReturn::new(&sizes());
    sweep!(credit);
    (credit.freed.lane.next, credit.freed.blocks.next) = (Num(1), Num(5));
    (credit.refund_lane.next, credit.refund_blocks.next) = (Num(2), Num(128));
    let mut told = |freed, refund| {
        (credit.freed.valid.next, credit.refund.next) = (freed, refund);
        step(&mut credit);
        Control(credit.message.val().0 as u32).as_credit().map(|(lane, limit)| (lane.0, limit.0))
    };
    let messages = [told(true, true), told(false, false), told(false, false), told(false, false)];
    assert_eq!(messages, [None, Some((1, 69)), Some((2, 192)), None]);
    assert_eq!((0..32).filter_map(|_| told(false, true)).last(), Some((2, 64)));
}
