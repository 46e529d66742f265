use crosslane_spec::axi::{ALL_STROBES, SLVERR};
use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS, index};

use super::port_field::PortField;
use crate::Sizes;
use crate::bundles::Access;
use crate::cells::Decoder;
use crate::hdl::prelude::*;

/// The AXI4-Lite slave. It holds one access at a time, from a, when it starts, until its response.
///
/// If a read and a write both wait, they take turns.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Bus {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Accesses start only while this is high.
    pub ready: In<bool>,
    /// There are an address and a value to write.
    pub write_valid: In<bool>,
    /// That address.
    pub write_address: In,
    /// That value.
    pub write_data: In,
    /// Its strobes.
    pub strobes: In,
    /// At a+1: they are taken.
    pub write_ready: OutReg<bool>,
    /// A write is answered.
    pub bvalid: OutReg<bool>,
    /// Its response.
    pub bresp: Out,
    /// That is taken.
    pub bready: In<bool>,
    /// There is an address to read.
    pub read_valid: In<bool>,
    /// That address.
    pub read_address: In,
    /// At a+1: it is taken.
    pub read_ready: OutReg<bool>,
    /// A read is answered.
    pub rvalid: OutReg<bool>,
    /// Its value.
    pub rdata: OutReg,
    /// That is taken.
    pub rready: In<bool>,
    /// The access.
    pub access: Access<kind::OutReg>,
    /// What the access reads elsewhere: in some cycle from a+4 on, and else 0.
    pub value: In,
    busy: Reg<bool>,
    /// The latest access is a write.
    wrote: Reg<bool>,
    refused: Reg<bool>,
    /// Bit n is set at a+1+n.
    progress: Reg,
    writing: Local<bool>,
    starting: Local<bool>,
    read: Local,
    decoder: Decoder,
    port_field: PortField,
    /// The value of each register that tells a size; 0 for the others.
    sizes: Vec<Const>,
    all_strobes: Const,
    slverr: Const,
    last_turn: Const,
    answer: Const,
}

impl Bus {
    pub fn new(sizes: &Sizes) -> Self {
        let (timing, registers) = (&sizes.timing, sizes.config.registers());
        let size = |&register| Const::new(sizes.config.size_in(register).unwrap_or(0));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            ready: In::bit(),
            write_valid: In::bit(),
            write_address: In::new(ADDRESS_BITS),
            write_data: In::new(DATA_BITS),
            strobes: In::new(4),
            write_ready: OutReg::bit(),
            bvalid: OutReg::bit(),
            bresp: Out::new(2),
            bready: In::bit(),
            read_valid: In::bit(),
            read_address: In::new(ADDRESS_BITS),
            read_ready: OutReg::bit(),
            rvalid: OutReg::bit(),
            rdata: OutReg::new(DATA_BITS),
            rready: In::bit(),
            access: Access::new(sizes),
            value: In::new(DATA_BITS),
            busy: Reg::bit(),
            wrote: Reg::bit(),
            refused: Reg::bit(),
            progress: Reg::new(timing.response as usize - 1),
            writing: Local::bit(),
            starting: Local::bit(),
            read: Local::new(DATA_BITS),
            decoder: Decoder::new(registers.iter().map(|register| register.describe())),
            port_field: PortField::new(sizes, index::PORT),
            sizes: registers.iter().map(size).collect(),
            all_strobes: Const::new(ALL_STROBES),
            slverr: Const::new(SLVERR),
            last_turn: Const::new(5 + timing.turns),
            answer: Const::new(timing.response - 2),
        }
    }
}

impl Logic for Bus {
    #[hdl_gen]
    fn update(&mut self) {
        self.writing.next = self.write_valid.val() && !(self.read_valid.val() && self.wrote.val());
        self.starting.next = self.ready.val()
            && !self.busy.val()
            && (self.write_valid.val() || self.read_valid.val());
        if !self.busy.val() {
            self.access.address.next = self.read_address.val();
            if self.writing.val() {
                self.access.address.next = self.write_address.val();
            }
            self.access.data.next = self.write_data.val();
            self.refused.next = self.strobes.val() != self.all_strobes.val();
        }

        self.write_ready.next = self.starting.val() && self.writing.val();
        self.read_ready.next = self.starting.val() && !self.writing.val();
        self.progress.next = (self.progress.val() << 1) | self.starting.val().to_bits();
        if self.starting.val() {
            self.busy.next = true;
            self.wrote.next = self.writing.val();
        } else if self.progress.val().get_bit(self.answer.val()) {
            self.bvalid.next = self.wrote.val();
            self.rvalid.next = !self.wrote.val();
        } else if (self.bvalid.val() && self.bready.val())
            || (self.rvalid.val() && self.rready.val())
        {
            self.busy.next = false;
            self.bvalid.next = false;
            self.rvalid.next = false;
        }
        self.bresp.next = self.slverr.val() * self.refused.val();

        self.decoder.address.next = self.access.address.val();
        self.port_field.holder.next = self.access.address.val();
        self.access.register.next = self.decoder.register.val();
        self.access.has_port.next = self.port_field.exists.val();
        self.access.port.next = self.port_field.port.val() * self.port_field.exists.val();
        self.access.writes.next = self.wrote.val() && !self.refused.val();
        self.access.write.next = self.write_ready.val() && !self.refused.val();
        self.access.counting.next = self.progress.val().get_bit(5)
            || (self.access.counting.val() && !self.progress.val().get_bit(self.last_turn.val()));

        self.read.next = self.value.val();
        for r in 0..self.sizes.len() {
            self.read.next =
                self.read.val() | (self.sizes[r].val() * self.access.register.val().get_bit(r));
        }
        self.rdata.next = (self.rdata.val() | self.read.val()) * !self.progress.val().get_bit(2);

        if self.clear.val() {
            self.busy.next = false;
            self.wrote.next = false;
            self.progress.next = 0.into();
            self.write_ready.next = false;
            self.read_ready.next = false;
            self.bvalid.next = false;
            self.rvalid.next = false;
            self.access.counting.next = false;
        }
    }
}
