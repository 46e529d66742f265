//! The register map as a C header.

use crosslane_spec::counters::{Counter, Fault};
use crosslane_spec::registers::Register;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;

pub fn header(scenario: &Scenario) -> String {
    let prefix = scenario.verilog.prefix.to_uppercase();
    let registers = Register::by_address().map(|register| address(&prefix, register)).join("\n");
    let cause = |&fault: &Fault| {
        format!("#define {prefix}_CAUSE_{fault} {}u /* {} */", fault as u8, fault.meaning())
    };
    let causes = Fault::ALL.iter().map(cause).join("\n");
    let counter = |&counter: &Counter| {
        let meaning = counter.describe().meaning;
        format!("#define {prefix}_COUNTER_{counter} {}u /* {meaning} */", counter as u8)
    };
    let counters = Counter::ALL.iter().map(counter).join("\n");
    format!(
        "/* Byte addresses on the AXI4-Lite port of {top}. Data ports count from 1.
 * Written by `crosslane gen`. */
#ifndef {prefix}_REGISTERS_H
#define {prefix}_REGISTERS_H

{registers}
{causes}

{counters}

#endif
",
        top = crate::top_module(scenario),
    )
}

fn address(prefix: &str, register: Register) -> String {
    let description = register.describe();
    let (indices, base) = (description.indices, format!("0x{:06X}ul", description.base));
    let definition = if indices.is_empty() {
        format!(" {base}")
    } else {
        let names = indices.iter().map(|index| index.name).join(", ");
        let offsets =
            indices.iter().map(|index| format!("({}) * 0x{:X}ul", index.name, 1 << index.shift));
        format!("({names}) ({base} + {})", offsets.format(" + "))
    };
    format!(
        "/* {} ({}-bit, {}) */\n#define {prefix}_{register}{definition}\n",
        description.meaning, description.bits, description.access
    )
}
