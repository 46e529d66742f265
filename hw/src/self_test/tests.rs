//! The whole design through its serial pins, and the checkers against damage of every kind.

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{Lrh, NextHeader};
use crosslane_spec::registers::{ADDRESS_BITS, Register};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::SPACING;

use super::*;
use crate::hdl::{settle, tick};

const RATES: Rates = Rates { clock_hz: 1000, baud: 200 };

fn modest() -> SwitchConfig {
    let switch = "switch = { ports = 4, lanes = 2, mtu = 256, lids = 16 }";
    Scenario::from_toml(switch).unwrap().switch
}

/// A person at a terminal.
struct Terminal {
    board: SelfTest,
    /// The level of `uart_tx` in each cycle since the last line.
    heard: Vec<bool>,
}

impl Terminal {
    fn power_up(config: &SwitchConfig) -> Self {
        let sizes = Sizes::of(config);
        let mut terminal = Self { board: SelfTest::new(&sizes, RATES), heard: Vec::new() };
        terminal.board.uart_rx.next = true;
        terminal.board.locked.next = true;
        terminal.wait(sizes.timing.start_up() as usize + 20);
        terminal
    }

    fn wait(&mut self, cycles: usize) {
        for _ in 0..cycles {
            settle(&mut self.board);
            self.heard.push(self.board.uart_tx.val());
            tick(&mut self.board);
        }
    }

    /// Types `text`, and returns what appears.
    fn converse(&mut self, text: &str) -> String {
        let bit = RATES.bit_cycles();
        self.heard.clear();
        for frame in text.bytes().map(|byte| 1 << 9 | u16::from(byte) << 1) {
            for at in 0..10 {
                self.board.uart_rx.next = frame >> at & 1 == 1;
                self.wait(bit);
            }
        }
        self.wait(13 * 10 * bit);
        let (mut shown, mut rest) = (String::new(), &self.heard[..]);
        while let Some(start) = rest.iter().position(|level| !level) {
            let level = |at: usize| rest[start + at * bit + bit / 2];
            assert!(level(9), "no stop bit after {shown:?}");
            shown.push((0..8).map(|at| u8::from(level(at + 1)) << at).sum::<u8>().into());
            rest = &rest[start + 9 * bit + bit / 2..];
        }
        shown
    }

    fn read(&mut self, address: u32) -> u32 {
        let shown = self.converse(&format!("{address:x}\r"));
        u32::from_str_radix(shown.lines().last().unwrap(), 16).unwrap()
    }

    fn write(&mut self, address: u32, value: u32) {
        self.converse(&format!("{address:x}={value:x}\r"));
    }

    fn get(&mut self, register: TestRegister) -> u32 {
        self.read(register.describe().base)
    }

    /// Ready, traffic and error.
    fn leds(&self) -> [bool; 3] {
        [&self.board.led_ready, &self.board.led_traffic, &self.board.led_error].map(OutReg::val)
    }
}

#[test]
fn the_console_echoes_reads_writes_and_refuses() {
    let config = SwitchConfig { ports: 2, ..modest() };
    let mut terminal = Terminal::power_up(&config);
    for (typed, shown) in [
        ("0\r", "0\r\r\n00000002\r\n"),
        ("104=9aF0\r\n", "104=9aF0\r\r\n00009af0\r\n"),
        ("104=g\r", "104=g\r\r\n????????\r\n"),
        ("104=1=2\r", "104=1=2\r\r\n????????\r\n"),
        ("104\n", "104\n\r\n00009af0\r\n"),
        ("18=12345678\r", "18=12345678\r\r\n12345678\r\n"),
        ("18=ABCDEbcd\r", "18=ABCDEbcd\r\r\nabcdebcd\r\n"),
        ("18\r", "18\r\r\n00000000\r\n"),
    ] {
        assert_eq!(terminal.converse(typed), shown);
    }
}

#[test]
fn switches_of_any_size_pass_while_marking_is_on() {
    let tight = SwitchConfig { ports: 3, lanes: 3, width: 512, buffer: 382, ..modest() };
    let long = SwitchConfig { ports: 2, lanes: 1, width: 128, mtu: 4096, buffer: 8192, ..modest() };
    for config in [modest(), tight, long] {
        let mut terminal = Terminal::power_up(&config);
        terminal.write(Register::Threshold.address(&[]), 15);
        terminal.wait(8000);
        assert_eq!(terminal.get(TestRegister::Errors), 0, "{config:?}");
        assert!(terminal.get(TestRegister::Checked) > 0, "{config:?}");
        assert_eq!(terminal.leds(), [true, true, false]);
    }
}

#[test]
fn a_dropped_route_stalls_the_test_until_a_restart() {
    let mut terminal = Terminal::power_up(&modest());
    terminal.write(Register::Forwarding.address(&[2]), 0);
    terminal.wait(10_000);
    assert_eq!(terminal.leds(), [true, false, true]);
    assert_eq!(terminal.get(TestRegister::Errors), Finding::Stalled.mask());

    let lost: u32 = (1..=4)
        .map(|port| terminal.read(Register::Faults.address(&[port, Fault::NoRoute as usize])))
        .sum();
    let sent = terminal.get(TestRegister::Sent);
    let received = [1, 2].map(|port| TestRegister::Received.describe().base + 4 * port);
    assert_eq!(received.map(|address| terminal.read(address)), [sent, sent - lost]);

    terminal.write(TestRegister::Restart.describe().base, 1);
    terminal.wait(5000);
    assert_eq!(terminal.leds(), [true, true, false]);
    assert!(terminal.get(TestRegister::Checked) > 0);
}

#[test]
fn a_wrong_route_shows_as_in_the_manual() {
    let mut terminal = Terminal::power_up(&modest());
    terminal.converse("40004=2\r");
    terminal.wait(10_000);
    let expected = [Finding::WrongPort, Finding::Stalled].map(Finding::mask);
    assert_eq!(terminal.get(TestRegister::Errors), expected.iter().sum());
}

#[test]
fn packets_are_legal_and_varied_and_fill_the_buffers() {
    let config = modest();
    let mut terminal = Terminal::power_up(&config);
    let (mut headers, mut held_back) = (Vec::new(), false);
    for cycle in 0..4000 {
        terminal.wait(1);
        settle(&mut terminal.board);
        let traffic = &terminal.board.traffic;
        let data = Num::from(traffic.rx[2].data.val()).0;
        if traffic.rx[2].valid.val() && headers.last().is_none_or(|&(_, end, _)| cycle >= end) {
            let lrh = Lrh::parse(data.to_le_bytes());
            headers.push((cycle, cycle + config.words(lrh.bytes()) as u64, lrh));
        }
        held_back |= traffic.sent.val() > traffic.received[2].val() + config.buffer / config.mtu;
    }
    // The first may have begun before the watch.
    let headers =
        &headers[headers.iter().position(|(.., lrh)| lrh.slid.0 & 0x3FFF == 3).unwrap()..];
    assert!(held_back);
    assert!(headers.windows(2).all(|pair| pair[1].0 >= pair[0].0 + SPACING));
    assert!(headers.windows(2).any(|pair| pair[1].0 == pair[0].1), "never back to back");
    let distinct = |field: fn(&Lrh) -> u16| {
        std::collections::BTreeSet::from_iter(headers.iter().map(|(.., lrh)| field(lrh))).len()
    };
    assert_eq!([distinct(|lrh| lrh.dlid.0), distinct(|lrh| lrh.lane.0.into())], [4, 2]);
    assert!(distinct(|lrh| lrh.length) > 20);
    let sizes = NextHeader::Raw.smallest_packet()..=config.mtu;
    assert!(
        headers.iter().all(|(.., lrh)| lrh.next == NextHeader::Raw && sizes.contains(&lrh.bytes()))
    );
}

/// A word on its way to a checker.
#[derive(Clone, Copy, Default)]
struct Seen {
    valid: bool,
    last: bool,
    bad: bool,
    data: Word,
}

/// What port 1's checker finds in the first packet for it, once `damage` has changed that.
fn findings(width: usize, damage: impl FnOnce(&mut Vec<Seen>)) -> u32 {
    let sizes = Sizes::of(&SwitchConfig { width, mtu: 1024, ..modest() });
    let mut pattern = pattern::Pattern::new(&sizes);
    let mut generator = generator::Generator::new(&sizes);
    (generator.port.next, generator.order.dlid.next) = (Num(2), Num(1));
    (generator.order.valid.next, generator.order.words.next) = (true, Num(12));
    let mut packet = Vec::from_iter((0..12).map(|at| {
        (generator.order.first.next, generator.order.last.next) = (at == 0, at == 11);
        pattern.running.next = at > 0;
        tick(&mut pattern);
        tick(&mut generator);
        generator.pattern.next = pattern.word.val();
        settle(&mut generator);
        let Flit { valid, last, bad, data } = &generator.flit;
        Seen { valid: valid.val(), last: last.val(), bad: bad.val(), data: data.val() }
    }));
    damage(&mut packet);

    let mut checker = checker::Checker::new(&sizes);
    (checker.running.next, checker.port.next) = (true, Num(1));
    packet.into_iter().chain([Seen::default(); 2]).fold(0, |found, seen| {
        let Flit { valid, last, bad, data } = &mut checker.flit;
        (valid.next, last.next, bad.next, data.next) = (seen.valid, seen.last, seen.bad, seen.data);
        settle(&mut checker);
        tick(&mut checker);
        found | checker.findings.val().0 as u32
    })
}

fn flip(seen: &mut Seen, bit: usize) {
    seen.data = seen.data ^ Word::mask(bit..bit + 1);
}

#[test]
fn the_checker_notices_any_changed_bit() {
    for width in [64, 512] {
        assert_eq!(findings(width, |_| ()), 0);
        for (word, bit) in (0..width).flat_map(|bit| [(0, bit), (5, bit), (11, bit)]) {
            let found = findings(width, |packet| flip(&mut packet[word], bit));
            assert_ne!(found & Finding::WrongData.mask(), 0, "bit {bit} of word {word}");
        }
    }
}

#[test]
fn the_checker_names_other_damage() {
    use Finding::*;
    let only = |finding: Finding, damage: fn(&mut Vec<Seen>)| {
        assert_eq!(findings(64, damage), finding.mask(), "{finding}");
    };
    only(WrongData, |packet| packet[1..11].reverse());
    only(WrongLength, |packet| packet[11].last = false);
    only(WrongLength, |packet| {
        packet.pop();
        packet[10].last = true;
    });
    only(WrongPort, |packet| [24, 25].into_iter().for_each(|bit| flip(&mut packet[0], bit)));
    only(EndedBad, |packet| packet[11].bad = true);
    only(Surplus, |packet| *packet = packet.repeat(65));
}

#[test]
fn the_registers_are_clear_of_the_switchs() {
    for register in TestRegister::ALL {
        let row = register.describe();
        let addresses = row.base..=row.base | !row.fixed_bits() & ((1 << ADDRESS_BITS) - 1);
        assert!(addresses.into_iter().all(|address| Register::at(address).is_none()));
    }
}
