//! Lines, comments and ranges.

use itertools::Itertools;
use textwrap::{Options, WordSplitter};

pub const INDENT: &str = "    ";
const COLUMNS: usize = 100;

/// A statement, folded at its spaces.
pub fn line(indent: &str, text: &str) -> String {
    fold(text, indent, &format!("{indent}{INDENT}"))
}

/// A comment, with the paragraphs of `text`.
pub fn comment(indent: &str, text: &str) -> String {
    let lead = format!("{indent}// ");
    // Verilog source is ASCII.
    let text = text.replace('−', "-");
    let paragraphs = text.split("\n\n").filter(|paragraph| !paragraph.is_empty());
    paragraphs
        .map(|text| fold(&text.replace('\n', " "), &lead, &lead))
        .join(&format!("{indent}//\n"))
}

fn fold(text: &str, first: &str, rest: &str) -> String {
    let options = Options::new(COLUMNS).initial_indent(first).subsequent_indent(rest);
    textwrap::fill(text, options.break_words(false).word_splitter(WordSplitter::NoHyphenation))
        + "\n"
}

/// A declaration's range and the space after it; nothing for a single bit.
pub fn range(bits: usize) -> String {
    if bits == 1 { String::new() } else { format!("[{}:0] ", bits - 1) }
}

/// Some bits of a net that is `whole` bits wide.
pub fn part(net: &str, whole: usize, low: usize, bits: usize) -> String {
    match bits {
        _ if bits == whole => net.into(),
        1 => format!("{net}[{low}]"),
        _ => format!("{net}[{}:{low}]", low + bits - 1),
    }
}

/// The parenthesised list of a module's ports or an instance's connections. Each item comes after
/// its comment, if it has one.
pub fn list(indent: &str, items: &[(Option<&str>, String)]) -> String {
    let inner = format!("{indent}{INDENT}");
    let lines = items.iter().enumerate().map(|(at, (doc, item))| {
        let comma = if at + 1 < items.len() { "," } else { "" };
        comment(&inner, doc.unwrap_or_default()) + &line(&inner, &format!("{item}{comma}"))
    });
    format!("(\n{}{indent});\n", lines.format(""))
}
