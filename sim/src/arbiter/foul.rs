//! A round in which an arbiter went wrong.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{Match, Requests};

/// Pairs of an input and an output, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub Vec<Match>);

impl Pairs {
    /// How to read them. The switch's own ports count from 1, so this must go with them.
    pub const LEGEND: &str = "(input>outputs, with ports counted from 0)";
}

impl FromIterator<Match> for Pairs {
    fn from_iter<I: IntoIterator<Item = Match>>(pairs: I) -> Self {
        Self(pairs.into_iter().sorted_by_key(|pair| (pair.input, pair.output)).collect())
    }
}

/// Each input and its outputs: `0>1,3 2>1`.
impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("none");
        }
        let inputs = self.0.chunk_by(|one, next| one.input == next.input).map(|pairs| {
            format!("{}>{}", pairs[0].input, pairs.iter().map(|pair| pair.output).format(","))
        });
        inputs.format(" ").fmt(f)
    }
}

impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|pair| [pair.input, pair.output]))
    }
}

/// What an arbiter did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each message shows its fields")]
pub enum Offence {
    /// Its match breaks the rules.
    #[error("made an illegal match: {reason}")]
    IllegalMatch { reason: String, matched: Pairs },
    /// Its match is legal, but not its model's.
    #[error("differs from the model `{model}`")]
    DifferentMatch { model: String, expected: Pairs, matched: Pairs },
    /// It panicked, or ended its simulation.
    #[error("stopped: {reason}")]
    ArbiterStopped { reason: String },
}

impl Offence {
    /// The first rule that `matches` breaks.
    pub(super) fn among(matches: &[Match], requests: &Requests) -> Option<Self> {
        let (mut inputs, mut outputs) = (0u64, 0u64);
        let seen = |set: &mut u64, port: usize| std::mem::replace(set, *set | 1 << port) == *set;
        let reason = matches.iter().find_map(|&Match { input, output }| {
            if input.max(output) >= requests.ports() {
                Some(format!("{input}>{output} is beyond the last port, {}", requests.ports() - 1))
            } else if !requests.contains(input, output) {
                Some(format!("input {input} did not request output {output}"))
            } else if seen(&mut inputs, input) {
                Some(format!("input {input} is matched twice"))
            } else {
                seen(&mut outputs, output).then(|| format!("output {output} is matched twice"))
            }
        })?;
        Some(Self::IllegalMatch { reason, matched: matches.iter().copied().collect() })
    }
}

/// An offence, with its culprit and all that it was shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Foul {
    /// The arbiter's name, or its file.
    pub arbiter: String,
    /// What it did.
    #[serde(flatten)]
    pub offence: Offence,
    /// The round's requests.
    pub requests: Pairs,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { arbiter, offence, requests } = self;
        writeln!(f, "the arbiter `{arbiter}` {offence}")?;
        writeln!(f, "  requests  {requests}")?;
        if let Offence::DifferentMatch { expected, .. } = offence {
            writeln!(f, "  expected  {expected}")?;
        }
        if let Offence::IllegalMatch { matched, .. } | Offence::DifferentMatch { matched, .. } =
            offence
        {
            writeln!(f, "  matched   {matched}")?;
        }
        write!(f, "  {}", Pairs::LEGEND)
    }
}
