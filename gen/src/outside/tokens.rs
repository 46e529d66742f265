//! As much of Verilog's lexical rules as it takes to find modules and their names.

use std::sync::LazyLock;

use regex::Regex;

/// A comment, a string, a word with any leading `` ` `` or `$`, or any other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\\\S+|[`$]?[0-9A-Za-z_$]+|\S"#)
        .expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub line: usize,
}

/// All of `source` but its comments.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut line, mut counted) = (1, 0);
    let tokens = TOKEN.find_iter(source).map(|found| {
        line += source[counted..found.start()].matches('\n').count();
        counted = found.start();
        Token { text: found.as_str(), line }
    });
    tokens.filter(|token| !token.text.starts_with("//") && !token.text.starts_with("/*")).collect()
}

/// One module of a file.
pub struct Module<'a> {
    pub name: Token<'a>,
    body: &'a [Token<'a>],
}

impl<'a> Module<'a> {
    /// Each module among `tokens`.
    pub fn all(tokens: &'a [Token<'a>]) -> Vec<Self> {
        let modules = tokens.split(|token| token.text == "module").skip(1);
        let modules = modules.filter_map(|rest| {
            let whole = rest.split(|token| token.text == "endmodule").next()?;
            whole.split_first().map(|(&name, body)| Self { name, body })
        });
        modules.collect()
    }

    /// The first mention of `word`.
    pub fn find(&self, word: &str) -> Option<Token<'a>> {
        self.body.iter().copied().find(|token| token.text == word)
    }

    /// Whether it has ports, which a testbench has not.
    pub fn has_ports(&self) -> bool {
        self.find("input").or(self.find("output")).is_some()
    }

    /// The words that can be the module of an instance: parameters or another word follow them.
    pub fn instantiated(&self) -> impl Iterator<Item = &'a str> {
        let follows = |first: char| first.is_alphabetic() || matches!(first, '#' | '_');
        let pairs = self.body.windows(2).filter(move |pair| pair[1].text.starts_with(follows));
        pairs.map(|pair| pair[0].text)
    }

    /// Whether an instance can set `name`.
    pub fn has_parameter(&self, name: &str) -> bool {
        let assigned =
            |pair: &[Token]| pair[0].text == name && ["=", ")", ","].contains(&pair[1].text);
        self.body.windows(2).position(assigned).is_some_and(|at| {
            let mut before = self.body[..at].iter().rev().map(|token| token.text);
            let declarer = before.find(|word| ["parameter", "localparam", "#", ";"].contains(word));
            matches!(declarer, Some("parameter" | "#"))
        })
    }
}
