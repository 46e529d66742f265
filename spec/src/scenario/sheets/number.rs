//! Numbers as spreadsheets show them.

/// What groups thousands, besides the mark that is not the decimal one.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
/// How accounting formats show 0, and how people fill a diagonal.
const DASHES: [&str; 3] = ["-", "–", "—"];
/// No sum of such rates overflows.
const LARGEST: f64 = 1e300;

/// What stands before the decimals.
#[derive(Clone, Copy)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    /// The value of `1.5`, `1.5E-03`, `15%` or `1,500.5`, or of the same with a decimal comma.
    pub fn read(self, text: &str) -> Option<f64> {
        if DASHES.contains(&text) {
            return Some(0.0);
        }
        let (mark, other) = match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        };
        let (text, per) = text.strip_suffix('%').map_or((text, 1.0), |text| (text, 100.0));
        let text = text.trim_end().replace('−', "-");
        let (whole, decimals) = text.split_at(text.find(mark).unwrap_or(text.len()));
        let groups: Vec<_> = whole.split(|next| next == other || SPACERS.contains(&next)).collect();
        if groups.len() > 1 && !are_thousands(&groups) {
            return None;
        }
        let number: f64 = (groups.concat() + &decimals.replace(mark, ".")).parse().ok()?;
        (number.abs() <= LARGEST).then_some(number / per)
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches(['-', '+']);
    let three_digits = |group: &&str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(three_digits)
}
