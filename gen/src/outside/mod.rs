//! A user's Verilog arbiter: which of its modules that is, and its text as the tools get it.

#[cfg(test)]
mod tests;
mod tokens;

use std::collections::HashSet;

use crosslane_spec::{InputFile, SwitchConfig, arbiter_pins};
use itertools::Itertools;

use self::tokens::{Module, Token, tokens};

/// The parameter that tells the module its size.
pub const PARAMETER: &str = "PORTS";
/// What would tie the Verilog to other files.
const READERS: [&str; 3] = ["`include", "$readmemb", "$readmemh"];
/// What no hardware does, and no seed would fix.
const DICE: [&str; 3] = ["$random", "$urandom", "$urandom_range"];
/// Keywords of SystemVerilog that are good names in Verilog-2005.
const NEWER_KEYWORDS: [&str; 15] = [
    "before", "bit", "byte", "cross", "dist", "final", "local", "matches", "priority", "rand",
    "ref", "sequence", "type", "unique", "within",
];
/// Those of them that a range may follow as keywords.
const RANGED_KEYWORDS: [&str; 2] = ["bit", "ref"];

/// A user's Verilog that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}; {fix}")]
pub struct Flaw {
    file: String,
    line: usize,
    cause: String,
    fix: String,
}

/// A file that holds an arbiter.
#[derive(Clone, Debug)]
pub struct OutsideVerilog {
    file: InputFile,
    source: String,
    /// Every module in it, with its line.
    modules: Vec<(String, usize)>,
    /// Which of them is the arbiter.
    top: usize,
    system_verilog: bool,
}

impl OutsideVerilog {
    /// The Verilog that is a switch's arbiter, if it has any.
    pub fn of(config: &SwitchConfig) -> Result<Option<Self>, Flaw> {
        config.arbiter_verilog().map(Self::read).transpose()
    }

    /// Finds the arbiter in a file. Its syntax and its ports' widths are left to Verilator.
    pub fn read(file: &InputFile) -> Result<Self, Flaw> {
        let source = String::from_utf8_lossy(&file.bytes);
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let tokens = tokens(&source);
        tokens.iter().try_for_each(|token| check_word(file, token))?;
        let modules = Module::all(&tokens);
        let top = find_arbiter(file, &modules)?;

        let Token { text: name, line } = modules[top].name;
        if !modules[top].has_parameter(PARAMETER) {
            let cause = format!("the module `{name}` has no parameter `{PARAMETER}`");
            return Err(flaw(file, line, cause, format!("declare `parameter {PARAMETER} = 4`")));
        }
        let system_verilog =
            !tokens.windows(2).any(|pair| is_keyword_as_name(pair[0].text, pair[1].text));
        let modules = modules.iter().map(|module| (module.name.text.into(), module.name.line));
        Ok(Self { file: file.clone(), modules: modules.collect(), top, system_verilog, source })
    }

    /// The name of the arbiter's module.
    pub fn module(&self) -> &str {
        &self.modules[self.top].0
    }

    /// Whether to read it as SystemVerilog, which is so unless it uses a keyword of that as a name.
    pub fn is_system_verilog(&self) -> bool {
        self.system_verilog
    }

    /// The text to put at the end of another file. Tools report the user's own file and lines.
    pub fn text(&self) -> String {
        let text = format!("`line 1 \"{}\" 0\n{}\n", self.file.plain_name(), self.source);
        if self.system_verilog {
            return text;
        }
        let for_verilator = |directive| format!("`ifdef VERILATOR\n{directive}\n`endif\n");
        for_verilator("`begin_keywords \"1364-2005\"") + &text + &for_verilator("`end_keywords")
    }

    /// A flaw of the arbiter's `port`, at the line that declares it.
    pub fn port_flaw(&self, port: &str, cause: String, fix: String) -> Flaw {
        let tokens = tokens(&self.source);
        let module = &Module::all(&tokens)[self.top];
        flaw(&self.file, module.find(port).unwrap_or(module.name).line, cause, fix)
    }

    /// Refuses a module that has one of the names `taken`.
    pub(crate) fn check_names(&self, taken: &HashSet<String>) -> Result<(), Flaw> {
        let Some((name, line)) = self.modules.iter().find(|(name, _)| taken.contains(name)) else {
            return Ok(());
        };
        let cause = format!("Crosslane writes a module named `{name}` too");
        Err(flaw(&self.file, *line, cause, "rename yours, or give another --prefix"))
    }
}

fn flaw(file: &InputFile, line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Flaw {
    Flaw { file: file.to_string(), line, cause: cause.into(), fix: fix.into() }
}

fn is_keyword_as_name(word: &str, next: &str) -> bool {
    let is_indexed = next == "[" && !RANGED_KEYWORDS.contains(&word);
    NEWER_KEYWORDS.contains(&word) && (is_indexed || [";", ",", "=", "<"].contains(&next))
}

fn check_word(file: &InputFile, &Token { text, line }: &Token) -> Result<(), Flaw> {
    let (cause, fix) = match text {
        "\0" => ("this is not plain text".into(), "save it as UTF-8, not UTF-16"),
        _ if READERS.contains(&text) => {
            (format!("{text} needs another file"), "put all that the arbiter needs in this one")
        }
        _ if DICE.contains(&text) => (
            format!("{text} has no form in hardware"),
            "use a generator of your own, such as an LFSR",
        ),
        _ => return Ok(()),
    };
    Err(flaw(file, line, cause, fix))
}

/// Of the modules that no other uses, the one that names the most of an arbiter's ports.
fn find_arbiter(file: &InputFile, modules: &[Module]) -> Result<usize, Flaw> {
    let designs = modules.iter().filter(|module| module.has_ports());
    let used: HashSet<_> = designs
        .flat_map(|module| module.instantiated().filter(|name| *name != module.name.text))
        .collect();
    let pins = arbiter_pins::outside(0);
    let likeness = |module: &Module| {
        (module.has_ports(), pins.iter().filter_map(|pin| module.find(pin.name)).count())
    };
    let roots = modules.iter().enumerate().filter(|(_, module)| !used.contains(module.name.text));
    // Under `ifdef, one module may be defined twice.
    let roots = roots.unique_by(|(_, module)| module.name.text);
    match roots.max_set_by_key(|(_, module)| likeness(module))[..] {
        [(only, _)] => Ok(only),
        [] => Err(flaw(file, 1, "there is no module in it", "name a Verilog file")),
        [(_, first), (_, second), ..] => {
            let cause = format!(
                "either `{}` or `{}` could be the arbiter",
                first.name.text, second.name.text
            );
            Err(flaw(file, second.name.line, cause, "keep one, with the modules that it uses"))
        }
    }
}
