//! Writes a netlist as Verilog-2005, with identical modules merged.

mod expression;
pub mod layout;
mod module;
mod top;

use std::collections::{HashMap, HashSet};
use std::ptr;

use crosslane_hw::OUTSIDE_MODULE;
use crosslane_hw::hdl::{KernelError, Module};
use crosslane_spec::pin::Pin;
use crosslane_spec::scenario::{Scenario, Top};
use heck::ToSnakeCase;
use itertools::Itertools;

use crate::Error;
use crate::outside::OutsideVerilog;

pub fn file(scenario: &Scenario, pins: &[Pin], core: &Module) -> Result<String, Error> {
    let name = crate::top_module(scenario);
    // Other tops go into one design with a switch, and have blocks of the same names as its own.
    let prefix = if scenario.top() == Top::Switch { &scenario.verilog.prefix } else { &name };
    wrapped(scenario, core, prefix, &name, |inner| top::top(scenario, pins, core, inner))
}

/// `core` and all inside it, named from `prefix`, below the module `name`, which `top` writes from
/// the name of `core`'s.
pub fn wrapped(
    scenario: &Scenario,
    core: &Module,
    prefix: &str,
    name: &str,
    top: impl FnOnce(&str) -> String,
) -> Result<String, Error> {
    let mut library = Library::new(scenario, prefix)?;
    library.taken.insert(name.into());
    let core = library.add(core, "core")?;
    library.definitions.push(top(&core));
    library.into_text()
}

/// A design whose outermost block is its top module.
pub fn design(scenario: &Scenario, top: &Module) -> Result<String, Error> {
    let mut library = Library::new(scenario, &scenario.verilog.prefix)?;
    library.add(top, "top")?;
    library.into_text()
}

/// The name of the first module of a Rust type.
pub fn module_name(prefix: &str, type_name: &str) -> String {
    format!("{prefix}_{}", type_name.to_snake_case())
}

/// The distinct modules so far, each after those that it uses.
#[derive(Default)]
struct Library<'a> {
    prefix: &'a str,
    outside: Option<OutsideVerilog>,
    uses_outside: bool,
    /// By type and text.
    names: HashMap<(String, String), String>,
    /// By address: the instances of a fabric's switches share their netlist.
    seen: HashMap<*const Module, String>,
    taken: HashSet<String>,
    definitions: Vec<String>,
}

impl<'a> Library<'a> {
    fn new(scenario: &Scenario, prefix: &'a str) -> Result<Self, Error> {
        let outside = OutsideVerilog::of(&scenario.switch)?;
        Ok(Self { prefix, outside, ..Self::default() })
    }

    fn into_text(self) -> Result<String, Error> {
        let modules = self.definitions.iter().rev().format("\n");
        let ours = format!("`default_nettype none\n\n{modules}\n`default_nettype wire\n");
        let Some(outside) = self.outside.filter(|_| self.uses_outside) else { return Ok(ours) };
        outside.check_names(&self.taken)?;
        // The user's text comes last, where its directives and macros cannot reach ours.
        Ok(format!("{ours}\n{}`resetall\n", outside.text()))
    }

    /// Returns the name of the Verilog module for the instance `place` of `module`.
    fn add(&mut self, module: &Module, place: &str) -> Result<String, KernelError> {
        if let Some(name) = self.seen.get(&ptr::from_ref(module)) {
            return Ok(name.clone());
        }
        let name = self.define(module, place)?;
        self.seen.insert(module, name.clone());
        Ok(name)
    }

    fn define(&mut self, module: &Module, place: &str) -> Result<String, KernelError> {
        let inner = module.instances.iter().map(|inner| self.add(&inner.module, &inner.name));
        let inner: Vec<_> = inner.try_collect()?;
        let mut text = module::ports_and_body(module, &inner)
            .map_err(|problem| KernelError { block: module.name.clone(), problem })?;
        if let Some(outside) = &self.outside {
            self.uses_outside |= text.contains(OUTSIDE_MODULE);
            text = text.replace(OUTSIDE_MODULE, outside.module());
        }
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
        let plain = module_name(self.prefix, type_name);
        let placed = format!("{plain}_{}", place.trim_end_matches(|c: char| !c.is_alphabetic()));
        let numbered = (2..).map(|number| format!("{placed}_{number}"));
        let mut names = [plain, placed.clone()].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(name.clone())).expect("numbers do not run out")
    }
}
