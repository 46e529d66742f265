//! Lane settings from the `opensm.conf` of a real fabric.

mod lines;
mod reading;
#[cfg(test)]
mod tests;
mod value;

use itertools::{Itertools, chain};

use self::lines::Line;
use self::value::{DROP, Value};
use super::{Error, Place};
use crate::InputFile;

/// What a file sets.
#[derive(Clone, Debug)]
pub(super) struct OpensmConf {
    file: String,
    /// The lanes that `max_op_vls` allows.
    most_lanes: u8,
    pub choices: Vec<Choice>,
    /// Lines about lanes that have no effect, and why.
    left_out: Vec<(Line, String)>,
    /// How the file as a whole was read.
    remark: Option<&'static str>,
    /// How many lines are not about lanes.
    others: usize,
}

/// A scenario key, and the value that the file gives it.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub key: &'static str,
    value: Value,
    /// None for OpenSM's default.
    line: Option<Line>,
    remark: Option<&'static str>,
}

impl Choice {
    pub fn place(&self) -> Option<Place> {
        self.line.as_ref().map(|line| line.place.clone())
    }

    fn origin(&self) -> String {
        self.line.as_ref().map_or("OpenSM's default".into(), Line::to_string)
    }
}

impl OpensmConf {
    pub fn read(file: &InputFile) -> Result<Self, Error> {
        reading::read(file)
    }

    /// The value of `choice` on a switch of so many `lanes`, as a flag would give it.
    pub fn text(&self, choice: &Choice, lanes: usize) -> String {
        choice.value.text(self.operational(lanes))
    }

    /// What is applied to switches of each number of `lanes`, and what is left out and why.
    pub fn account(&self, lanes: &[usize], objection: impl Fn(&str) -> Option<String>) -> String {
        let applied = self.choices.iter().filter(|choice| objection(choice.key).is_none());
        let applied = applied.cartesian_product(lanes);
        let applied = applied.map(|(choice, &lanes)| self.describe(choice, lanes)).unique();
        let unused = self.choices.iter().filter_map(|choice| {
            Some(format!("left out {}: {}", choice.origin(), objection(choice.key)?))
        });
        let left_out = self.left_out.iter().map(|(line, why)| format!("left out {line}: {why}"));
        let others = format!("lines that are not about lanes: {}", self.others);
        let remark = self.remark.map(|remark| format!(" {remark}")).unwrap_or_default();
        let heading = format!("read {}{remark}", self.file);
        chain![[heading], applied, unused, left_out, (self.others > 0).then_some(others)]
            .join("\n  ")
    }

    fn describe(&self, choice: &Choice, lanes: usize) -> String {
        let text = self.text(choice, lanes);
        let folding = (text != choice.value.text(DROP)).then(|| {
            let operational = self.operational(lanes);
            let cause =
                if usize::from(operational) < lanes { "max_op_vls" } else { "switch.lanes" };
            let plural = if operational > 1 { "s" } else { "" };
            format!("folded onto {operational} lane{plural} for {cause}")
        });
        let notes = chain![[choice.origin()], choice.remark.map(String::from), folding].join("; ");
        format!("applied {} = {text} ({notes})", choice.key)
    }

    fn operational(&self, lanes: usize) -> u8 {
        lanes.clamp(1, self.most_lanes.into()) as u8
    }
}
