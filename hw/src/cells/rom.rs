use crate::hdl::prelude::*;

/// A list of constants, read in one cycle. Past its end it gives zero.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Rom {
    title: Title,
    /// The entry to read.
    pub address: In,
    /// What was read.
    pub data: OutReg,
    _entries: Vec<u64>,
}

impl Rom {
    pub fn new(address_bits: usize, bits: usize, entries: Vec<u64>) -> Self {
        Self {
            title: Title::of::<Self>(),
            address: In::new(address_bits),
            data: OutReg::new(bits),
            _entries: entries,
        }
    }
}

impl Logic for Rom {
    fn update(&mut self) {
        self.data.next = Num(*self._entries.get(self.address.val().0 as usize).unwrap_or(&0));
    }

    fn hdl(&self) -> ast::Verilog {
        let (address_bits, bits) = (self.address.width(), self.data.width());
        let case = |(at, entry)| format!("    {address_bits}'d{at}: data <= {bits}'h{entry:x};\n");
        let cases: String = self._entries.iter().enumerate().map(case).collect();
        ast::Verilog::Custom(format!(
            "always @(posedge clock) case (address)\n{cases}    default: data <= {bits}'h0;\nendcase"
        ))
    }
}
