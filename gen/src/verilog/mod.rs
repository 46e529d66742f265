//! Writes a netlist as Verilog-2005, with identical modules merged.

mod expression;
pub mod layout;
mod module;
mod top;

use std::collections::{HashMap, HashSet};

use crosslane_hw::hdl::{KernelError, Module};
use crosslane_spec::scenario::Scenario;
use heck::ToSnakeCase;
use itertools::Itertools;

pub fn file(scenario: &Scenario, core: &Module) -> Result<String, KernelError> {
    wrapped(scenario, core, |core| top::top(scenario, core))
}

/// `core` and all inside it, below the top module that `top` writes from the name of `core`'s.
pub fn wrapped(
    scenario: &Scenario,
    core: &Module,
    top: impl FnOnce(&str) -> String,
) -> Result<String, KernelError> {
    let mut library = Library { prefix: &scenario.verilog.prefix, ..Library::default() };
    let core = library.add(core, "core")?;
    let modules = library.definitions.iter().rev().format("\n");
    Ok(format!("`default_nettype none\n\n{}\n{modules}\n`default_nettype wire\n", top(&core)))
}

/// A design whose outermost block is its top module.
pub fn design(scenario: &Scenario, top: &Module) -> Result<String, KernelError> {
    let mut library = Library { prefix: &scenario.verilog.prefix, ..Library::default() };
    library.add(top, "top")?;
    let modules = library.definitions.iter().rev().format("\n");
    Ok(format!("`default_nettype none\n\n{modules}\n`default_nettype wire\n"))
}

/// The distinct modules so far, each after those that it uses.
#[derive(Default)]
struct Library<'a> {
    prefix: &'a str,
    /// By type and text.
    names: HashMap<(String, String), String>,
    taken: HashSet<String>,
    definitions: Vec<String>,
}

impl Library<'_> {
    /// Returns the name of the Verilog module for the instance `place` of `module`.
    fn add(&mut self, module: &Module, place: &str) -> Result<String, KernelError> {
        let inner = module.instances.iter().map(|inner| self.add(&inner.module, &inner.name));
        let inner: Vec<_> = inner.try_collect()?;
        let text = module::ports_and_body(module, &inner)
            .map_err(|problem| KernelError { block: module.name.clone(), problem })?;
        let key = (module.name.clone(), text);
        if let Some(name) = self.names.get(&key) {
            return Ok(name.clone());
        }
        let name = self.new_name(&module.name, place);
        self.definitions.push(format!(
            "{}module {name} {}",
            layout::comment("", &module.doc),
            key.1
        ));
        self.names.insert(key, name.clone());
        Ok(name)
    }

    /// The type's name; for its other sizes, with the place where each first appears.
    fn new_name(&mut self, type_name: &str, place: &str) -> String {
        let plain = format!("{}_{}", self.prefix, type_name.to_snake_case());
        let placed = format!("{plain}_{}", place.trim_end_matches(|c: char| !c.is_alphabetic()));
        let numbered = (2..).map(|number| format!("{placed}_{number}"));
        let mut names = [plain, placed.clone()].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(name.clone())).expect("numbers do not run out")
    }
}
