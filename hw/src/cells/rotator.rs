use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Rotates a ring of bits by any distance below its size. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Rotator {
    title: Title,
    /// The bits.
    pub ring: In,
    /// How far to move them.
    pub distance: In,
    /// The bits, moved.
    pub rotated: Out,
    stages: Vec<Local>,
    /// For each bit of the distance, how far up it moves the ring.
    steps: Vec<Const>,
    size: Const,
}

impl Rotator {
    /// Towards the higher bits.
    pub fn up(size: usize) -> Self {
        Self::new(size, |step| step)
    }

    /// Towards the lower bits.
    pub fn down(size: usize) -> Self {
        Self::new(size, |step| size - step)
    }

    fn new(size: usize, upwards: impl Fn(usize) -> usize) -> Self {
        let bits = index_bits(size);
        Self {
            title: Title::of::<Self>(),
            ring: In::new(size),
            distance: In::new(bits),
            rotated: Out::new(size),
            stages: many(bits + 1, || Local::new(size)),
            steps: (0..bits).map(|bit| Const::new(upwards(1 << bit))).collect(),
            size: Const::new(size),
        }
    }
}

impl Logic for Rotator {
    #[hdl_gen]
    fn update(&mut self) {
        self.stages[0].next = self.ring.val();
        for b in 0..self.steps.len() {
            self.stages[b + 1].next = self.stages[b].val();
            if self.distance.val().get_bit(b) {
                self.stages[b + 1].next = (self.stages[b].val() << self.steps[b].val())
                    | (self.stages[b].val() >> (self.size.val() - self.steps[b].val()));
            }
            self.rotated.next = self.stages[b + 1].val();
        }
    }
}
