use crosslane_spec::pins::Control;
use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS};

use super::chains::{Feed, Fold};
use crate::bundles::Flit;
use crate::hdl::prelude::*;
use crate::{Core, Sizes};

/// The switch with a register behind every input bit and one after every output bit.
///
/// Each port has a chain of its own, which the placer can keep beside that port. The management
/// bus has the chain that reaches the pins.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Harness {
    title: Title,
    /// Shifts into reset and the management inputs.
    pub serial_in: In<bool>,
    /// The parity of the management outputs.
    pub serial_out: Out<bool>,
    switch: Core,
    ports: Vec<PortChain>,
    strobes: Feed<Num>,
    address: Feed<Num>,
    write_data: Feed<Num>,
    answer: Fold<Num>,
}

impl Harness {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            serial_in: In::bit(),
            serial_out: Out::bit(),
            switch: Core::new(sizes),
            ports: many(sizes.ports, || PortChain::new(sizes)),
            strobes: Feed::new(3),
            address: Feed::new(ADDRESS_BITS),
            write_data: Feed::new(DATA_BITS),
            answer: Fold::new(DATA_BITS + 1),
        }
    }
}

impl Logic for Harness {
    #[hdl_gen]
    fn update(&mut self) {
        self.strobes.first.next = self.serial_in.val();
        self.address.first.next = self.strobes.last.val();
        self.write_data.first.next = self.address.last.val();
        self.switch.reset.next = self.strobes.value.val().get_bit(0);
        self.switch.mgmt_valid.next = self.strobes.value.val().get_bit(1);
        self.switch.mgmt_write.next = self.strobes.value.val().get_bit(2);
        self.switch.mgmt_address.next = self.address.value.val();
        self.switch.mgmt_write_data.next = self.write_data.value.val();

        self.answer.first.next = self.switch.ready.val();
        self.answer.value.next =
            (self.switch.mgmt_read_data.val() << 1) | self.switch.mgmt_read_valid.val().to_bits();
        self.serial_out.next = self.answer.last.val();

        for p in 0..self.ports.len() {
            Flit::join(&mut self.ports[p].rx, &mut self.switch.rx[p]);
            Flit::join(&mut self.switch.tx[p], &mut self.ports[p].tx);
            self.switch.rx_control[p].next = self.ports[p].rx_control.val();
            self.ports[p].tx_control.next = self.switch.tx_control[p].val();
        }
    }
}

/// Folds a port's outputs into one bit, and shifts that bit through the port's inputs.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
struct PortChain {
    title: Title,
    tx: Flit<kind::In>,
    tx_control: In,
    rx: Flit<kind::Out>,
    rx_control: Out,
    tx_word: Fold<Word>,
    tx_rest: Fold<Num>,
    rx_flags: Feed<Num>,
    rx_word: Feed<Word>,
    rx_message: Feed<Num>,
}

impl PortChain {
    fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            tx: Flit::new(sizes),
            tx_control: In::new(Control::BITS),
            rx: Flit::new(sizes),
            rx_control: Out::new(Control::BITS),
            tx_word: Fold::new(sizes.config.width),
            tx_rest: Fold::new(Control::BITS + 2),
            rx_flags: Feed::new(3),
            rx_word: Feed::new(sizes.config.width),
            rx_message: Feed::new(Control::BITS),
        }
    }
}

impl Logic for PortChain {
    #[hdl_gen]
    fn update(&mut self) {
        self.tx_word.first.next = self.tx.valid.val();
        self.tx_word.value.next = self.tx.data.val();
        self.tx_rest.first.next = self.tx_word.last.val();
        self.tx_rest.value.next = (self.tx_control.val() << 2)
            | (self.tx.bad.val().to_bits() << 1)
            | self.tx.last.val().to_bits();

        self.rx_flags.first.next = self.tx_rest.last.val();
        self.rx_word.first.next = self.rx_flags.last.val();
        self.rx_message.first.next = self.rx_word.last.val();
        self.rx.valid.next = self.rx_flags.value.val().get_bit(0);
        self.rx.last.next = self.rx_flags.value.val().get_bit(1);
        self.rx.bad.next = self.rx_flags.value.val().get_bit(2);
        self.rx.data.next = self.rx_word.value.val();
        self.rx_control.next = self.rx_message.value.val();
    }
}
