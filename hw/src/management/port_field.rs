use crosslane_spec::registers::{ADDRESS_BITS, Index};

use crate::Sizes;
use crate::hdl::prelude::*;

/// Reads a port number out of an address or a value. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortField {
    title: Title,
    /// What holds the number.
    pub holder: In,
    /// It names a port.
    pub exists: Out<bool>,
    /// That port's place in the crossbar.
    pub port: Out,
    number: Local,
    shift: Const,
    data_ports: Const,
    port_0: Const,
}

impl PortField {
    pub fn new(sizes: &Sizes, field: Index) -> Self {
        Self {
            title: Title::of::<Self>(),
            holder: In::new(ADDRESS_BITS),
            exists: Out::bit(),
            port: Out::new(sizes.port_bits),
            number: Local::new(field.bits),
            shift: Const::new(field.shift),
            data_ports: Const::new(sizes.config.ports),
            port_0: Const::new(sizes.config.port_0),
        }
    }
}

impl Logic for PortField {
    #[hdl_gen]
    fn update(&mut self) {
        self.number.next = self.holder.val() >> self.shift.val();
        self.exists.next = (self.number.val().any() || self.port_0.val().any())
            && self.number.val() <= self.data_ports.val();
        self.port.next = self.number.val() - 1;
        if self.port_0.val().any() && !self.number.val().any() {
            self.port.next = self.data_ports.val();
        }
    }
}
