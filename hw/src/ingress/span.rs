use crosslane_spec::timing::SPACING;

use crate::Sizes;
use crate::hdl::prelude::*;

/// Works out how long a matched packet keeps its ports busy, for their timers.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Span {
    title: Title,
    /// At m: how long the packet waits before it starts.
    pub delay: In,
    /// At m+1: the number of its last word.
    pub last_word: In,
    /// At m+2: what the timers must show a cycle later.
    pub cycles: OutReg,
    /// The delay, less the three cycles by which a timer runs ahead of the packet's last word.
    offset: Reg,
    /// The number of the packet's last cycle: a short one holds its ports for the spacing.
    last_cycle: Local,
    shortest: Const,
}

impl Span {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            delay: In::new(sizes.wait_bits),
            last_word: In::new(sizes.word_bits),
            cycles: OutReg::new(sizes.span_bits),
            offset: Reg::new(sizes.span_bits),
            last_cycle: Local::new(sizes.span_bits),
            shortest: Const::new(SPACING - 1),
        }
    }
}

impl Logic for Span {
    #[hdl_gen]
    fn update(&mut self) {
        self.offset.next = self.delay.val() - 3;
        // The spacing is a power of two, so setting the low bits rounds a short packet up.
        self.last_cycle.next = self.last_word.val()
            | (self.shortest.val() * !(self.last_word.val() & !self.shortest.val()).any());
        self.cycles.next = self.last_cycle.val() + self.offset.val();
    }
}
