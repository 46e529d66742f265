//! All that surrounds the switch in a co-simulation: senders, receivers, links, a manager and reset.

mod initiator;
mod manager;
mod outages;
mod packets;
mod receiver;
mod routes;
mod sender;

use crosslane_sim::random::{Rng, Stream};
use crosslane_spec::Port;
use crosslane_spec::axi::{ALL_STROBES, Master, Request};
use crosslane_spec::pins::{Inputs, Links, Outputs};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::{RESET_DELAY, Timing};
use rand::Rng as _;

use self::manager::Manager;
use self::outages::Outages;
use self::packets::Packets;
pub(crate) use self::packets::one_of;
use self::receiver::Receiver;
use self::sender::Sender;
use crate::scoreboard::{Reading, Scoreboard, Verdict};
use crate::{Cause, Coverage};

const UNANSWERED: &str = "a management access goes unanswered";

enum Stage {
    /// Reset is high through this cycle, and then `ready` is awaited.
    Reset {
        through: u64,
    },
    Traffic,
    /// Nothing new is sent. Something has to move within `patience` of `last_activity`.
    Drain {
        filled: bool,
    },
    /// The outputs are held, and good packets take every block that credit allows.
    Fill,
    /// The counters are read.
    Audit {
        answered: usize,
    },
    Over,
}

pub struct Stimulus {
    scenario: Scenario,
    rng: Rng,
    stage: Stage,
    packets: Packets,
    senders: Vec<Sender>,
    receivers: Vec<Receiver>,
    manager: Manager,
    outages: Outages,
    readings: Vec<Reading>,
    scoreboard: Scoreboard,
    traffic_cycles: u64,
    /// The count of traffic cycles at which the next reset comes.
    next_reset: u64,
    last_activity: u64,
    /// Longer than any packet may wait once receivers are prompt.
    patience: u64,
    /// Longer than a VL15 packet takes to show, once nothing else is in the switch.
    calm: u64,
    sweep: u32,
}

impl Stimulus {
    pub fn new(scenario: &Scenario) -> Self {
        let timing = Timing::of(&scenario.switch);
        let mut stimulus = Self {
            scenario: scenario.clone(),
            rng: Stream::Host(0).rng(scenario.run.seed),
            stage: Stage::Traffic,
            packets: Packets::new(scenario),
            senders: Vec::new(),
            receivers: Vec::new(),
            manager: Manager::new(scenario),
            outages: Outages::new(scenario),
            readings: Reading::all(&scenario.switch),
            scoreboard: Scoreboard::new(&scenario.switch),
            traffic_cycles: 0,
            next_reset: 0,
            last_activity: 0,
            patience: timing.wait_bound(true),
            calm: timing.dwell + 2 * timing.departure + 4 * timing.round,
            sweep: timing.sweep as u32,
        };
        stimulus.reset(0);
        stimulus
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    pub fn traffic_cycles(&self) -> u64 {
        self.traffic_cycles
    }

    pub fn delivered(&self) -> u64 {
        self.scoreboard.delivered
    }

    pub fn coverage(&self) -> Coverage {
        self.scoreboard.coverage.clone()
    }

    /// Sees a cycle's outputs, and sets its inputs.
    pub fn cycle(&mut self, now: u64, outputs: &Outputs, inputs: &mut Inputs) -> Result<(), Cause> {
        inputs.rx.clear();
        (inputs.reset, inputs.down, inputs.hold) = (false, 0, 0);
        inputs.management = Master::default();
        self.exchange(now, outputs, inputs).map_err(|complaint| Cause::Scoreboard { complaint })?;
        if matches!(self.stage, Stage::Fill) && self.delivered() == 0 {
            return Err(Cause::NothingDelivered);
        }
        Ok(())
    }

    fn exchange(&mut self, now: u64, outputs: &Outputs, inputs: &mut Inputs) -> Verdict {
        if let Stage::Reset { through } = self.stage {
            inputs.reset = now <= through;
            if now < through + RESET_DELAY || !outputs.ready {
                self.make_noise(inputs);
            }
            if inputs.reset {
                return Ok(());
            }
            if now < through + RESET_DELAY {
                self.return_credit(now, inputs);
                return Ok(());
            }
            if outputs.ready {
                self.stage = Stage::Traffic;
            } else if self.scenario.cosim.resets > 0 && self.rng.random_ratio(1, 4 * self.sweep) {
                // Now and then a reset comes in the middle of the one before.
                self.reset(now + 1);
                return Ok(());
            }
        }

        let receivers = &mut self.receivers;
        self.scoreboard.observe(&outputs.tx, |port, lrh| receivers[port.index()].take(lrh))?;
        self.return_credit(now, inputs);
        if matches!(self.stage, Stage::Reset { .. }) {
            return Ok(());
        }
        let (slave, master) = (outputs.management, &mut inputs.management);
        let answer = self.manager.cycle(now, slave, master, &mut self.scoreboard, &mut self.rng)?;
        match self.stage {
            Stage::Traffic => self.run_traffic(now, inputs),
            Stage::Drain { filled } => self.drain(now, filled, outputs, inputs)?,
            Stage::Fill => self.fill(now, inputs),
            Stage::Audit { answered } => self.audit(now, answered, answer)?,
            Stage::Reset { .. } | Stage::Over => {}
        }
        Ok(())
    }

    /// Starts a reset in cycle `from`, and with it everything around the switch.
    fn reset(&mut self, from: u64) {
        let scenario = &self.scenario;
        let ports = || (0..scenario.switch.crossbar_ports()).map(Port::at);
        self.stage = Stage::Reset { through: from + self.rng.random_range(0..3) };
        self.senders = ports().map(|port| Sender::new(port, &self.packets)).collect();
        self.receivers = ports().map(|port| Receiver::new(port, scenario)).collect();
        self.manager = Manager::new(scenario);
        self.scoreboard.reset();

        let left = u64::from(scenario.cosim.resets) - self.scoreboard.coverage.resets;
        let share = (self.length() - self.traffic_cycles) / (left + 1);
        self.next_reset = match left {
            0 => u64::MAX,
            _ => self.traffic_cycles + 1 + share / 2 + self.rng.random_range(0..=share / 2),
        };
    }

    fn length(&self) -> u64 {
        self.scenario.run.warmup + self.scenario.run.cycles
    }

    /// Words and writes that a switch in reset has to ignore.
    fn make_noise(&mut self, inputs: &mut Inputs) {
        (inputs.rx.valid, inputs.rx.last) = (self.any_ports(), self.any_ports());
        self.raise_idle_flags(&mut inputs.rx);
        let Request { address, write } = self.manager.any_access(&mut self.rng);
        let (aw, w) = (Some(address), write.map(|value| (value, ALL_STROBES)));
        inputs.management = Master { aw, w, ar: aw, ..Master::default() };
    }

    /// Raises `last` and `bad` at random where they do not count.
    fn raise_idle_flags(&mut self, rx: &mut Links) {
        rx.bad |= self.any_ports() & !rx.last;
        rx.last |= self.any_ports() & !rx.valid;
    }

    fn any_ports(&mut self) -> u64 {
        self.rng.random::<u64>() >> (64 - self.scenario.switch.crossbar_ports())
    }

    fn return_credit(&mut self, now: u64, inputs: &mut Inputs) {
        let prompt = matches!(self.stage, Stage::Drain { .. });
        for receiver in &mut self.receivers {
            receiver.cycle(now, prompt, &mut inputs.rx, &mut self.scoreboard, &mut self.rng);
        }
    }

    fn run_traffic(&mut self, now: u64, inputs: &mut Inputs) {
        self.manager.improvise(&mut self.rng);
        self.outages.drive(now, inputs, &mut self.rng);
        self.scoreboard.note_down(inputs.down);
        for sender in &mut self.senders {
            sender.consider(
                now,
                &self.packets,
                &self.manager.routes,
                &mut self.scoreboard,
                &mut self.rng,
            );
            sender.drive(&mut inputs.rx);
        }
        self.raise_idle_flags(&mut inputs.rx);
        self.traffic_cycles += 1;
        if self.traffic_cycles == self.length() {
            self.last_activity = now;
            self.manager.mend();
            self.stage = Stage::Drain { filled: false };
        } else if self.traffic_cycles == self.next_reset {
            self.scoreboard.coverage.resets += 1;
            self.reset(now + 1);
        }
    }

    fn fill(&mut self, now: u64, inputs: &mut Inputs) {
        inputs.hold = u64::MAX >> (64 - self.senders.len());
        let mut is_full = true;
        for sender in &mut self.senders {
            is_full &= sender.fill_up(
                now,
                &self.packets,
                &self.manager.routes,
                &mut self.scoreboard,
                &mut self.rng,
            );
            sender.drive(&mut inputs.rx);
        }
        if is_full {
            (self.last_activity, self.stage) = (now, Stage::Drain { filled: true });
        }
    }

    fn drain(&mut self, now: u64, filled: bool, outputs: &Outputs, inputs: &mut Inputs) -> Verdict {
        self.senders.iter_mut().for_each(|sender| sender.drive(&mut inputs.rx));
        let credit_moves = outputs.tx.messages().any(|message| message.as_credit().is_some());
        if inputs.rx.valid | outputs.tx.valid != 0 || credit_moves || outputs.management.awready {
            self.last_activity = now;
        } else if now > self.last_activity + self.calm
            && self.manager.is_idle()
            && self.scoreboard.audit_drain().is_ok()
        {
            if !filled {
                self.stage = Stage::Fill;
                return self.scoreboard.write_off();
            }
            let reads = self.readings.iter().map(|reading| reading.address);
            reads.for_each(|address| self.manager.plan(Request { address, write: None }));
            (self.last_activity, self.stage) = (now, Stage::Audit { answered: 0 });
        } else if now > self.last_activity + self.patience {
            self.scoreboard.audit_drain()?;
            return Err(UNANSWERED.into());
        }
        Ok(())
    }

    fn audit(&mut self, now: u64, answered: usize, answer: Option<u32>) -> Verdict {
        let Some(count) = answer else {
            return if now > self.last_activity + self.patience {
                Err(UNANSWERED.into())
            } else {
                Ok(())
            };
        };
        self.scoreboard.audit_count(&self.readings[answered], count)?;
        (self.last_activity, self.stage) = (now, Stage::Audit { answered: answered + 1 });
        if answered + 1 == self.readings.len() {
            self.stage = Stage::Over;
            self.scoreboard.audit_losses()?;
        }
        Ok(())
    }
}
