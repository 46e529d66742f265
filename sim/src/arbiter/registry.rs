//! The arbiters that a program adds to the built-in ones.

use std::fmt;
use std::sync::Arc;

use crosslane_spec::{ArbiterKind, SettingError};

use super::Arbiter;

const LONGEST_NAME: usize = 32;

/// What an arbiter is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Inputs, and as many outputs: 2 to 64.
    pub ports: usize,
    /// Every lane in its requests is below this.
    pub lanes: usize,
    /// The run's seed, from which any random choice must follow.
    pub seed: u64,
}

pub(super) type Constructor = Arc<dyn Fn(Setup) -> Box<dyn Arbiter> + Send + Sync>;

/// Arbiters written in Rust, by name.
#[derive(Clone, Default)]
pub struct Registry(Vec<(String, Constructor)>);

impl Registry {
    /// No arbiters yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an arbiter. `construct` gives it as it is after reset, and is called for each run.
    pub fn with<A: Arbiter + 'static>(
        mut self,
        name: &str,
        construct: impl Fn(Setup) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.push((name.into(), Arc::new(move |setup| Box::new(construct(setup)))));
        self
    }

    /// The names, in the order that they were added.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Checks that every name can be typed, and means one arbiter.
    pub fn check(&self) -> Result<(), SettingError> {
        for (at, (name, _)) in self.0.iter().enumerate() {
            let refuse = |cause, fix: &str| {
                let cause = format!("this program registers `{name}`, which {cause}");
                Err(SettingError::new("switch.arbiter", cause, fix))
            };
            let plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.chars().all(|next| next.is_ascii_alphanumeric() || "-_".contains(next));
            if !plain || name.len() > LONGEST_NAME {
                let fix = format!(
                    "use a letter, then letters, digits, `-` or `_`, {LONGEST_NAME} at most"
                );
                return refuse("cannot be typed as a name", &fix);
            }
            let mut earlier = self.0[..at].iter().map(|(name, _)| name.as_str()).chain(["verilog"]);
            if name.parse::<ArbiterKind>().is_ok()
                || earlier.any(|it| it.eq_ignore_ascii_case(name))
            {
                return refuse("is taken", "choose another name");
            }
        }
        Ok(())
    }

    pub(super) fn constructor(&self, name: &str) -> Result<Constructor, SettingError> {
        self.check()?;
        let (_, constructor) = self.0.iter().find(|(known, _)| known == name).ok_or_else(|| {
            let fix = "add it to the `Registry` that the run is given";
            SettingError::new("switch.arbiter", format!("`{name}` is not registered"), fix)
        })?;
        Ok(constructor.clone())
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names().fmt(f)
    }
}
