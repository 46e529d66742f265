use crosslane_spec::pins::Control;

use crate::Sizes;
use crate::bundles::Flit;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// One direction of a link between two switches: a register for each cycle of its delay.
///
/// It needs no reset, as the fabric is not ready before it has been flushed.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Cable {
    title: Title,
    /// What one switch sends.
    pub tx: Flit<kind::In>,
    pub tx_control: In,
    /// What the other receives.
    pub rx: Flit<kind::Out>,
    pub rx_control: Out,
    valid: Delay<bool>,
    last: Delay<bool>,
    bad: Delay<bool>,
    data: Delay<Word>,
    control: Delay,
}

impl Cable {
    pub fn new(sizes: &Sizes, delay: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            tx: Flit::new(sizes),
            tx_control: In::new(Control::BITS),
            rx: Flit::new(sizes),
            rx_control: Out::new(Control::BITS),
            valid: Delay::new(1, delay),
            last: Delay::new(1, delay),
            bad: Delay::new(1, delay),
            data: Delay::new(sizes.config.width, delay),
            control: Delay::new(Control::BITS, delay),
        }
    }
}

impl Logic for Cable {
    #[hdl_gen]
    fn update(&mut self) {
        self.valid.early.next = self.tx.valid.val();
        self.last.early.next = self.tx.last.val();
        self.bad.early.next = self.tx.bad.val();
        self.data.early.next = self.tx.data.val();
        self.control.early.next = self.tx_control.val();

        self.rx.valid.next = self.valid.late.val();
        self.rx.last.next = self.last.late.val();
        self.rx.bad.next = self.bad.late.val();
        self.rx.data.next = self.data.late.val();
        self.rx_control.next = self.control.late.val();
    }
}
