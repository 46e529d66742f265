use crate::Sizes;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Cycles from the pins to the scheduler, for a header and for credit alike.
pub const LEAD: usize = 4;

/// The cycles of a round: one to sample, two for each iteration, and one to commit.
///
/// The first sample sees what was on the pins when `ready` rose.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Rounds {
    title: Title,
    /// The switch has finished its reset.
    pub ready: In<bool>,
    /// A bit for each cycle of a round. Until the first round, it stays at commit.
    pub phase: OutReg,
    /// The first cycle: outputs pick their lanes.
    pub sample: Out<bool>,
    /// The last cycle: the matches are final.
    pub commit: Out<bool>,
    /// High from the first sample on.
    pub running: OutReg<bool>,
    released: Delay<bool>,
    last: Const,
}

impl Rounds {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            ready: In::bit(),
            phase: OutReg::new(sizes.timing.round as usize),
            sample: Out::bit(),
            commit: Out::bit(),
            running: OutReg::bit(),
            released: Delay::new(1, LEAD - 1),
            last: Const::new(sizes.timing.round - 1),
        }
    }
}

impl Logic for Rounds {
    #[hdl_gen]
    fn update(&mut self) {
        self.sample.next = self.phase.val().get_bit(0);
        self.commit.next = self.phase.val().get_bit(self.last.val());
        self.released.early.next = self.ready.val();
        self.running.next = self.released.late.val();
        if self.released.late.val() {
            self.phase.next = (self.phase.val() << 1) | self.commit.val().to_bits();
        } else {
            self.phase.next = 1.to_bits() << self.last.val();
        }
    }
}
