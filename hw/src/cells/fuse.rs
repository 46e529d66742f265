use crate::hdl::is_edge;
use crate::hdl::prelude::*;

/// A flag that is low from power-up until it is set, and then high for good.
///
/// Where registers take no initial value, it may be high from the start.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Fuse {
    title: Title,
    /// Sets it.
    pub blow: In<bool>,
    /// It was set in an earlier cycle.
    pub blown: Out<bool>,
}

impl Fuse {
    pub fn new() -> Self {
        Self { title: Title::of::<Self>(), blow: In::bit(), blown: Out::bit() }
    }
}

impl Logic for Fuse {
    fn update(&mut self) {
        self.blown.next |= is_edge() && self.blow.val();
    }

    fn hdl(&self) -> ast::Verilog {
        let lines = [
            "reg state;",
            "initial state = 1'b0;",
            "always @(posedge clock) if (blow) state <= 1'b1;",
            "assign blown = state;",
        ];
        ast::Verilog::Custom(lines.join("\n"))
    }
}
