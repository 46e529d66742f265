use crosslane_spec::registers::Register;

use super::setting::Setting;
use crate::Sizes;
use crate::bundles::{Access, InputNews};
use crate::hdl::prelude::*;

/// Tells which arriving packets fill their buffers. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Fills {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub read: Out,
    /// What happens at each input.
    pub inputs: Vec<InputNews<kind::In>>,
    /// At h+3: a bit for each input whose packet leaves less than the headroom.
    pub fills: Out,
    headroom: Setting,
}

impl Fills {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            access: Access::new(sizes),
            read: Out::new(Register::Headroom.describe().bits),
            inputs: many(sizes.ports, || InputNews::new(sizes)),
            fills: Out::new(sizes.ports),
            headroom: Setting::new(sizes, Register::Headroom, 3),
        }
    }
}

impl Logic for Fills {
    #[hdl_gen]
    fn update(&mut self) {
        self.headroom.clear.next = self.clear.val();
        Access::join(&mut self.access, &mut self.headroom.access);
        self.read.next = self.headroom.read.val();
        for i in 0..self.inputs.len() {
            self.fills.next = self.fills.val().replace_bit(
                i,
                self.inputs[i].blocks.val().any()
                    && self.inputs[i].room.val() < self.headroom.value.val(),
            );
        }
    }
}
