//! One module: its ports, declarations, instances, assignments and registers.

use std::collections::HashSet;

use crosslane_hw::hdl::{Direction, Expr, Instance, Module, Net};
use itertools::Itertools;

use super::expression::{Printer, Result};
use super::layout::{INDENT, comment, line, list, range};

/// All of a module's text after its name. `inner` names the module of each instance.
pub fn ports_and_body(module: &Module, inner: &[String]) -> Result<String> {
    let ports = module.nets.iter().filter(|net| net.direction != Direction::Internal);
    let ports = ports.map(|net| (net.doc.as_deref(), declaration(net)));
    let clock = is_clocked(module).then(|| (None, "input wire clock".to_string()));
    let ports = list("", &clock.into_iter().chain(ports).collect_vec());
    let body = match &module.verbatim {
        Some(text) => text.lines().map(|text| line(INDENT, text)).collect(),
        None => body(module, inner)?,
    };
    Ok(format!("{ports}{body}endmodule\n"))
}

fn is_clocked(module: &Module) -> bool {
    module.verbatim.is_some()
        || module.nets.iter().any(|net| net.register)
        || module.instances.iter().any(|instance| is_clocked(&instance.module))
}

fn declaration(net: &Net) -> String {
    let direction = match net.direction {
        Direction::Input => "input ",
        Direction::Output => "output ",
        Direction::Internal => "",
    };
    let storage = if net.register { "reg" } else { "wire" };
    format!("{direction}{storage} {}{}", range(net.bits), net.name)
}

/// The wires that carry an instance's outputs.
fn outputs(instance: &Instance) -> impl Iterator<Item = Net> {
    let outputs = instance.module.nets.iter().filter(|net| net.direction == Direction::Output);
    outputs.map(|net| Net {
        name: format!("{}_{}", instance.name, net.name),
        doc: None,
        bits: net.bits,
        direction: Direction::Internal,
        register: false,
        driver: None,
    })
}

fn body(module: &Module, inner: &[String]) -> Result<String> {
    let from_instances = module.instances.iter().flat_map(outputs).collect_vec();
    let nets = || module.nets.iter().chain(&from_instances);
    let mut names = HashSet::new();
    let instances = module.instances.iter().map(|instance| &instance.name);
    if let Some(name) =
        nets().map(|net| &net.name).chain(instances).find(|name| !names.insert(*name))
    {
        return Err(format!("two things are named `{name}`"));
    }

    let mut printer = Printer::new(nets());
    let internal = nets().filter(|net| net.direction == Direction::Internal);
    let declarations = internal.map(|net| {
        comment(INDENT, net.doc.as_deref().unwrap_or_default())
            + &line(INDENT, &(declaration(net) + ";"))
    });
    let mut sections = vec![declarations.collect::<String>()];
    for (instance, name) in module.instances.iter().zip(inner) {
        sections.push(format!(
            "{INDENT}{name} {} {}",
            instance.name,
            connections(instance, &mut printer)?
        ));
    }

    let (mut assignments, mut updates) = (String::new(), String::new());
    for (net, driver) in module.nets.iter().filter_map(|net| Some((net, net.driver.as_ref()?))) {
        if net.register {
            updates += &update(net, driver, &INDENT.repeat(2), "", &mut printer)?;
        } else {
            let value = printer.value(driver, net.bits)?;
            assignments += &line(INDENT, &format!("assign {} = {value};", net.name));
        }
    }
    sections.push(assignments);
    if !updates.is_empty() {
        sections.push(format!("{INDENT}always @(posedge clock) begin\n{updates}{INDENT}end\n"));
    }

    let inside = nets().filter(|net| net.direction != Direction::Output);
    let unread = inside.flat_map(|net| printer.unread(net)).collect_vec();
    if !unread.is_empty() {
        sections.push(line(INDENT, &format!("wire unused = &{{1'b0, {}}};", unread.join(", "))));
    }
    Ok(sections.iter().filter(|section| !section.is_empty()).join("\n"))
}

fn connections(instance: &Instance, printer: &mut Printer) -> Result<String> {
    let mut connections = Vec::new();
    if is_clocked(&instance.module) {
        connections.push((None, ".clock(clock)".into()));
    }
    let mut inputs = instance.inputs.iter();
    for net in &instance.module.nets {
        let other_end = match net.direction {
            Direction::Input => {
                printer.value(inputs.next().expect("a driver an input"), net.bits)?
            }
            Direction::Output => format!("{}_{}", instance.name, net.name),
            Direction::Internal => continue,
        };
        connections.push((None, format!(".{}({other_end})", net.name)));
    }
    Ok(list(INDENT, &connections))
}

/// A register's next value as `if` statements that leave out the cases where it holds.
/// `lead` is what comes before them on their first line.
fn update(
    net: &Net,
    next: &Expr,
    indent: &str,
    lead: &str,
    printer: &mut Printer,
) -> Result<String> {
    let holds = |value: &Expr| matches!(value, Expr::Slice(slice) if *slice.net == net.name && slice.bits == net.bits);
    let Expr::Mux(condition, then, otherwise) = next else {
        let value = printer.value(next, net.bits)?;
        return Ok(line(indent, &format!("{lead}{} <= {value};", net.name)));
    };
    let (condition, then, otherwise) = match holds(then) {
        true => (&Expr::Not(condition.clone()), otherwise, then),
        false => (&**condition, then, otherwise),
    };
    let test = format!("{lead}if ({}) ", printer.value(condition, 1)?);
    let mut text = if matches!(**then, Expr::Mux(..)) {
        let nested = update(net, then, &format!("{indent}{INDENT}"), "", printer)?;
        line(indent, &(test + "begin")) + &nested + &line(indent, "end")
    } else {
        update(net, then, indent, &test, printer)?
    };
    if !holds(otherwise) {
        text += &update(net, otherwise, indent, "else ", printer)?;
    }
    Ok(text)
}
