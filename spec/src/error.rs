//! The error for a setting that cannot be used.

/// A setting that cannot be used, why, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {cause}; {fix}")]
pub struct SettingError {
    /// The scenario key, such as `switch.ports`.
    pub key: String,
    /// What is wrong with its value.
    pub cause: String,
    /// What to change.
    pub fix: String,
}

impl SettingError {
    /// An error about `key`.
    pub fn new(key: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { key: key.into(), cause: cause.into(), fix: fix.into() }
    }

    /// Refuses a `value` of `key` that lies outside `range`.
    pub fn check_range<T: PartialOrd + std::fmt::Display>(
        key: &str,
        value: T,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let fix = format!("use {} to {}", range.start(), range.end());
        Err(Self::new(key, format!("{value} is out of range"), fix))
    }
}
