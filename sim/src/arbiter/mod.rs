//! Arbiters match inputs to outputs. The golden switch and the slot model run the same ones.

mod islip;
mod iterative;
mod pim;
mod round_robin;
mod rrm;

use crosslane_spec::{ArbiterChoice, ArbiterKind, Lane};

use self::islip::Islip;
use self::iterative::Iterative;
use self::pim::Pim;
use self::rrm::Rrm;
use crate::port_set::PortSet;

/// Which inputs want which outputs in one round.
#[derive(Clone, Debug)]
pub struct Requests<const W: usize> {
    /// The outputs that have any request.
    pub outputs: PortSet<W>,
    /// By output: the inputs that request it. Meaningful, and never empty, for those in `outputs`.
    pub inputs: Vec<PortSet<W>>,
    /// By output: the lane that its requests are for. The slot model has only lane 0.
    pub lanes: Vec<Lane>,
}

impl<const W: usize> Requests<W> {
    /// No requests among `ports` ports.
    pub fn new(ports: usize) -> Self {
        let (inputs, lanes) = (vec![PortSet::EMPTY; ports], vec![Lane(0); ports]);
        Self { outputs: PortSet::EMPTY, inputs, lanes }
    }
}

/// An input and the output that it may send to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The input's index.
    pub input: usize,
    /// The output's index.
    pub output: usize,
}

/// A way of matching inputs to outputs.
pub trait Arbiter<const W: usize>: Send {
    /// Appends requested pairs to `matches`, with no input or output twice.
    ///
    /// State changes only when there are requests, so that idle rounds can be skipped.
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>);
}

/// The arbiter that `choice` names. Only a random one uses `seed`.
pub fn build<const W: usize>(
    choice: ArbiterChoice,
    ports: usize,
    lanes: usize,
    seed: u64,
) -> Box<dyn Arbiter<W>> {
    assert!(ports <= PortSet::<W>::CAPACITY, "{ports} ports need wider sets");
    let ArbiterChoice { kind, iterations } = choice;
    match kind {
        // These two are ways of queueing. They leave each input one request, and round robin
        // settles what conflicts remain.
        ArbiterKind::Fifo | ArbiterKind::OutputQueued => Iterative::boxed(Islip::new(lanes), 1),
        ArbiterKind::Islip => Iterative::boxed(Islip::new(lanes), iterations),
        ArbiterKind::Pim => Iterative::boxed(Pim::new(seed), iterations),
        ArbiterKind::Rrm => Iterative::boxed(Rrm::new(lanes), iterations),
    }
}

#[cfg(test)]
mod tests;
