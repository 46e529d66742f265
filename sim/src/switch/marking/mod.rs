//! FECN marking. `docs/congestion.md` gives each scheme's rule.

mod backlog;
mod detector;
mod full_buffer;
mod red;
mod threshold;
mod triggered;

use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::Register;
use crosslane_spec::{Cycle, Marking, Port, SwitchConfig};

pub(super) use self::backlog::Recent;
use self::detector::{Detector, Scheme};
use self::full_buffer::FullBuffer;
use self::red::Red;
use self::threshold::Threshold;
use self::triggered::Triggered;
use super::ports::Output;

/// `threshold` is in the default switch, so its few steps are inlined in a packet's path. The
/// other schemes are one call away, in a [`Detector`].
#[repr(u8)]
pub(super) enum Marker<const W: usize> {
    None,
    Threshold(Threshold),
    Detector(Box<Detector<W>>),
}

impl<const W: usize> Marker<W> {
    pub fn new(config: &SwitchConfig, epoch: Cycle) -> Self {
        let scheme: Box<dyn Scheme<W>> = match config.congestion.marking {
            Marking::None => return Self::None,
            Marking::Threshold => return Self::Threshold(Threshold::new(config)),
            Marking::FullBuffer => Box::new(FullBuffer::new(config)),
            Marking::InputTriggered | Marking::InputOutputTriggered => {
                Box::new(Triggered::new(config, epoch))
            }
            Marking::Red => Box::new(Red { epoch }),
        };
        Self::Detector(Detector::new(config, epoch, scheme).into())
    }

    /// A round begins.
    pub fn wake(&mut self, now: Cycle, outputs: &[Output<W>]) {
        if let Self::Detector(detector) = self {
            detector.wake(now, outputs);
        }
    }

    /// Writes a register, if it is one of the scheme's.
    pub fn store(&mut self, config: &SwitchConfig, at: (Register, Option<Port>), value: u16) {
        match self {
            Self::None => {}
            Self::Threshold(threshold) => threshold.store(config, at, value),
            Self::Detector(detector) => detector.settings.set(at.0, value),
        }
    }

    /// Reads a register, if it is one of the scheme's.
    pub fn load(&self, at: (Register, Option<Port>)) -> Option<u16> {
        match self {
            Self::None => None,
            Self::Threshold(threshold) => threshold.load(at),
            Self::Detector(detector) => detector.settings.get(at.0),
        }
    }
}

/// Whether a packet's header allows a mark.
#[inline]
fn may_mark(lrh: &Lrh, packet_size: u16) -> bool {
    lrh.next.bth().is_some() & (lrh.blocks().0 >= packet_size)
}
