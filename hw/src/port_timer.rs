use crate::Sizes;
use crate::bundles::Outlook;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Counts down to when a port could start its next packet.
///
/// Both ports of a match load theirs at m+2, which is in time for the round after next.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortTimer {
    title: Title,
    /// Frees the port.
    pub clear: In<bool>,
    /// m: a packet is matched.
    pub matched: In<bool>,
    /// At m+2: what to count down from.
    pub span: In,
    /// When the port will be free.
    pub outlook: Outlook<kind::Out>,
    /// Cycles until the port is free, less the two from a commit to its earliest start.
    busy: Reg,
    load: Delay<bool>,
    horizon: Const,
}

impl PortTimer {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            matched: In::bit(),
            span: In::new(sizes.span_bits),
            outlook: Outlook::new(sizes),
            busy: Reg::new(sizes.span_bits),
            load: Delay::new(1, 2),
            horizon: Const::new(2 * sizes.timing.round),
        }
    }
}

impl Logic for PortTimer {
    #[hdl_gen]
    fn update(&mut self) {
        self.outlook.soon.next = self.busy.val() < self.horizon.val();
        self.outlook.delay.next = self.busy.val();

        self.load.early.next = self.matched.val();
        if self.clear.val() {
            self.busy.next = 0.into();
        } else if self.load.late.val() {
            self.busy.next = self.span.val();
        } else if self.busy.val().any() {
            self.busy.next = self.busy.val() - 1;
        }
    }
}
