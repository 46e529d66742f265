use super::transmitter::UartTransmitter;
use crate::hdl::prelude::*;

/// Prints an answer on a line of its own: CR, LF, eight digits, CR, LF.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Printer {
    title: Title,
    /// Reset.
    pub reset: In<bool>,
    /// Start an answer. Its first digit is needed two characters later.
    pub start: In<bool>,
    /// Print `?` for each digit.
    pub refused: In<bool>,
    /// The digit to print next.
    pub nibble: In,
    /// That digit is printed.
    pub shift: OutReg<bool>,
    /// An answer is under way.
    pub busy: OutReg<bool>,
    /// A pulse as it ends.
    pub done: OutReg<bool>,
    /// The serial line.
    pub line: Out<bool>,
    /// Counts from 6, so that the digits are 8 to 15, and wraps for the last two characters.
    position: Reg,
    character: Reg,
    transmitter: UartTransmitter,
}

impl Printer {
    pub fn new(bit_cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            start: In::bit(),
            refused: In::bit(),
            nibble: In::new(4),
            shift: OutReg::bit(),
            busy: OutReg::bit(),
            done: OutReg::bit(),
            line: Out::bit(),
            position: Reg::new(4),
            character: Reg::new(7),
            transmitter: UartTransmitter::new(bit_cycles),
        }
    }
}

impl Logic for Printer {
    #[hdl_gen]
    fn update(&mut self) {
        self.transmitter.reset.next = self.reset.val();
        self.transmitter.valid.next = self.busy.val();
        self.transmitter.character.next = self.character.val();
        self.line.next = self.transmitter.line.val();

        self.shift.next = self.transmitter.done.val() && self.position.val().get_bit(3);
        self.done.next = self.transmitter.done.val() && self.position.val() == 1;
        self.busy.next =
            !self.reset.val() && (self.start.val() || (self.busy.val() && !self.done.val()));
        if !self.busy.val() {
            self.position.next = 6.into();
        } else if self.transmitter.done.val() {
            self.position.next = self.position.val() + 1;
        }

        if !self.position.val().get_bit(3) {
            if self.position.val().get_bit(0) {
                self.character.next = 0x0A.into();
            } else {
                self.character.next = 0x0D.into();
            }
        } else if self.refused.val() {
            self.character.next = 0x3F.into();
        } else if self.nibble.val() <= 9 {
            self.character.next = self.nibble.val() | 0x30;
        } else {
            self.character.next = ((self.nibble.val() - 9) & 0x7) | 0x60;
        }
    }
}
