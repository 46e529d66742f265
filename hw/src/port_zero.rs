use crosslane_spec::pins::Control;
use crosslane_spec::registers::Index;

use crate::Sizes;
use crate::bundles::Choice;
use crate::hdl::prelude::*;
use crate::management::PortField;

/// What sets port 0 apart: beside a packet's first word, its control words name a port.
///
/// That is what a management processor needs to follow a directed route.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortZero {
    title: Title,
    /// The control pins that come in.
    pub message: In,
    /// At h+1: the output for a packet to the permissive LID, if there is one.
    pub directed: Choice<kind::OutReg>,
    /// A packet's first word is on the pins in the next cycle.
    pub opening: In<bool>,
    /// The input that it comes from.
    pub source: In,
    /// That input's number, in its place in the control word.
    pub origin: Out,
    number: Reg,
    target: PortField,
    port_at: Const,
    own: Const,
}

impl PortZero {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            message: In::new(Control::BITS),
            directed: Choice::new(sizes),
            opening: In::bit(),
            source: In::new(sizes.port_bits),
            origin: Out::new(Control::BITS),
            number: Reg::new(sizes.port_bits),
            target: PortField::new(
                sizes,
                Index { name: "port", shift: 0, bits: u8::BITS as usize },
            ),
            port_at: Const::new(Control::PORT_AT),
            own: Const::new(sizes.ports - 1),
        }
    }
}

impl Logic for PortZero {
    #[hdl_gen]
    fn update(&mut self) {
        self.target.holder.next = self.message.val() >> self.port_at.val();
        self.directed.valid.next = self.target.exists.val();
        self.directed.port.next = self.target.port.val();
        self.directed.lane.next = 0.into();

        self.number.next =
            (self.source.val() + 1) * (self.opening.val() && self.source.val() != self.own.val());
        self.origin.next = self.number.val() << self.port_at.val();
    }
}
