//! The bench of the link: the end under test, a golden far end, and a host behind each.
//!
//! A run has three phases. Traffic meets every kind of trouble. In the calm that follows nothing
//! is sent, and every lane must return to its full credit. Then traffic must flow without a loss.

mod cable;
mod forger;
mod host;
mod levels;
mod post;
mod sink;
mod talker;
#[cfg(test)]
mod tests;
mod weather;

use std::collections::BTreeMap;

use crosslane_sim::arbiter::Source;
use crosslane_sim::link::{Inputs, Link, Outputs};
use crosslane_sim::random::{Rng, Stream};
use crosslane_spec::levels::Levels;
use crosslane_spec::link::{LinkFault, LinkShape, REFRESH};
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::RESET_DELAY;
use rand::Rng as _;
use serde::Serialize;

use self::cable::Cable;
use self::forger::Forger;
use self::host::{FromPort, Host};
use self::post::Post;
use self::talker::Manner;
use self::weather::{Trouble, Weather};
use crate::Cause;
use crate::listed::Listed;

const NEAR: usize = 0;
/// The cycles of clean traffic that end a run.
const PROOF: u64 = 500;

/// What a run of the link met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LinkCoverage {
    /// Words that it sent in the measured cycles: those with bytes of a packet.
    pub packet_words: u64,
    /// Those with only a VCRC.
    pub crc_words: u64,
    /// Those of flow control.
    pub flow_words: u64,
    /// Cycles in which it held its core.
    pub held_cycles: u64,
    /// Times that it went down.
    pub outages: u64,
    /// Resets after the first.
    pub resets: u64,
    /// Good packets that trouble took, in both directions.
    pub lost: u64,
    /// What its counters counted, by cause.
    #[serde(flatten)]
    pub faults: BTreeMap<String, u64>,
}

/// A link's end, its host, and the cable and the packets that leave it.
struct End {
    link: Link,
    host: Host,
    cable: Cable,
    post: Post,
}

/// The golden link under traffic and trouble.
pub struct LinkBench {
    scenario: Scenario,
    rng: Rng,
    ends: [End; 2],
    weather: Weather,
    forger: Forger,
    now: u64,
    was_reset: bool,
    /// When the traffic ends, the calm, the clean traffic, and the run.
    phases: [u64; 4],
    /// Flow control has been forged, so a host may be overrun.
    is_misled: bool,
    coverage: LinkCoverage,
}

impl Listed for LinkBench {
    type Coverage = LinkCoverage;

    const TOP: Top = Top::Link;
    const SETTLING: u64 = RESET_DELAY;

    fn new(scenario: &Scenario, _: Source) -> Self {
        let (shape, delay) = (LinkShape::of(&scenario.switch), scenario.fabric.link_delay);
        let mut rng = Stream::Pattern.rng(scenario.run.seed);
        let ends = [(); 2].map(|()| End {
            link: Link::new(&scenario.switch),
            host: Host::new(scenario, &mut rng),
            cable: Cable::new(delay),
            post: Post::new(scenario.cosim.bad_packets > 0.0 || scenario.cosim.resets > 0),
        });
        let traffic = scenario.run.warmup + scenario.run.cycles;
        // A buffer of one-word packets is the slowest to drain.
        let drain = 8 * (shape.tx_depth + shape.rx_depth) as u64 + 4 * delay + 200;
        let calm = traffic + drain + 2 * REFRESH;
        let faults = LinkFault::ALL.iter().map(|fault| (name(*fault), 0)).collect();
        Self {
            scenario: scenario.clone(),
            ends,
            weather: Weather::default(),
            forger: Forger::new(&scenario.switch),
            now: 0,
            was_reset: false,
            phases: [traffic, calm, calm + PROOF, calm + PROOF + drain],
            is_misled: false,
            coverage: LinkCoverage { faults, ..LinkCoverage::default() },
            rng,
        }
    }

    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause> {
        let before = self.ends[NEAR].link.outputs().clone();
        levels::expect(&before, expected);
        let reset = self.is_reset_due();
        let manner = self.forecast(reset);
        let (mut pins, verdict) = self.exchange(manner);
        pins[NEAR].reset = reset;
        levels::drive(&pins[NEAR], inputs, &mut self.rng);
        self.ends.iter_mut().zip(&pins).for_each(|(end, pins)| end.link.clock(pins));
        if std::mem::replace(&mut self.was_reset, reset) {
            self.ends[NEAR].host = Host::new(&self.scenario, &mut self.rng);
        }
        self.cover(&before);
        self.now = now + 1;
        verdict.and_then(|()| self.audit()).map_err(|complaint| Cause::Scoreboard { complaint })
    }

    fn is_over(&self) -> bool {
        self.now >= self.phases[3]
    }

    fn progress(&self) -> u64 {
        self.now.min(self.phases[0])
    }

    fn tally(&self) -> (u64, LinkCoverage) {
        let [near, far] = self.ends.each_ref().map(|end| &end.post);
        let lost = near.lost + far.lost;
        (near.delivered + far.delivered, LinkCoverage { lost, ..self.coverage.clone() })
    }
}

impl LinkBench {
    fn is_reset_due(&mut self) -> bool {
        let period = self.phases[0] / (u64::from(self.scenario.cosim.resets) + 1) + 1;
        let is_due = self.now < self.phases[0] && self.now.is_multiple_of(period);
        self.coverage.resets += u64::from(is_due && self.now > 0);
        is_due
    }

    /// Moves the weather on, and says how the hosts are to send.
    fn forecast(&mut self, reset: bool) -> Manner {
        let [traffic, calm, proof, _] = self.phases;
        if reset {
            self.weather = Weather::retraining(self.now);
        } else if self.now >= self.weather.until && self.now < traffic {
            // Forgery comes late, so that credit is checked strictly until then.
            let may_forge = self.now > traffic / 2;
            self.weather = Weather::draw(&self.scenario, self.now, may_forge, &mut self.rng);
            self.weather.until = self.weather.until.min(traffic);
        } else if self.now >= self.weather.until {
            self.weather = Weather::default();
        }
        match self.now {
            now if now < traffic => Manner::of(&self.scenario),
            now if (calm..proof).contains(&now) => Manner::CLEAN,
            _ => Manner::SILENT,
        }
    }

    /// Gives each end its inputs.
    fn exchange(&mut self, manner: Manner) -> ([Inputs; 2], Result<(), String>) {
        let Self { ends, weather, rng, forger, .. } = self;
        let trouble = weather.trouble;
        let arrivals = ends.each_mut().map(|End { link, cable, .. }| {
            let word = link.outputs().phy_tx.clone();
            cable.carry(word, trouble != Some(Trouble::Outage), manner.bad, &cable::Harm::ALL, rng)
        });
        let [from_near, from_far] = arrivals;
        let to_near = match trouble {
            Some(Trouble::Noise) => forger.noise(rng),
            Some(Trouble::Forgery | Trouble::Flood) => {
                self.is_misled = true;
                forger.forge(trouble == Some(Trouble::Flood), &mut ends[1].post, rng)
            }
            _ => from_far,
        };

        let (mut pins, mut verdict) = (<[Inputs; 2]>::default(), Ok(()));
        for (side, phy_rx) in [to_near, from_near].into_iter().enumerate() {
            let [end, other] = ends.get_disjoint_mut([side, 1 - side]).expect("two ends");
            let Outputs { core_rx, core_rx_control, link_up, hold, .. } = end.link.outputs();
            let is_deaf = side == NEAR && trouble == Some(Trouble::DeafCore);
            let from_port = FromPort {
                word: core_rx.as_ref(),
                control: *core_rx_control,
                permits: *link_up && !*hold || is_deaf,
            };
            let posts = [&mut end.post, &mut other.post];
            let (to_port, taken) = end.host.cycle(from_port, manner, weather.stalled[side], posts);
            verdict = verdict.and(taken);
            if end.host.sink.take_overrun() && !self.is_misled {
                verdict = verdict.and(Err("a packet was delivered without credit".into()));
            }
            pins[side] = Inputs {
                reset: false,
                core_ready: to_port.ready,
                core_tx: to_port.word,
                core_tx_control: to_port.control,
                phy_up: match trouble {
                    Some(Trouble::Outage) => false,
                    Some(Trouble::Flicker) => side != NEAR || rng.random_bool(0.97),
                    _ => true,
                },
                phy_tx_ready: !is_deaf && !rng.random_bool(weather.pauses[side]),
                phy_rx,
            };
        }
        (pins, verdict)
    }

    /// The checks that end the calm, and the run.
    fn audit(&mut self) -> Result<(), String> {
        if self.now != self.phases[1] && !self.is_over() {
            return Ok(());
        }
        self.is_misled = false;
        for End { host, post, .. } in &mut self.ends {
            host.talker.check_full_credit()?;
            post.settle()?;
        }
        match self.tally() {
            (0, _) if self.is_over() => Err("no packet was delivered".into()),
            _ => Ok(()),
        }
    }

    fn cover(&mut self, before: &Outputs) {
        let (after, coverage) = (self.ends[NEAR].link.outputs(), &mut self.coverage);
        let is_measured = (self.scenario.run.warmup..self.phases[0]).contains(&self.now);
        if let Some(word) = before.phy_tx.as_ref().filter(|_| is_measured) {
            *match word.end {
                Some(end) if end.flow => &mut coverage.flow_words,
                Some(end) if end.units == 0 => &mut coverage.crc_words,
                _ => &mut coverage.packet_words,
            } += 1;
        }
        coverage.held_cycles += u64::from(before.hold);
        coverage.outages += u64::from(before.link_up && !after.link_up);
        for (at, &fault) in LinkFault::ALL.iter().enumerate() {
            if after.faults[at] > before.faults[at] {
                *coverage.faults.entry(name(fault)).or_default() += 1;
            }
        }
    }
}

fn name(fault: LinkFault) -> String {
    fault.to_string().to_lowercase()
}
