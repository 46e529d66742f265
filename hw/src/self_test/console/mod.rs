//! The serial port, and the protocol that a person types on it.

mod bit_timer;
mod keys;
mod printer;
mod receiver;
mod transmitter;

use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS};
use keys::Keys;
use printer::Printer;
use receiver::UartReceiver;

use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Turns typed lines into management accesses: `address` reads, and `address=value` writes.
///
/// The access starts a few cycles after the line's end. The answer is the value read or written, or
/// question marks for any other line. What is typed during an answer is ignored.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Console {
    title: Title,
    /// Reset.
    pub reset: In<bool>,
    /// The serial line from the terminal, not synchronised.
    pub rx: In<bool>,
    /// The serial line to it.
    pub tx: OutReg<bool>,
    /// An access starts.
    pub valid: OutReg<bool>,
    /// It is a write.
    pub write: OutReg<bool>,
    /// Its byte address.
    pub address: OutReg,
    /// The value to write, and then the answer as it is printed.
    pub value: OutReg,
    /// A read is answered.
    pub read_valid: In<bool>,
    /// The answer.
    pub read_data: In,
    refused: Reg<bool>,
    synchroniser: Delay<bool>,
    receiver: UartReceiver,
    keys: Keys,
    printer: Printer,
    top_nibble: Const,
}

impl Console {
    pub fn new(bit_cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            rx: In::bit(),
            tx: OutReg::bit(),
            valid: OutReg::bit(),
            write: OutReg::bit(),
            address: OutReg::new(ADDRESS_BITS),
            value: OutReg::new(DATA_BITS),
            read_valid: In::bit(),
            read_data: In::new(DATA_BITS),
            refused: Reg::bit(),
            synchroniser: Delay::new(1, 2),
            receiver: UartReceiver::new(bit_cycles),
            keys: Keys::new(),
            printer: Printer::new(bit_cycles),
            top_nibble: Const::new(DATA_BITS - 4),
        }
    }
}

impl Logic for Console {
    #[hdl_gen]
    fn update(&mut self) {
        self.synchroniser.early.next = self.rx.val();
        self.receiver.reset.next = self.reset.val();
        self.receiver.line.next = self.synchroniser.late.val();
        self.keys.valid.next = self.receiver.valid.val() && !self.printer.busy.val();
        self.keys.character.next = self.receiver.character.val();

        self.printer.reset.next = self.reset.val();
        self.printer.start.next = self.keys.enter.val();
        self.printer.refused.next = self.refused.val();
        self.printer.nibble.next = self.value.val() >> self.top_nibble.val();
        // The echo is the line itself, which needs no buffer.
        self.tx.next = self.reset.val()
            || (self.printer.line.val()
                && (self.synchroniser.late.val() || self.printer.busy.val()));

        self.valid.next = self.keys.enter.val() && !self.refused.val();
        if self.reset.val() || self.printer.done.val() {
            self.write.next = false;
            self.refused.next = false;
            self.address.next = 0.into();
            self.value.next = 0.into();
        } else {
            if self.keys.equals.val() && !self.write.val() {
                self.write.next = true;
            } else if self.keys.typed.val() && !self.keys.digit.val() && !self.keys.enter.val() {
                self.refused.next = true;
            }
            if self.keys.digit.val() && !self.write.val() {
                self.address.next = (self.address.val() << 4) | self.keys.nibble.val();
            }
            if self.read_valid.val() {
                self.value.next = self.read_data.val();
            } else if (self.keys.digit.val() && self.write.val()) || self.printer.shift.val() {
                self.value.next = (self.value.val() << 4) | self.keys.nibble.val();
            }
        }
    }
}
