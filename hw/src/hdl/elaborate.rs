//! Walks a tree of blocks into a netlist.

use std::collections::HashMap;

use rust_hdl_core::prelude::*;

use super::kernel::{Kernel, Symbol, literal};
use super::signal::tag;
use super::{Direction, Expr, Instance, KernelError, Module, Net, Slice, Title};

/// The netlist of `block` and all inside it.
pub fn elaborate(block: &(impl Block + ?Sized)) -> Result<Module, KernelError> {
    let mut walk = Walk::default();
    block.accept("", &mut walk);
    walk.outcome.expect("a block is a scope")
}

#[derive(Default)]
struct Walk {
    open: Vec<Scope>,
    outcome: Option<Result<Module, KernelError>>,
}

/// A block being walked. Paths are rust-hdl's, such as `rx$3$valid`.
#[derive(Default)]
struct Scope {
    module: Module,
    docs: HashMap<String, String>,
    /// Each net's path, and whether it is a `bool`.
    paths: Vec<(String, bool)>,
    symbols: HashMap<String, Symbol>,
    /// The paths of each instance's inputs.
    inputs: Vec<Vec<(String, usize)>>,
}

impl Probe for Walk {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.open.push(Scope::default());
    }

    fn visit_atom(&mut self, path: &str, atom: &dyn Atom) {
        self.open.last_mut().expect("an atom is in a block").declare(path, atom);
    }

    fn visit_end_scope(&mut self, path: &str, block: &dyn Block) {
        let mut scope = self.open.pop().expect("scopes nest");
        if self.outcome.is_some() {
            return;
        }
        match (scope.drive(block.hdl()), self.open.last_mut()) {
            (Ok(()), Some(parent)) => parent.adopt(path, scope),
            (Ok(()), None) => self.outcome = Some(Ok(scope.module)),
            (Err(problem), _) => {
                self.outcome = Some(Err(KernelError { block: scope.module.name, problem }));
            }
        }
    }
}

impl Scope {
    fn declare(&mut self, path: &str, atom: &dyn Atom) {
        let descriptor = atom.descriptor();
        match descriptor.kind {
            TypeKind::Composite(notes) => {
                self.docs =
                    notes.into_iter().map(|note| (note.fieldname, note.kind.name)).collect();
                self.module.name = descriptor.name;
                self.module.doc = self.docs.remove(Title::FIELD).unwrap_or_default();
            }
            TypeKind::Enum(tags) => {
                let tagged = |tag: &str| tags.iter().any(|other| other == tag);
                let net = Net {
                    name: net_name(path),
                    doc: path.split('$').next().and_then(|field| self.docs.remove(field)),
                    bits: atom.bits(),
                    direction: match atom.kind() {
                        AtomKind::InputParameter => Direction::Input,
                        AtomKind::OutputParameter => Direction::Output,
                        _ => Direction::Internal,
                    },
                    register: tagged(tag::REGISTER),
                    driver: None,
                };
                let symbol = Symbol {
                    value: Some(whole(&net.name, net.bits)),
                    is_bool: tagged(tag::BOOL),
                    writable: net.direction != Direction::Input,
                    register: net.register,
                };
                self.paths.push((path.into(), symbol.is_bool));
                self.symbols.insert(path.into(), symbol);
                self.module.nets.push(net);
            }
            _ => {
                let value = Some(Expr::Const(literal(&atom.verilog()).0));
                self.symbols.insert(path.into(), Symbol { value, ..Symbol::default() });
            }
        }
    }

    /// Makes a finished block an instance, whose ports this block's kernel can use.
    fn adopt(&mut self, path: &str, child: Self) {
        let name = path.replace('$', "_");
        let mut inputs = Vec::new();
        for (net, (port, is_bool)) in child.module.nets.iter().zip(child.paths) {
            let port = format!("{path}${port}");
            let symbol = match net.direction {
                Direction::Input => {
                    inputs.push((port.clone(), net.bits));
                    Symbol { is_bool, writable: true, ..Symbol::default() }
                }
                Direction::Output => {
                    let value = Some(whole(&format!("{name}_{}", net.name), net.bits));
                    Symbol { value, is_bool, ..Symbol::default() }
                }
                Direction::Internal => continue,
            };
            self.symbols.insert(port, symbol);
        }
        self.inputs.push(inputs);
        self.module.instances.push(Instance {
            name,
            module: child.module.into(),
            inputs: Vec::new(),
        });
    }

    fn drive(&mut self, code: Verilog) -> Result<(), String> {
        let statements = match code {
            Verilog::Combinatorial(statements) => statements,
            Verilog::Custom(text) => {
                self.module.verbatim = Some(text);
                return Ok(());
            }
            _ => return Err("it has no `#[hdl_gen]` kernel".into()),
        };
        let mut drivers = Kernel::run(&self.symbols, &statements)?;
        let mut driver = |path: &str, bits| {
            let driver = drivers.remove(path).filter(|driver| !driver.leaves_undriven(bits));
            driver.ok_or_else(|| format!("`{path}` is not always driven"))
        };
        for (net, (path, _)) in self.module.nets.iter_mut().zip(&self.paths) {
            if net.direction != Direction::Input {
                net.driver = Some(driver(path, net.bits)?);
            }
        }
        for (instance, inputs) in self.module.instances.iter_mut().zip(&self.inputs) {
            let drivers = inputs.iter().map(|(path, bits)| driver(path, *bits));
            instance.inputs = drivers.collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}

fn whole(net: &str, bits: usize) -> Expr {
    Expr::Slice(Slice { net: net.into(), low: 0, bits })
}

fn net_name(path: &str) -> String {
    let (indices, mut words): (Vec<_>, Vec<_>) =
        path.split('$').partition(|part| part.parse::<usize>().is_ok());
    words.extend(indices);
    words.join("_")
}
