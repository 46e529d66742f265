//! Rounds, pauses and resets at the pins. Every pin carries junk whenever it does not count.

use std::collections::VecDeque;

use bitvec::field::BitField;
use crosslane_sim::arbiter::{Arbiter, Match, Source};
use crosslane_sim::random::{Rng, Stream};
use crosslane_spec::levels::Levels;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Cycle, SwitchConfig};
use rand::Rng as _;
use serde::Serialize;

use super::demand::Demand;
use crate::Cause;

/// The share of rounds that have no request.
const IDLE_ROUNDS: f64 = 0.05;
/// The share of rounds that a pause comes before.
const PAUSES: f64 = 0.2;
const LONGEST_PAUSE: usize = 5;

/// What a run of the arbiter alone met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RoundCoverage {
    /// Rounds with a request.
    pub rounds: u64,
    /// Rounds with none.
    pub idle_rounds: u64,
    /// Cycles between rounds.
    pub idle_cycles: u64,
    /// Resets after the first.
    pub resets: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Beat {
    Reset,
    Pause,
    Start,
    /// The cycle after start, when the weights count.
    Weigh,
    Wait,
    Done,
}

/// An arbiter's model under random rounds.
pub struct Alone {
    config: SwitchConfig,
    source: Source,
    model: Box<dyn Arbiter>,
    rng: Rng,
    demand: Demand,
    /// The cycles that are planned.
    beats: VecDeque<Beat>,
    /// This round's requests and matches: for each input, a bit for each output.
    request: Vec<u64>,
    grant: Vec<u64>,
    now: u64,
    cycles: u64,
    resets: u64,
    /// Pairs matched.
    pub pairs: u64,
    pub coverage: RoundCoverage,
}

impl Alone {
    pub(super) fn under_random_rounds(scenario: &Scenario, source: Source) -> Self {
        let config = scenario.switch.clone();
        Self {
            model: source.arbiter(),
            source,
            rng: Stream::Pattern.rng(scenario.run.seed),
            demand: Demand::new(&config),
            beats: [Beat::Reset, Beat::Pause].into(),
            request: vec![0; config.crossbar_ports()],
            grant: vec![0; config.crossbar_ports()],
            now: 0,
            cycles: scenario.run.warmup + scenario.run.cycles,
            resets: scenario.cosim.resets.into(),
            pairs: 0,
            coverage: RoundCoverage::default(),
            config,
        }
    }

    pub(super) fn cycles_done(&self) -> u64 {
        self.now.min(self.cycles)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.now >= self.cycles && self.beats.is_empty()
    }

    /// Sets the inputs of the cycle `now`, and the outputs that it must have.
    pub(super) fn step(
        &mut self,
        now: u64,
        inputs: &mut Levels,
        expected: &mut Levels,
    ) -> Result<(), Cause> {
        if self.beats.is_empty() {
            self.plan();
        }
        let beat = self.beats.pop_front().expect("a plan has cycles");
        match beat {
            Beat::Reset => self.model = self.source.arbiter(),
            Beat::Start => self.play_round(Cycle(now)),
            Beat::Pause => self.coverage.idle_cycles += 1,
            Beat::Done => {
                expected.set("done", true);
                for (input, &row) in self.grant.iter().enumerate() {
                    expected.set(("grant", input), row);
                    self.pairs += u64::from(row != 0);
                }
            }
            Beat::Weigh | Beat::Wait => {}
        }
        self.drive(beat, inputs);
        self.now = now + 1;
        Cause::check_arbiter(&self.source)?;
        if self.has_ended() && self.pairs == 0 {
            return Err(Cause::NothingMatched);
        }
        Ok(())
    }

    /// Plans one round. A reset that is due cuts it short.
    fn plan(&mut self) {
        let waits = Timing::of(&self.config).round as usize - 3;
        let pauses =
            self.rng.random_range(1..=LONGEST_PAUSE) * usize::from(self.rng.random_bool(PAUSES));
        self.beats.extend(
            [vec![Beat::Pause; pauses], vec![Beat::Start, Beat::Weigh], vec![Beat::Wait; waits]]
                .concat(),
        );
        let is_due = self.now / (self.cycles / (self.resets + 1) + 1) > self.coverage.resets;
        if is_due {
            self.coverage.resets += 1;
            self.beats.truncate(self.rng.random_range(0..self.beats.len()));
            self.beats.extend([Beat::Reset, Beat::Pause]);
        } else {
            self.beats.push_back(Beat::Done);
        }
    }

    fn play_round(&mut self, now: Cycle) {
        let Self { request, grant, .. } = self;
        self.demand.advance(&mut self.rng);
        let requests = &mut self.demand.requests;
        requests.now = now;
        request.fill(0);
        grant.fill(0);
        if requests.outputs().is_empty() || self.rng.random_bool(IDLE_ROUNDS) {
            self.coverage.idle_rounds += 1;
            return;
        }
        self.coverage.rounds += 1;
        requests.pairs().for_each(|Match { input, output }| request[input] |= 1 << output);
        let mut matches = Vec::new();
        self.model.choose(requests, &mut matches);
        matches.iter().for_each(|&Match { input, output }| grant[input] |= 1 << output);
    }

    fn drive(&mut self, beat: Beat, inputs: &mut Levels) {
        let Self { config, rng, demand: Demand { requests, .. }, .. } = self;
        inputs.set("reset", beat == Beat::Reset);
        inputs.set("start", beat == Beat::Start);
        for port in 0..config.crossbar_ports() {
            let (request, lane) = match beat {
                Beat::Weigh | Beat::Wait | Beat::Done => {
                    (self.request[port], requests.lanes[port].0)
                }
                _ => (rng.random(), rng.random_range(0..config.lanes as u8)),
            };
            inputs.set(("request", port), request);
            inputs.set(("lane", port), lane);
        }
        let bits = config.weight_bits();
        if bits == 0 {
            return;
        }
        for (at, weight) in inputs.bits_mut("weight").chunks_mut(bits).enumerate() {
            let (input, output) = (at / config.crossbar_ports(), at % config.crossbar_ports());
            let counts = beat == Beat::Weigh && self.request[input] >> output & 1 == 1;
            weight.store_le(if counts { requests.weight(input, output) } else { rng.random() });
        }
    }
}
