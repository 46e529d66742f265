use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS};

use super::map::{Finding, PORT, TestRegister};
use super::shape::batch_bits;
use crate::Sizes;
use crate::cells::Decoder;
use crate::hdl::prelude::*;

/// Adds the self-test's registers to the switch's. They answer in one cycle, ready or not.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct TestRegisters {
    title: Title,
    /// An access starts.
    pub valid: In<bool>,
    /// It is a write.
    pub write: In<bool>,
    /// Its byte address, from two cycles before it until its answer.
    pub address: In,
    /// The switch answers. It gives 0 for the addresses here.
    pub switch_valid: In<bool>,
    /// Its answer.
    pub switch_data: In,
    /// A read is answered.
    pub read_valid: Out<bool>,
    /// The answer.
    pub read_data: Out,
    /// The value of `ERRORS`.
    pub errors: In,
    /// The value of `CHECKED`.
    pub checked: In,
    /// The value of `SENT`.
    pub sent: In,
    /// The values of `RECEIVED`.
    pub received: Vec<In>,
    /// `RESTART` has been written.
    pub restart: OutReg<bool>,
    decoder: Decoder,
    /// A bit for each register, in the order of the map.
    selected: Reg,
    answering: Reg<bool>,
    port: Local,
    port_counts: Local,
    port_count: Reg,
    port_at: Const,
    errors_at: Const,
    checked_at: Const,
    sent_at: Const,
    restart_at: Const,
    received_at: Const,
}

impl TestRegisters {
    pub fn new(sizes: &Sizes) -> Self {
        let count_bits = batch_bits(sizes) + 1;
        Self {
            title: Title::of::<Self>(),
            valid: In::bit(),
            write: In::bit(),
            address: In::new(ADDRESS_BITS),
            switch_valid: In::bit(),
            switch_data: In::new(DATA_BITS),
            read_valid: Out::bit(),
            read_data: Out::new(DATA_BITS),
            errors: In::new(Finding::ALL.len()),
            checked: In::new(DATA_BITS),
            sent: In::new(count_bits),
            received: many(sizes.ports, || In::new(count_bits)),
            restart: OutReg::bit(),
            decoder: Decoder::new(TestRegister::ALL.iter().map(|register| register.describe())),
            selected: Reg::new(TestRegister::ALL.len()),
            answering: Reg::bit(),
            port: Local::new(PORT.bits),
            port_counts: Local::new(count_bits),
            port_count: Reg::new(count_bits),
            port_at: Const::new(PORT.shift),
            errors_at: Const::new(TestRegister::Errors as u8),
            checked_at: Const::new(TestRegister::Checked as u8),
            sent_at: Const::new(TestRegister::Sent as u8),
            restart_at: Const::new(TestRegister::Restart as u8),
            received_at: Const::new(TestRegister::Received as u8),
        }
    }
}

impl Logic for TestRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        self.decoder.address.next = self.address.val();
        self.selected.next = self.decoder.register.val();
        self.port.next = self.address.val() >> self.port_at.val();
        self.port_counts.next = 0.into();
        for p in 0..self.received.len() {
            self.port_counts.next =
                self.port_counts.val() | (self.received[p].val() * (self.port.val() == p + 1));
        }
        self.port_count.next = self.port_counts.val();

        self.restart.next = self.valid.val()
            && self.write.val()
            && self.selected.val().get_bit(self.restart_at.val());
        self.answering.next = self.valid.val() && !self.write.val() && self.selected.val().any();
        self.read_valid.next = self.answering.val() || self.switch_valid.val();
        self.read_data.next = (self.switch_data.val() * self.switch_valid.val())
            | (self.errors.val() * self.selected.val().get_bit(self.errors_at.val()))
            | (self.checked.val() * self.selected.val().get_bit(self.checked_at.val()))
            | (self.sent.val() * self.selected.val().get_bit(self.sent_at.val()))
            | (self.port_count.val() * self.selected.val().get_bit(self.received_at.val()));
    }
}
