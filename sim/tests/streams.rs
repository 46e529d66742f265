//! Rates and delays of the golden endpoint and system, which hold for the hardware too.

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_sim::endpoint::{Beat, Direction, EndpointModel, Inputs, Outputs, Streams};
use crosslane_sim::link::{self, Link};
use crosslane_sim::random::Stream;
use crosslane_sim::system::SystemModel;
use crosslane_spec::endpoint::{OVERHEAD, Timing};
use crosslane_spec::link::LinkFault;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::{self, SPACING};
use crosslane_spec::{Lid, SwitchConfig, limits};
use rand::Rng as _;

fn scenario(top: &str, switch: &str) -> Scenario {
    Scenario::from_toml(&format!("verilog.top = '{top}'\nswitch = {{ {switch} }}")).unwrap()
}

/// The cycles for which a frame's packet takes a port.
fn period(config: &SwitchConfig, bytes: usize) -> u64 {
    SPACING.max(config.words(bytes + OVERHEAD) as u64)
}

/// Offers frames without a gap, and takes all that comes. Notes when frames end, each way.
#[derive(Default)]
struct User {
    /// Last first.
    beats: Vec<Beat>,
    is_stalled: bool,
    sent: Vec<u64>,
    received: Vec<u64>,
}

impl User {
    fn sending(config: &SwitchConfig, frames: impl Iterator<Item = (usize, u16)>) -> Self {
        let beats = frames
            .flat_map(|(bytes, to)| Beat::dense(&vec![7; bytes], config.word_bytes(), Lid(to), 0));
        let mut beats: Vec<_> = beats.collect();
        beats.reverse();
        Self { beats, ..Self::default() }
    }

    fn answer(&mut self, now: u64, shown: &Streams) -> Streams {
        let beat = self.beats.pop_if(|_| shown.ready);
        self.sent.extend(beat.as_ref().filter(|beat| beat.last).map(|_| now));
        self.received.extend(shown.beat.as_ref().filter(|beat| beat.last).map(|_| now));
        Streams { beat, ready: !self.is_stalled }
    }
}

/// Frames of these lengths through an endpoint whose port is looped back.
fn looped(config: &SwitchConfig, lengths: &[usize]) -> User {
    let mut user = User::sending(config, lengths.iter().map(|&bytes| (bytes, 1)));
    let mut endpoint = EndpointModel::new(config);
    for now in 0..1_000 + 2 * lengths.iter().map(|&bytes| period(config, bytes)).sum::<u64>() {
        let (reset, outputs) = (now == 0, endpoint.outputs(now == 0));
        let streams = user.answer(now, &outputs.streams);
        endpoint.clock(&Inputs { reset, lid: Lid(1), streams, hold: false, rx: outputs.tx });
        if user.received.len() == lengths.len() {
            return user;
        }
    }
    panic!("frames of {lengths:?} are missing");
}

/// The same through a link that is looped back, whose PHY is slow and at first flips bits.
fn linked(config: &SwitchConfig, frames: usize) -> (User, link::Outputs, Outputs) {
    let mut rng = Stream::Host(0).rng(1);
    let mut user = User::sending(config, (0..frames).map(|_| (rng.random_range(0..=2048), 1)));
    let (mut endpoint, mut link) = (EndpointModel::new(config), Link::new(config));
    for now in 0..250 * frames as u64 {
        let (reset, outputs, wire) = (now == 0, endpoint.outputs(now == 0), link.outputs().clone());
        let mut phy_rx = wire.phy_tx;
        if let Some(word) = phy_rx.as_mut().filter(|_| now < 20_000 && rng.random_ratio(1, 100)) {
            word.data[0] ^= 1;
        }
        link.clock(&link::Inputs {
            reset,
            core_ready: true,
            core_tx: outputs.tx.word,
            core_tx_control: outputs.tx.message,
            phy_up: true,
            phy_tx_ready: now % 4 != 0,
            phy_rx,
        });
        let rx = Direction { word: wire.core_rx, message: wire.core_rx_control };
        let (streams, hold) = (user.answer(now, &outputs.streams), wire.hold || !wire.link_up);
        endpoint.clock(&Inputs { reset, lid: Lid(1), streams, hold, rx });
    }
    (user, link.outputs().clone(), endpoint.outputs(false))
}

/// Runs a system for a while.
fn serve(scenario: &Scenario, users: &mut [User], cycles: u64) {
    let source = Source::new(scenario, &Registry::new(), None).unwrap();
    let mut system = SystemModel::new(&scenario.switch, &source);
    for now in 0..cycles {
        let shown = system.outputs(now == 0);
        system
            .clock(users.iter_mut().zip(shown).map(|(user, port)| user.answer(now, &port.streams)));
    }
}

/// Those around each change in the words that a short frame takes, and the longest.
fn lengths() -> impl Iterator<Item = usize> {
    (0..=140).chain([488, 489, 511, 512, 513, 1000, 1500]).chain(2020..=2048)
}

#[test]
fn an_endpoint_runs_at_line_rate_net_of_its_headers() {
    for width in limits::WIDTHS {
        let config = scenario("endpoint", &format!("width = {width}")).switch;
        for bytes in lengths() {
            let ends = looped(&config, &[bytes; 20]).received;
            let is_steady = ends.windows(2).all(|pair| pair[1] - pair[0] == period(&config, bytes));
            assert!(is_steady, "{bytes} bytes at {width} bits: {ends:?}");
        }
    }
}

#[test]
fn a_mix_of_lengths_costs_no_more_than_storing_the_longest_twice() {
    let (config, mut rng) = (scenario("endpoint", "").switch, Stream::Host(0).rng(1));
    let lengths: Vec<_> = (0..3_000).map(|_| [0, 40, 64, 2048][rng.random_range(0..4)]).collect();
    let busy: u64 = lengths.iter().map(|&bytes| period(&config, bytes)).sum();
    let end = *looped(&config, &lengths).received.last().unwrap();
    assert!(end <= busy + 2 * period(&config, 2048) + 64, "{end} cycles for {busy}");
}

#[test]
fn behind_a_link_an_endpoint_loses_only_what_the_wire_damages() {
    for width in limits::WIDTHS {
        let (user, link, endpoint) =
            linked(&scenario("endpoint", &format!("width = {width}")).switch, 600);
        let lost = user.sent.len() - user.received.len();
        let damaged = link.faults[LinkFault::BadCrc as usize];
        assert!(
            user.beats.is_empty() && (20..=damaged.into()).contains(&lost),
            "{lost} of {damaged}"
        );
        assert_eq!(link.faults.iter().chain(&endpoint.dropped).sum::<u16>(), damaged);
    }
}

#[test]
fn an_idle_system_takes_the_delays_of_its_datasheet() {
    let scenario = scenario("system", "ports = 2");
    let (config, timing) = (&scenario.switch, Timing::of(&scenario.switch));
    let switch = timing::Timing::of(&config.within_system()).idle_latency();
    // The first frame is refused, and only passes the time of the switch's reset.
    let mut users = [User::sending(config, [(8_000, 1), (8, 1)].into_iter()), User::default()];
    serve(&scenario, &mut users, 1_200);
    let words = config.words(8 + OVERHEAD) as u64;
    let outside_switch = timing.sending() + (words - 1) + timing.receiving();
    assert!(switch.contains(&(users[1].received[0] - users[0].sent[1] - outside_switch)));
}

#[test]
fn a_stalled_port_holds_up_its_senders_only_once_their_buffers_are_full() {
    let scenario = scenario("system", "ports = 3");
    let by_turns = (0..40).map(|at| (2048, at % 2));
    let mut users = [
        User { is_stalled: true, ..User::default() },
        User::sending(&scenario.switch, by_turns),
        User::sending(&scenario.switch, std::iter::repeat_n((2048, 2), 40)),
    ];
    serve(&scenario, &mut users, 12_000);
    // Three frames fit in the stalled endpoint, and three in the switch before the next is stuck.
    assert_eq!([users[1].received.len(), users[2].received.len()], [5, 40]);
    assert!(!users[1].beats.is_empty());
}

/// The share of line rate that a saturated default system delivers, net of headers.
fn throughput(bytes: usize, mut destination: impl FnMut(u16) -> u16) -> f64 {
    const CYCLES: std::ops::Range<u64> = 5_000..105_000;
    let scenario = scenario("system", "");
    let (config, period) = (&scenario.switch, period(&scenario.switch, bytes));
    let user = |port| {
        User::sending(config, (0..CYCLES.end / period + 99).map(|_| (bytes, destination(port))))
    };
    let mut users: Vec<_> = (0..config.ports as u16).map(user).collect();
    serve(&scenario, &mut users, CYCLES.end);
    let frames = users.iter().flat_map(|user| &user.received).filter(|at| CYCLES.contains(at));
    (frames.count() as u64 * period) as f64 / (CYCLES.count() * config.ports) as f64
}

#[test]
fn a_system_keeps_the_throughput_of_its_switch() {
    let mut rng = Stream::Host(0).rng(1);
    for (bytes, floor) in [(64, 0.93), (256, 0.92), (2048, 0.78)] {
        let permutation = throughput(bytes, |port| (port + 3) % 8);
        let uniform = throughput(bytes, |_| rng.random_range(0..8));
        println!("{bytes} bytes: a permutation {permutation:.3}, uniform {uniform:.3}");
        assert!(permutation > 0.995 && uniform > floor);
    }
}
