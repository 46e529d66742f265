//! Two golden switches, joined by two links back to back, with a host on each.

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_sim::link::{CoreWord, Inputs, Link};
use crosslane_sim::pins::PinModel;
use crosslane_sim::random::{Rng, Stream};
use crosslane_spec::link::{LinkFault, REFRESH};
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::{self, Links};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Blocks, Lid, Port};
use rand::Rng as _;

use crate::link::cable::{Cable, Harm};
use crate::link::host::{FromPort, Host};
use crate::link::post::Post;
use crate::link::talker::Manner;

/// The switch at `side` has its host on the port of that index, and its link on the other.
struct Side {
    switch: PinModel,
    pins: pins::Inputs,
    host: Host,
    link: Link,
    cable: Cable,
    post: Post,
    /// By lane: the limit that the link has given the switch, and what the switch has sent.
    credit: Vec<[Blocks; 2]>,
    mid_packet: bool,
    wire_words: u64,
}

struct Pair {
    scenario: Scenario,
    sides: [Side; 2],
    rng: Rng,
}

/// The state of the wire.
#[derive(Clone, Copy)]
enum Wire {
    Sound,
    Down,
    /// The PHY takes no word in this share of the cycles.
    Slow(f64),
    /// This share of frames suffers one of these harms.
    Harmful(f64, &'static [Harm]),
}

impl Pair {
    fn new(switch: &str, packet: &str) -> Self {
        let text =
            format!("switch = {{ ports = 2, lids = 8, {switch} }}\ntraffic.packet = '{packet}'");
        let (scenario, mut rng) = (Scenario::from_toml(&text).unwrap(), Stream::Pattern.rng(1));
        let (config, source) = (&scenario.switch, Source::new(&scenario, &Registry::new(), None));
        let source = source.unwrap();
        let sides = [0, 1].map(|side| {
            let (mut switch, mut pins) =
                (PinModel::new(config, &source), pins::Inputs::idle(config));
            for reset in [true, false] {
                pins.reset = reset;
                switch.outputs();
                switch.clock(&pins);
            }
            let mut host = Host::new(&scenario, &mut rng);
            host.talker.destination = Lid(Port::at(1 - side).0.into());
            Side {
                switch,
                pins,
                host,
                link: Link::new(config),
                cable: Cable::new(5),
                post: Post::new(false),
                credit: vec![[Blocks(0); 2]; config.lanes],
                mid_packet: false,
                wire_words: 0,
            }
        });
        let mut pair = Self { scenario, sides, rng };
        pair.calm();
        pair
    }

    fn run(&mut self, cycles: u64, manner: Manner, wire: Wire) {
        let (share, harms) = match wire {
            Wire::Harmful(share, harms) => (share, harms),
            _ => (0.0, &[][..]),
        };
        let phy_up = !matches!(wire, Wire::Down);
        for _ in 0..cycles {
            let [first, second] = self.sides.each_mut().map(|side| {
                let word = side.link.outputs().phy_tx.clone();
                side.wire_words += u64::from(word.is_some());
                side.cable.carry(word, phy_up, share, harms, &mut self.rng)
            });
            for (at, phy_rx) in [second, first].into_iter().enumerate() {
                let [side, other] = self.sides.get_disjoint_mut([at, 1 - at]).unwrap();
                let phy_tx_ready =
                    !matches!(wire, Wire::Slow(share) if self.rng.random_bool(share));
                let phy = Inputs { phy_up, phy_tx_ready, phy_rx, ..Inputs::default() };
                side.cycle(at, manner, phy, &mut other.post);
            }
        }
    }

    /// Traffic over `wire`, and then a calm, after which all credit must be back.
    fn weather(&mut self, spells: &[(u64, Wire)]) {
        self.sides.iter_mut().for_each(|side| side.post.may_lose = true);
        for &(cycles, wire) in spells {
            self.run(cycles, Manner::CLEAN, wire);
        }
        self.calm();
    }

    fn calm(&mut self) {
        self.run(5 * REFRESH, Manner::SILENT, Wire::Sound);
        for side in &mut self.sides {
            side.post.settle().unwrap();
            side.host.talker.check_full_credit().unwrap();
            for [limit, sent] in &side.credit {
                assert_eq!(*limit - *sent, self.scenario.switch.lane_blocks());
            }
        }
    }

    fn total(&self, count: impl Fn(&Side) -> u64) -> u64 {
        self.sides.iter().map(count).sum()
    }

    fn faults(&self, fault: LinkFault) -> u64 {
        self.total(|side| side.link.outputs().faults[fault as usize].into())
    }
}

impl Side {
    fn cycle(&mut self, host_port: usize, manner: Manner, phy: Inputs, received: &mut Post) {
        let (outputs, link_port) = (self.switch.outputs(), 1 - host_port);
        let word = |port: usize| {
            let data = outputs.tx.word(port).into();
            (outputs.tx.valid >> port & 1 == 1)
                .then(|| CoreWord { data, end: outputs.tx.end(port) })
        };
        let control = |port| outputs.tx.messages().nth(port).unwrap();
        let (to_host, core_tx) = (word(host_port), word(link_port));

        let from_port = FromPort {
            word: to_host.as_ref(),
            control: control(host_port),
            permits: outputs.ready,
        };
        let (from_host, verdict) =
            self.host.cycle(from_port, manner, false, [&mut self.post, received]);
        verdict.unwrap();
        assert!(!self.host.sink.take_overrun());

        let from_link = self.link.outputs();
        self.pins.down = u64::from(!from_link.link_up) << link_port;
        self.pins.hold = u64::from(from_link.hold) << link_port;
        self.pins.rx.clear();
        drive(&mut self.pins.rx, host_port, from_host.word.as_ref(), from_host.control);
        drive(&mut self.pins.rx, link_port, from_link.core_rx.as_ref(), from_link.core_rx_control);
        if let Some((lane, limit)) = from_link.core_rx_control.as_credit() {
            self.credit[lane.index()][0] = limit;
        }
        if let Some(word) = &core_tx
            && !std::mem::replace(&mut self.mid_packet, word.end.is_none())
        {
            let lrh = Lrh::parse(*word.data.first_chunk().unwrap());
            self.credit[lrh.lane.index()][1] += lrh.blocks();
        }

        let (core_ready, core_tx_control) = (outputs.ready, control(link_port));
        self.link.clock(&Inputs { core_ready, core_tx, core_tx_control, ..phy });
        self.switch.clock(&self.pins);
    }
}

fn drive(links: &mut Links, port: usize, word: Option<&CoreWord>, message: pins::Control) {
    if let Some(word) = word {
        links.send(port, &word.data, word.end);
    }
    links.tell(port, message);
}

fn pairs() -> impl Iterator<Item = Pair> {
    let sizes = [
        ("lanes = 4", "24..1148"),
        ("lanes = 1, mtu = 256, buffer = 382, width = 128", "24..380"),
        ("lanes = 15, width = 512, arbiter = 'islip:3'", "24..1148"),
    ];
    sizes.into_iter().map(|(switch, packet)| Pair::new(switch, packet))
}

#[test]
fn saturated_switches_keep_the_wire_full() {
    for (switch, packet) in
        [("width = 64", "256"), ("width = 64", "64..1148"), ("width = 256", "1024")]
    {
        let mut pair = Pair::new(switch, packet);
        pair.run(2_000, Manner::CLEAN, Wire::Sound);
        let before = pair.total(|side| side.wire_words);
        pair.run(20_000, Manner::CLEAN, Wire::Sound);
        assert_eq!(pair.total(|side| side.wire_words) - before, 2 * 20_000, "{switch}, {packet}");
        pair.calm();
    }
}

#[test]
fn a_switch_that_is_held_loses_nothing_to_a_slow_phy() {
    for mut pair in pairs() {
        for share in [0.2, 1.0, 0.9, 0.0].repeat(20) {
            pair.run(400, Manner::CLEAN, Wire::Slow(share));
        }
        pair.calm();
        assert!(pair.total(|side| side.post.delivered) > 100);
    }
}

#[test]
fn every_bit_error_is_caught_and_its_credit_comes_back() {
    for mut pair in pairs() {
        pair.weather(&[(30_000, Wire::Harmful(0.1, &[Harm::Bit, Harm::Burst]))]);
        let harmed = pair.total(|side| side.cable.harmed);
        assert_eq!(pair.faults(LinkFault::BadCrc), harmed);
        let [lost, delivered] =
            [pair.total(|side| side.post.lost), pair.total(|side| side.post.delivered)];
        assert!(lost > 5 && lost < harmed && delivered > 5 * lost, "{lost} {harmed} {delivered}");
    }
}

#[test]
fn credit_comes_back_after_lost_frames_and_outages() {
    for mut pair in pairs() {
        let lossy = Wire::Harmful(0.5, &[Harm::Loss]);
        pair.weather(&[
            (60_000, lossy),
            (500, Wire::Down),
            (2_000, Wire::Harmful(0.3, &Harm::ALL)),
        ]);
        assert!(pair.total(|side| side.post.lost) > 10);

        pair.run(1_000, Manner::CLEAN, Wire::Sound);
        pair.run(20, Manner::CLEAN, Wire::Down);
        assert_eq!(pair.total(|side| side.link.outputs().link_up.into()), 0);
        pair.weather(&[(200, Wire::Sound)]);

        let before = pair.total(|side| side.post.delivered);
        pair.run(3_000, Manner { load: 0.5, ..Manner::CLEAN }, Wire::Sound);
        pair.calm();
        assert!(pair.total(|side| side.post.delivered) > before + 20);
    }
}
