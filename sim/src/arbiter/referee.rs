//! Stands between a model and arbiters that are not known to keep the rules.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use crosslane_spec::{Cycle, Sight};

use super::{Arbiter, Foul, Match, Offence, Pairs, Requests};

/// An arbiter that can fail, as simulated Verilog can.
pub trait Circuit: Send {
    /// Appends the pairs that it grants in one round, or says why it stopped.
    fn round(&mut self, requests: &Requests, matches: &mut Vec<Match>) -> Result<(), String>;
}

impl Circuit for Box<dyn Arbiter> {
    fn round(&mut self, requests: &Requests, matches: &mut Vec<Match>) -> Result<(), String> {
        catch_unwind(AssertUnwindSafe(|| self.choose(requests, matches))).map_err(panic_message)
    }
}

fn panic_message(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    format!("it panicked: {}", text.or(panic.downcast_ref().copied()).unwrap_or_default())
}

/// An arbiter under watch.
pub(super) struct Player {
    pub name: String,
    /// Or why it could not be reset.
    pub circuit: Result<Box<dyn Circuit>, String>,
}

/// The first foul of a run, and its cycle.
pub(super) type Card = Arc<OnceLock<(Cycle, Foul)>>;

/// Passes on an arbiter's matches until its first foul, and none after.
pub(super) struct Referee {
    pub player: Player,
    pub sight: Sight,
    pub twin: Option<Twin>,
    pub card: Card,
}

/// Verilog that is to act as the player does.
pub(super) struct Twin {
    player: Player,
    /// What both are shown. The Verilog has no port for lanes, so these are all on lane 0.
    requests: Requests,
    matches: Vec<Match>,
}

impl Player {
    fn play(&mut self, requests: &Requests, matches: &mut Vec<Match>) -> Result<(), Foul> {
        let circuit = self.circuit.as_mut().map_err(|reason| reason.clone());
        let offence = match circuit.and_then(|circuit| circuit.round(requests, matches)) {
            Ok(()) => Offence::among(matches, requests),
            Err(reason) => Some(Offence::ArbiterStopped { reason }),
        };
        offence.map_or(Ok(()), |offence| Err(self.foul(offence, requests)))
    }

    fn foul(&self, offence: Offence, requests: &Requests) -> Foul {
        Foul { arbiter: self.name.clone(), offence, requests: requests.pairs().collect() }
    }
}

impl Twin {
    pub fn new(player: Player, ports: usize) -> Self {
        Self { player, requests: Requests::new(ports), matches: Vec::new() }
    }

    fn play_beside(
        &mut self,
        model: &mut Player,
        requests: &Requests,
        matches: &mut Vec<Match>,
    ) -> Result<(), Foul> {
        self.requests.now = requests.now;
        self.requests.clear();
        requests.pairs().for_each(|pair| self.requests.insert(pair.input, pair.output));
        self.matches.clear();
        model.play(&self.requests, matches)?;
        self.player.play(&self.requests, &mut self.matches)?;
        if matches.len() == self.matches.len()
            && matches.iter().all(|pair| self.matches.contains(pair))
        {
            return Ok(());
        }
        let [expected, matched] =
            [matches, &mut self.matches].map(|pairs| Pairs::from_iter(pairs.drain(..)));
        let offence = Offence::DifferentMatch { model: model.name.clone(), expected, matched };
        Err(self.player.foul(offence, requests))
    }
}

impl Arbiter for Referee {
    fn sight(&self) -> Sight {
        self.sight
    }

    fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
        if self.card.get().is_some() {
            return;
        }
        let played = match &mut self.twin {
            Some(twin) => twin.play_beside(&mut self.player, requests, matches),
            None => self.player.play(requests, matches),
        };
        if let Err(foul) = played {
            matches.clear();
            self.card.get_or_init(|| (requests.now, foul));
        }
    }
}
