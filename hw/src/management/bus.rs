use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS, Register, index};

use super::port_field::PortField;
use crate::Sizes;
use crate::bundles::Access;
use crate::cells::Decoder;
use crate::hdl::prelude::*;

/// The management bus: decodes an access, carries it down a pipeline, and answers reads.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Bus {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Accesses count only while this is high.
    pub ready: In<bool>,
    /// An access starts.
    pub valid: In<bool>,
    /// It is a write.
    pub write: In<bool>,
    /// Its byte address.
    pub address: In,
    /// The value to write.
    pub write_data: In,
    /// A read is answered, six cycles after it started.
    pub read_valid: OutReg<bool>,
    /// The answer.
    pub read_data: OutReg,
    /// The access, one cycle after the pins.
    pub first: Access<kind::OutReg>,
    /// Three cycles after the pins.
    pub third: Access<kind::OutReg>,
    /// Four cycles after the pins, when registers are read and written.
    pub fourth: Access<kind::OutReg>,
    /// What `fourth` reads in the marking registers.
    pub marking: In,
    /// The fault counter that `fourth` reads.
    pub cause: Out,
    /// Each input's value of it, a cycle later.
    pub counts: Vec<In>,
    second: Access<kind::Reg>,
    decoder: Decoder,
    answering: Reg<bool>,
    setting: Reg,
    counter: Reg<bool>,
    counter_port: Reg,
    fault_port: PortField,
    ports_at: Const,
    lanes_at: Const,
    faults_at: Const,
    cause_at: Const,
    ports: Const,
    lanes: Const,
}

impl Bus {
    pub fn new(sizes: &Sizes) -> Self {
        let setting_bits = Register::MarkingRate.describe().bits;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            ready: In::bit(),
            valid: In::bit(),
            write: In::bit(),
            address: In::new(ADDRESS_BITS),
            write_data: In::new(DATA_BITS),
            read_valid: OutReg::bit(),
            read_data: OutReg::new(DATA_BITS),
            first: Access::new(sizes),
            third: Access::new(sizes),
            fourth: Access::new(sizes),
            marking: In::new(setting_bits),
            cause: Out::new(index::CAUSE.bits),
            counts: many(sizes.ports, || In::new(sizes.config.counter_bits)),
            second: Access::new(sizes),
            decoder: Decoder::new(Register::ALL.iter().map(|register| register.describe())),
            answering: Reg::bit(),
            setting: Reg::new(setting_bits),
            counter: Reg::bit(),
            counter_port: Reg::new(sizes.port_bits),
            fault_port: PortField::new(sizes, index::FAULT_PORT),
            ports_at: Const::new(Register::Ports as u8),
            lanes_at: Const::new(Register::Lanes as u8),
            faults_at: Const::new(Register::Faults as u8),
            cause_at: Const::new(index::CAUSE.shift),
            ports: Const::new(sizes.ports),
            lanes: Const::new(sizes.lanes),
        }
    }
}

impl Logic for Bus {
    #[hdl_gen]
    fn update(&mut self) {
        self.decoder.address.next = self.address.val();
        self.first.read.next = self.ready.val() && self.valid.val() && !self.write.val();
        self.first.write.next = self.ready.val() && self.valid.val() && self.write.val();
        self.first.register.next = self.decoder.register.val();
        self.first.address.next = self.address.val();
        self.first.data.next = self.write_data.val();
        Access::join(&mut self.first, &mut self.second);
        Access::join(&mut self.second, &mut self.third);
        Access::join(&mut self.third, &mut self.fourth);

        self.cause.next = self.fourth.address.val() >> self.cause_at.val();
        self.fault_port.holder.next = self.fourth.address.val();
        self.counter.next = self.fourth.register.val().get_bit(self.faults_at.val())
            && self.fault_port.exists.val();
        self.counter_port.next = self.fault_port.port.val() * self.fault_port.exists.val();
        self.setting.next = self.marking.val()
            | (self.ports.val() * self.fourth.register.val().get_bit(self.ports_at.val()))
            | (self.lanes.val() * self.fourth.register.val().get_bit(self.lanes_at.val()));
        self.answering.next = self.fourth.read.val();

        self.read_valid.next = self.answering.val() && !self.clear.val();
        self.read_data.next =
            self.setting.val() | (self.counts[self.counter_port.val()].val() * self.counter.val());
    }
}
