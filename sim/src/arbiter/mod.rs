//! Arbiters match inputs to outputs. The golden switch and the slot model run the same ones.

mod cuckoo;
mod drrm;
mod foul;
mod heaviest;
mod input_first;
mod islip;
mod iterative;
mod max_size;
mod max_weight;
mod pim;
mod referee;
mod registry;
mod requests;
mod round_robin;
mod rrm;
mod serena;
mod source;
mod sw_qps;
mod vectored;
mod wave;
mod wavefront;
mod weights;
mod xorshift;

use crosslane_spec::{ArbiterChoice, ArbiterKind, Sight, SwitchConfig};

pub use self::foul::{Foul, Offence, Pairs};
pub use self::referee::Circuit;
pub use self::registry::{Registry, Setup};
pub use self::requests::Requests;
pub use self::source::{Simulator, Source};

use self::cuckoo::Cuckoo;
use self::drrm::Drrm;
use self::heaviest::Heaviest;
use self::input_first::InputFirst;
use self::islip::Islip;
use self::iterative::Iterative;
use self::max_size::MaxSize;
use self::max_weight::MaxWeight;
use self::pim::Pim;
use self::rrm::Rrm;
use self::serena::Serena;
use self::sw_qps::SwQps;
use self::vectored::boxed;
use self::wavefront::Wavefront;
use crate::port_set::PortSet;

/// An input and the output that it may send to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The input's index.
    pub input: usize,
    /// The output's index.
    pub output: usize,
}

/// A way of matching inputs to outputs. With `W` left out, it serves up to 64 ports.
pub trait Arbiter<const W: usize = 1>: Send {
    /// What [`Requests`] must tell it.
    fn sight(&self) -> Sight {
        Sight::Requests
    }

    /// Appends requested pairs to `matches`, with no input or output twice.
    ///
    /// It is called once in each round that has a request, and never for an idle one.
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>);
}

/// The built-in arbiter of a switch, as it is after reset.
///
/// # Panics
/// If the switch has a user's own.
pub fn built_in<const W: usize>(config: &SwitchConfig) -> Box<dyn Arbiter<W>> {
    let (ports, lanes) = (config.crossbar_ports(), config.lanes);
    assert!(ports <= PortSet::<W>::CAPACITY, "{ports} ports need wider sets");
    let ArbiterChoice::BuiltIn { kind, iterations } = config.arbiter else {
        panic!("{} is not built in", config.arbiter)
    };
    match kind {
        // The last two are ways of queueing. They leave each input one request, and round robin
        // settles what conflicts remain.
        ArbiterKind::Islip | ArbiterKind::Fifo | ArbiterKind::OutputQueued => {
            Iterative::boxed(Islip::new(lanes), iterations)
        }
        ArbiterKind::Pim => Iterative::boxed(Pim::new(), iterations),
        ArbiterKind::Rrm => Iterative::boxed(Rrm::new(lanes), iterations),
        ArbiterKind::Drrm => Iterative::boxed(Drrm::new(lanes), iterations),
        ArbiterKind::InputFirst => Iterative::boxed(InputFirst::new(ports), iterations),
        ArbiterKind::Ilqf | ArbiterKind::Iocf => {
            Iterative::boxed(Heaviest(kind.sight()), iterations)
        }
        ArbiterKind::Wavefront => boxed(Wavefront::default()),
        ArbiterKind::Cuckoo => boxed(Cuckoo::new()),
        ArbiterKind::SwQps => boxed(SwQps::new(ports)),
        ArbiterKind::MaxSize => boxed(MaxSize::new()),
        ArbiterKind::MaxWeight => boxed(MaxWeight::new(ports)),
        ArbiterKind::Serena => boxed(Serena::new(ports)),
    }
}

#[cfg(test)]
mod tests;
