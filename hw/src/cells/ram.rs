use std::ops::Range;

use crate::hdl::is_edge;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// When a read's data come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Read {
    /// In the same cycle, as from LUT RAM.
    Direct,
    /// The same, but no one uses a read of the address written in the cycle before.
    Settled,
    /// A cycle later, as from block RAM. No one uses a read that meets a write of its address.
    Clocked,
    /// A cycle later; a read that meets a write gives the old value.
    ClockedOld,
}

/// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ram<T: Value = Num> {
    title: Title,
    /// A bit for each field to write.
    pub write: In,
    /// The entry to write.
    pub write_address: In,
    /// Its new value.
    pub write_data: In<T>,
    /// The entry to read, for each read port.
    pub address: Vec<In>,
    /// What was read.
    pub data: Vec<Out<T>>,
    _read: Read,
    _fields: Vec<Range<usize>>,
    _entries: Vec<T>,
}

impl<T: Value> Ram<T> {
    /// `depth` entries of `bits`, with one read port.
    pub fn new(depth: usize, bits: usize, read: Read) -> Self {
        Self::with(depth, &[bits], read, 1)
    }

    /// Entries made of fields of these widths, lowest first, that are written separately.
    pub fn with(depth: usize, fields: &[usize], read: Read, read_ports: usize) -> Self {
        let bits = fields.iter().sum();
        let spans =
            fields.iter().scan(0, |end, bits| Some(std::mem::replace(end, *end + bits)..*end));
        Self {
            title: Title::of::<Self>(),
            write: In::new(fields.len()),
            write_address: In::new(index_bits(depth)),
            write_data: In::new(bits),
            address: many(read_ports, || In::new(index_bits(depth))),
            data: many(read_ports, || Out::new(bits)),
            _read: read,
            _fields: spans.collect(),
            _entries: vec![T::default(); depth],
        }
    }

    fn is_direct(&self) -> bool {
        matches!(self._read, Read::Direct | Read::Settled)
    }

    fn place(&self, address: &In) -> usize {
        if self._entries.len() == 1 { 0 } else { address.val().0 as usize }
    }

    fn read(&mut self) {
        for port in 0..self.data.len() {
            let entry = self._entries.get(self.place(&self.address[port]));
            self.data[port].next = entry.copied().unwrap_or_default();
        }
    }

    fn store(&mut self) {
        let place = self.place(&self.write_address);
        let (old, new) = (&mut self._entries[place], self.write_data.val());
        let merged = self._fields.iter().enumerate().map(|(field, bits)| {
            (if self.write.val().get_bit(field) { new } else { *old }) & T::mask(bits.clone())
        });
        *old = merged.fold(T::default(), |entry, field| entry | field);
    }
}

impl<T: Value> Logic for Ram<T> {
    fn update(&mut self) {
        if self.is_direct() || is_edge() {
            self.read();
        }
        if is_edge() && self.write.val().any() {
            self.store();
        }
    }

    fn hdl(&self) -> ast::Verilog {
        let (top, last) = (self.write_data.width() - 1, self._entries.len() - 1);
        // Without this, Yosys adds a bypass as wide as the memory.
        let attribute = if matches!(self._read, Read::Clocked | Read::Settled) {
            "(* no_rw_check *) "
        } else {
            ""
        };
        let mut lines = vec![format!("{attribute}reg [{top}:0] entries [0:{last}];")];
        if last == 0 {
            // As an array it would take a LUT RAM.
            let addresses: String =
                (0..self.data.len()).map(|port| format!(", address_{port}")).collect();
            lines = vec![
                format!("reg [{top}:0] entry;"),
                format!("wire unused = &{{1'b0, write_address{addresses}}};"),
            ];
        }
        let entry =
            |address: &str| if last == 0 { "entry".into() } else { format!("entries[{address}]") };
        let written = entry("write_address");
        for (field, Range { start, end }) in self._fields.iter().enumerate() {
            let [enable, bits] = match self._fields.len() {
                1 => [String::new(), String::new()],
                _ => [format!("[{field}]"), format!("[{}:{start}]", end - 1)],
            };
            lines.push(format!(
                "always @(posedge clock) if (write{enable}) {written}{bits} <= write_data{bits};"
            ));
        }
        for port in 0..self.data.len() {
            let entry = entry(&format!("address_{port}"));
            if self.is_direct() {
                lines.push(format!("assign data_{port} = {entry};"));
            } else {
                lines.push(format!("reg [{top}:0] read_{port};"));
                lines.push(format!("always @(posedge clock) read_{port} <= {entry};"));
                lines.push(format!("assign data_{port} = read_{port};"));
            }
        }
        ast::Verilog::Custom(lines.join("\n"))
    }
}
