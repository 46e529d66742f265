use crosslane_spec::timing::SPACING;

use crate::Sizes;
use crate::bundles::Outlook;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Counts down to when a port could start its next packet.
///
/// Both ports of a match load theirs at m+2, which is in time for the round after next.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortTimer {
    title: Title,
    /// Frees the port.
    pub clear: In<bool>,
    /// Books a packet.
    pub load: In<bool>,
    /// How long the packet waits before it starts.
    pub delay: In,
    /// The number of its last word.
    pub last_word: In,
    /// When the port will be free.
    pub outlook: Outlook<kind::Out>,
    /// Cycles until the port is free, less the two from a commit to its earliest start.
    busy: Reg,
    /// The number of the packet's last cycle: a short one holds the port for the spacing.
    last_cycle: Local,
    shortest: Const,
    horizon: Const,
}

impl PortTimer {
    pub fn new(sizes: &Sizes) -> Self {
        let words = sizes.config.words(sizes.config.largest_packet()).max(SPACING as usize);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            load: In::bit(),
            delay: In::new(sizes.wait_bits),
            last_word: In::new(sizes.word_bits),
            outlook: Outlook::new(sizes),
            busy: Reg::new(value_bits(words + sizes.timing.round as usize)),
            last_cycle: Local::new(value_bits(words - 1)),
            shortest: Const::new(SPACING - 1),
            horizon: Const::new(2 * sizes.timing.round),
        }
    }
}

impl Logic for PortTimer {
    #[hdl_gen]
    fn update(&mut self) {
        self.outlook.soon.next = self.busy.val() < self.horizon.val();
        self.outlook.delay.next = self.busy.val();

        // The spacing is a power of two, so setting its low bits rounds a short packet up.
        self.last_cycle.next = self.last_word.val()
            | (self.shortest.val() * !(self.last_word.val() & !self.shortest.val()).any());
        if self.clear.val() {
            self.busy.next = 0.into();
        } else if self.load.val() {
            self.busy.next = self.last_cycle.val() + self.delay.val() - 3;
        } else if self.busy.val().any() {
            self.busy.next = self.busy.val() - 1;
        }
    }
}
