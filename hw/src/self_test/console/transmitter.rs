use super::bit_timer::BitTimer;
use crate::hdl::prelude::*;

/// Sends 8N1 characters. Each begins with the stop bit of the one before, which may be an echo.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct UartTransmitter {
    title: Title,
    /// Reset.
    pub reset: In<bool>,
    /// There is a character to send.
    pub valid: In<bool>,
    /// The character, from two bits after `valid` or `done` until `done`.
    pub character: In,
    /// Its last bit is on the line.
    pub done: OutReg<bool>,
    /// The serial line.
    pub line: OutReg<bool>,
    frame: Local,
    position: Reg,
    timer: BitTimer,
}

impl UartTransmitter {
    pub fn new(bit_cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            valid: In::bit(),
            character: In::new(8),
            done: OutReg::bit(),
            line: OutReg::bit(),
            frame: Local::new(10),
            position: Reg::new(4),
            timer: BitTimer::new(bit_cycles),
        }
    }
}

impl Logic for UartTransmitter {
    #[hdl_gen]
    fn update(&mut self) {
        self.timer.hold.next = self.reset.val();
        self.frame.next = (self.character.val() << 2) | 1;
        self.done.next = self.timer.tick.val() && self.position.val() == 9;
        if self.reset.val() {
            self.line.next = true;
        } else if self.timer.tick.val() {
            self.line.next = self.frame.val().get_bit(self.position.val());
        }
        if !self.valid.val() || self.done.val() {
            self.position.next = 0.into();
        } else if self.timer.tick.val() {
            self.position.next = self.position.val() + 1;
        }
    }
}
