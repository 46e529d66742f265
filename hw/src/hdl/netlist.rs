//! An elaborated design: loops unrolled, constants folded, one driver a net.

use std::rc::Rc;

use super::Expr;

/// One block.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// The Rust type's name.
    pub name: String,
    /// The Rust type's doc comment.
    pub doc: String,
    /// Its ports, wires and registers, in the order of their fields.
    pub nets: Vec<Net>,
    /// The blocks inside it.
    pub instances: Vec<Instance>,
    /// A primitive's own Verilog, in place of drivers. It may use `clock`.
    pub verbatim: Option<String>,
}

impl Module {
    /// The ports that make up the pin `name`, lowest first, each with its position among the nets.
    pub fn nets_of(&self, name: &str) -> impl Iterator<Item = (usize, &Net)> {
        self.nets.iter().enumerate().filter(move |(_, net)| {
            net.direction != Direction::Internal
                && net.name.trim_end_matches(|last: char| !last.is_alphabetic()) == name
        })
    }
}

/// How a net crosses its module's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Inwards.
    Input,
    /// Outwards.
    Output,
    /// Not at all.
    Internal,
}

/// A port, wire or register.
#[derive(Clone, Debug)]
pub struct Net {
    /// Its field's path, with any indices last: `rx_valid_3`.
    pub name: String,
    /// Its field's doc comment, on the first net of that field.
    pub doc: Option<String>,
    /// Its width.
    pub bits: usize,
    /// Whether it is a port.
    pub direction: Direction,
    /// Whether it takes its driver's value only at a clock edge.
    pub register: bool,
    /// None for inputs, and in a primitive.
    pub driver: Option<Expr>,
}

/// A block inside another. The parent reads its output `port` as the net `<name>_<port>`.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its field's path.
    pub name: String,
    /// What it is.
    pub module: Rc<Module>,
    /// What drives its inputs, in their order.
    pub inputs: Vec<Expr>,
}

/// A kernel that Verilog could not follow exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the kernel of {block} cannot be exported: {problem}")]
pub struct KernelError {
    /// The block's type.
    pub block: String,
    /// What it does.
    pub problem: String,
}
