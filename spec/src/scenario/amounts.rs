//! Amounts of data, and their units.

use rust_decimal::Decimal;

use super::error::Refusal;
use super::parse;

/// The most that one message or flow carries.
pub const MOST_BYTES: u64 = 1 << 40;

const UNITS: [(&str, u64); 11] = [
    ("b", 1),
    ("byte", 1),
    ("bytes", 1),
    ("kb", 1_000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("tb", 1_000_000_000_000),
    ("kib", 1 << 10),
    ("mib", 1 << 20),
    ("gib", 1 << 30),
    ("tib", 1 << 40),
];

/// The bytes in the unit of this name.
pub fn unit(name: &str) -> Option<u64> {
    UNITS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, bytes)| bytes)
}

/// The number of a text such as `64 KiB`, and the bytes in its unit if it has one.
pub fn split(text: &str) -> (&str, Option<u64>) {
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    unit(&text[number.len()..]).map_or((text, None), |unit| (number.trim_end(), Some(unit)))
}

/// `4096`, `64KiB` or `1.5MB`.
pub fn bytes(text: &str) -> Result<u64, Refusal> {
    let (number, unit) = split(text.trim());
    let bytes = parse::decimal(number).and_then(|n| n.checked_mul(unit.unwrap_or(1).into()));
    let bytes = bytes.filter(Decimal::is_integer).and_then(|bytes| bytes.try_into().ok());
    bytes.ok_or_else(|| {
        Refusal::new(format!("`{text}` is not a number of bytes"), "write 4096, 64KiB or 1.5MB")
    })
}
