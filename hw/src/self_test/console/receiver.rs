use super::bit_timer::BitTimer;
use crate::hdl::prelude::*;

/// Receives 8N1 characters. Each comes out in the middle of its stop bit.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct UartReceiver {
    title: Title,
    /// Reset.
    pub reset: In<bool>,
    /// The serial line, already synchronised.
    pub line: In<bool>,
    /// A character has arrived.
    pub valid: OutReg<bool>,
    /// The character, from a bit before `valid` until the next starts.
    pub character: OutReg,
    busy: Reg<bool>,
    /// 0 is the start bit, and 9 the stop bit.
    position: Reg,
    timer: BitTimer,
}

impl UartReceiver {
    pub fn new(bit_cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            line: In::bit(),
            valid: OutReg::bit(),
            character: OutReg::new(8),
            busy: Reg::bit(),
            position: Reg::new(4),
            timer: BitTimer::new(bit_cycles),
        }
    }
}

impl Logic for UartReceiver {
    #[hdl_gen]
    fn update(&mut self) {
        self.timer.hold.next = !self.busy.val();
        self.valid.next = false;
        if self.reset.val() {
            self.busy.next = false;
        } else if !self.busy.val() {
            self.busy.next = !self.line.val();
            self.position.next = 0.into();
        } else if self.timer.tick.val() {
            self.position.next = self.position.val() + 1;
            if self.position.val() == 9 {
                self.busy.next = false;
                self.valid.next = self.line.val();
            } else {
                // A start bit that does not last is noise.
                self.busy.next = self.position.val().any() || !self.line.val();
                self.character.next =
                    (self.line.val().to_bits() << 7) | (self.character.val() >> 1);
            }
        }
    }
}
