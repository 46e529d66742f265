use crosslane_spec::registers::{ADDRESS_BITS, Index};

use crate::Sizes;
use crate::hdl::prelude::*;

/// Reads a port number out of an address or a value. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortField {
    title: Title,
    /// What holds the number.
    pub holder: In,
    /// It names a data port.
    pub exists: Out<bool>,
    /// That port, counted from 0.
    pub port: Out,
    number: Local,
    shift: Const,
    ports: Const,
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
            ports: Const::new(sizes.ports),
        }
    }
}

impl Logic for PortField {
    #[hdl_gen]
    fn update(&mut self) {
        self.number.next = self.holder.val() >> self.shift.val();
        self.exists.next = self.number.val().any() && self.number.val() <= self.ports.val();
        self.port.next = self.number.val() - 1;
    }
}
