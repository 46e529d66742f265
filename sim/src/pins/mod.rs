//! The golden switch at its pins: words become packet events and back, with no looking ahead.

mod bus;

use std::collections::VecDeque;

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{FECN, Lrh};
use crosslane_spec::pins::{Control, End, Inputs, Links, Outputs, ones};
use crosslane_spec::timing::{RESET_DELAY, Timing};
use crosslane_spec::{Blocks, Cycle, Lane, Port, SwitchConfig};

use self::bus::Bus;
use crate::arbiter::Source;
use crate::calendar::{Calendar, Phase};
use crate::switch::{Departure, LinkState, Packet, Surroundings, Switch, Tally, Timer};

/// The golden switch, clocked one cycle at a time like the hardware.
///
/// Each cycle is one call of [`outputs`](Self::outputs) and then one of [`clock`](Self::clock).
/// Like the hardware, it must be reset before its outputs mean anything.
pub struct PinModel {
    config: SwitchConfig,
    source: Source,
    timing: Timing,
    now: Cycle,
    /// When `ready` rises, as far as the resets so far tell.
    ready_from: Cycle,
    reset_pending: bool,
    switch: Switch<1>,
    bus: Bus,
    ports: Ports,
    /// The outputs whose link is down, and those that are held, as the switch knows them.
    link_pins: [u64; 2],
    /// By input: the packet that is coming in, unless it is dropped or has all its words.
    arriving: Vec<Option<u32>>,
    /// Inputs whose latest word did not end its packet.
    mid_packet: u64,
    bodies: Bodies,
    tally: Tally,
}

/// A packet's words as they came in.
#[derive(Default)]
struct Body {
    bytes: Vec<u8>,
    /// Bytes in the words that PktLen calls for.
    expected: usize,
    damaged: bool,
}

#[derive(Default)]
struct Bodies {
    all: Vec<Body>,
    unused: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Event {
    Timer(Timer),
    Freed(Port, Lane, Blocks),
}

struct Ports {
    events: Calendar<Event>,
    /// By port and lane: the credit limit that it has shown.
    limits: Vec<Vec<Blocks>>,
    /// By output: each departure, and whether it is sent.
    leaving: Vec<VecDeque<(Departure, bool)>>,
    /// Outputs with a departure to come or under way.
    sending: u64,
    outputs: Outputs,
}

impl Ports {
    fn expect(&mut self, departure: Departure, is_sent: bool) {
        self.leaving[departure.port.index()].push_back((departure, is_sent));
        self.sending |= 1 << departure.port.index();
    }

    fn advertise(&mut self, port: Port, lane: Lane, more: Blocks) {
        let limit = &mut self.limits[port.index()][lane.index()];
        *limit += more;
        self.outputs.tx.tell(port.index(), Control::credit(lane, *limit));
    }
}

impl Surroundings for Ports {
    fn set_timer(&mut self, at: Cycle, timer: Timer) {
        self.events.schedule(at, timer.phase(), Event::Timer(timer));
    }

    fn transmit(&mut self, departure: &Departure) {
        self.expect(*departure, true);
    }

    fn discard(&mut self, departure: Departure, _: Fault) {
        self.expect(departure, false);
    }

    fn free(&mut self, at: Cycle, port: Port, lane: Lane, blocks: Blocks) {
        self.events.schedule(at, Phase::Follow, Event::Freed(port, lane, blocks));
    }
}

impl PinModel {
    /// A switch at power-up. `config` must have passed [`SwitchConfig::check_hardware`].
    pub fn new(config: &SwitchConfig, source: &Source) -> Self {
        let (never, timing) = (Cycle(u64::MAX / 8), Timing::of(config));
        Self {
            config: config.clone(),
            source: source.clone(),
            timing,
            now: Cycle(0),
            ready_from: never,
            reset_pending: false,
            switch: Switch::new(config, never, source.arbiter()),
            bus: Bus::new(timing.response),
            link_pins: [0; 2],
            ports: Ports {
                events: Calendar::default(),
                limits: vec![vec![Blocks(0); config.lanes]; config.crossbar_ports()],
                leaving: vec![VecDeque::new(); config.crossbar_ports()],
                sending: 0,
                outputs: Outputs::idle(config),
            },
            arriving: vec![None; config.crossbar_ports()],
            mid_packet: 0,
            bodies: Bodies::default(),
            tally: Tally::default(),
        }
    }

    /// What the switch has done since power-up.
    pub fn tally(&self) -> Tally {
        Tally { forced: self.tally.forced + self.switch.tally().forced }
    }

    /// The output pins of this cycle, which depend on earlier cycles only.
    pub fn outputs(&mut self) -> &Outputs {
        self.ports.outputs.tx.clear();
        self.wake_before(self.now, Phase::Arrive);
        self.ports.outputs.ready = self.now >= self.ready_from;
        self.ports.outputs.management = self.bus.outputs(self.now, self.switch.answer());
        self.advertise_first_credit();
        for output in ones(self.ports.sending) {
            self.send_word(output);
        }
        &self.ports.outputs
    }

    /// Takes the input pins of this cycle, and moves to the next.
    pub fn clock(&mut self, inputs: &Inputs) {
        // The cycle after a reset still shows the old state.
        const { assert!(RESET_DELAY == 2) };
        if std::mem::replace(&mut self.reset_pending, inputs.reset) {
            self.start_over();
        }
        let is_ready = self.now >= self.ready_from;
        if is_ready && let Some(request) = self.bus.clock(self.now, inputs.management) {
            self.switch.manage(self.now, request, &mut self.ports);
        }
        // In reset's own cycle it is too late for the other inputs to show, or to survive.
        if !inputs.reset {
            self.take_credit(&inputs.rx);
            self.take_links(inputs);
            if is_ready {
                self.take_words(&inputs.rx);
            }
        }
        self.now = self.now + 1;
        self.wake_before(self.now, Phase::Update);
    }

    fn start_over(&mut self) {
        let ready_from = self.now + (self.timing.start_up() - 1);
        let switch = Switch::new(&self.config, ready_from, self.source.arbiter());
        let (now, reset_pending, tally) = (self.now, self.reset_pending, self.tally());
        let blank = Self::new(&self.config, &self.source);
        *self = Self { now, ready_from, reset_pending, switch, tally, ..blank };
    }

    fn wake_before(&mut self, at: Cycle, phase: Phase) {
        while let Some((due, &event)) = self.ports.events.next_before_phase(at, phase) {
            match event {
                Event::Timer(timer) => self.switch.wake(due, timer, &mut self.ports),
                Event::Freed(port, lane, blocks) => self.ports.advertise(port, lane, blocks),
            }
        }
    }

    /// Each lane's credit goes out in turn, in the cycles just before `ready`.
    fn advertise_first_credit(&mut self) {
        let lanes = self.config.lanes as u64;
        let lane = (self.now.0 + lanes).checked_sub(self.ready_from.0).filter(|&lane| lane < lanes);
        if let Some(lane) = lane {
            for port in (0..self.config.crossbar_ports()).map(Port::at) {
                self.ports.advertise(port, Lane(lane as u8), self.config.lane_blocks());
            }
        }
    }

    fn take_credit(&mut self, rx: &Links) {
        for (index, message) in rx.messages().enumerate() {
            if let Some((lane, limit)) = message.as_credit() {
                self.switch.credit(self.now, Port::at(index), lane, limit, &mut self.ports);
            }
        }
    }

    fn take_links(&mut self, inputs: &Inputs) {
        let (down, held) = (inputs.down, inputs.hold);
        let [was_down, was_held] = std::mem::replace(&mut self.link_pins, [down, held]);
        for index in ones((down ^ was_down) | (held ^ was_held)) {
            let link = match [down, held].map(|ports| ports >> index & 1 == 1) {
                [true, _] => LinkState::Down,
                [false, true] => LinkState::Held,
                [false, false] => LinkState::Up,
            };
            self.switch.set_link(self.now, Port::at(index), link, &mut self.ports);
        }
    }

    fn take_words(&mut self, rx: &Links) {
        for input in ones(self.mid_packet & !rx.valid) {
            self.end_arrival(Cycle(self.now.0 - 1), input, Some(Fault::WrongLength));
        }
        for input in ones(rx.valid & !self.mid_packet) {
            self.begin_arrival(input, rx.word(input), rx.message(input));
        }
        for input in ones(rx.valid) {
            let Some(tag) = self.arriving[input] else { continue };
            let body = &mut self.bodies.all[tag as usize];
            body.bytes.extend_from_slice(rx.word(input));
            let fault = match (body.bytes.len() == body.expected, rx.end(input)) {
                (false, None) => continue,
                (true, Some(End::Good)) => None,
                (true, Some(End::Bad)) => Some(Fault::ArrivedBad),
                (true, None) | (false, Some(_)) => Some(Fault::WrongLength),
            };
            self.end_arrival(self.now, input, fault);
        }
        self.mid_packet = rx.valid & !rx.last;
    }

    fn begin_arrival(&mut self, input: usize, word: &[u8], message: Control) {
        let lrh = Lrh::parse(*word.first_chunk().expect("a word holds an LRH"));
        let tag = self.bodies.open(self.config.words(lrh.bytes()) * word.len());
        let packet = Packet { lrh, directed: message.port(), tag, ..Packet::default() };
        match self.switch.receive(self.now, Port::at(input), &packet, &mut self.ports) {
            Ok(()) => self.arriving[input] = Some(tag),
            Err(_) => self.bodies.unused.push(tag),
        }
    }

    fn end_arrival(&mut self, last_word: Cycle, input: usize, fault: Option<Fault>) {
        let (Some(tag), Some(fault)) = (self.arriving[input].take(), fault) else { return };
        let body = &mut self.bodies.all[tag as usize];
        body.bytes.resize(body.expected, 0);
        body.damaged = true;
        self.switch.count(last_word, Port::at(input), fault, &mut self.ports);
    }

    fn send_word(&mut self, output: usize) {
        let leaving = &mut self.ports.leaving[output];
        let (Departure { packet, input, port, leaves, stays, .. }, is_sent) = leaving[0];
        let Some(sent) = self.now.0.checked_sub(leaves.0) else { return };
        let body = &mut self.bodies.all[packet.tag as usize];
        let size = self.config.word_bytes();
        let span = sent as usize * size..(sent as usize + 1) * size;
        if sent == 0 {
            body.bytes[0] = packet.lrh.lane.0 << 4 | body.bytes[0] & 0xF;
        }
        if packet.marked
            && let Some(fecn) = packet.lrh.next.fecn_byte().filter(|byte| span.contains(byte))
        {
            body.bytes[fecn] |= FECN;
        }
        let end = if body.damaged { End::Bad } else { End::Good };
        let last = span.end == body.expected;
        let tx = &mut self.ports.outputs.tx;
        if is_sent {
            tx.send(output, &body.bytes[span], last.then_some(end));
        }
        if is_sent && sent == 0 && self.config.number_of(port) == 0 {
            tx.tell(output, tx.message(output).with_port(self.config.number_of(input) as u8));
        }
        if last {
            self.bodies.unused.extend((!stays).then_some(packet.tag));
            leaving.pop_front();
            self.ports.sending &= !(u64::from(leaving.is_empty()) << output);
        }
    }
}

impl Bodies {
    fn open(&mut self, expected: usize) -> u32 {
        let tag = self.unused.pop().unwrap_or_else(|| {
            self.all.push(Body::default());
            self.all.len() as u32 - 1
        });
        let body = &mut self.all[tag as usize];
        body.bytes.clear();
        (body.expected, body.damaged) = (expected, false);
        tag
    }
}
