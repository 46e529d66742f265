//! The top module, which names the board's pins and holds the vendor's PLL.

use crosslane_hw::hdl::{Direction, Module};

use super::pll::{Pll, Primitive};
use crate::verilog::layout::{INDENT, comment, list};

/// The module `name` around `self_test`, whose Verilog module is called `inner`.
pub fn top(name: &str, about: &str, pll: &Pll, self_test: &Module, inner: &str) -> String {
    let mut pins = vec![(Some("The board's clock."), "input wire oscillator".to_string())];
    let mut connections = vec![(None, ".clock(clock)".to_string())];
    for net in &self_test.nets {
        let direction = match net.direction {
            Direction::Input => "input",
            Direction::Output => "output",
            Direction::Internal => continue,
        };
        connections.push((None, format!(".{0}({0})", net.name)));
        if net.name != "locked" {
            pins.push((net.doc.as_deref(), format!("{direction} wire {}", net.name)));
        }
    }
    format!(
        "{}module {name} {}{INDENT}wire clock;\n{INDENT}wire locked;\n\n{}\n\
         {INDENT}{inner} self_test {}endmodule\n",
        comment("", about),
        list("", &pins),
        match pll.primitive {
            Primitive::Ecp5 => ecp5(pll),
            Primitive::Ice40 => ice40(pll),
        },
        list(INDENT, &connections),
    )
}

fn ecp5(pll: &Pll) -> String {
    let Pll { input_divider, feedback_divider, output_divider, .. } = pll;
    format!(
        r#"    (* ICP_CURRENT = "12", LPF_RESISTOR = "8" *)
    (* MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV({input_divider}),
        .CLKFB_DIV({feedback_divider}),
        .CLKOP_DIV({output_divider}),
        .CLKOP_CPHASE({phase}),
        .CLKOP_ENABLE("ENABLED"),
        .FEEDBK_PATH("CLKOP")
    ) pll (
        .CLKI(oscillator),
        .CLKFB(clock),
        .RST(1'b0),
        .STDBY(1'b0),
        .PHASESEL0(1'b0),
        .PHASESEL1(1'b0),
        .PHASEDIR(1'b1),
        .PHASESTEP(1'b1),
        .PHASELOADREG(1'b1),
        .PLLWAKESYNC(1'b0),
        .ENCLKOP(1'b0),
        .CLKOP(clock),
        .LOCK(locked)
    );
"#,
        phase = output_divider / 2,
    )
}

fn ice40(pll: &Pll) -> String {
    // Filter range 1 is for a phase detector below 17 MHz, which the board's clock never reaches.
    format!(
        r#"    SB_PLL40_CORE #(
        .FEEDBACK_PATH("SIMPLE"),
        .DIVR(4'd{}),
        .DIVF(7'd{}),
        .DIVQ(3'd{}),
        .FILTER_RANGE(3'd1)
    ) pll (
        .REFERENCECLK(oscillator),
        .RESETB(1'b1),
        .BYPASS(1'b0),
        .PLLOUTGLOBAL(clock),
        .LOCK(locked)
    );
"#,
        pll.input_divider - 1,
        pll.feedback_divider - 1,
        pll.output_divider.ilog2(),
    )
}
