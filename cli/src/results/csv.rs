//! A table as CSV.

use anyhow::Result;
use itertools::{Itertools, chain, iproduct};

use super::Table;
use super::pool::{Pool, interval_of};
use super::row::{field, length, plain};

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

impl Table {
    /// The settings that tell the rows apart, the figures, and then the other settings.
    pub fn csv(&self) -> Result<String> {
        let figures = self.fields.iter().flat_map(|&(name, pool)| self.columns(name.into(), pool));
        let figures = figures.chain(["error".into()]).collect_vec();
        let others = self.rows[0].keys().filter(|key| !self.keys.contains(&key.as_str()));
        let others = others.collect_vec();

        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(chain![
            self.keys.iter().map(|key| key.to_string()),
            figures.iter().map(|name| name.replace('.', "_")),
            others.clone(),
        ])?;
        for row in &self.rows {
            let cells = chain![
                self.keys.iter().map(|key| row.setting(key)),
                figures.iter().map(|name| plain(field(&row.figures, name))),
                others.iter().map(|key| row.setting(key)),
            ];
            csv.write_record(cells.map(inert))?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }

    /// The dotted names of a field's columns. A list has as many entries as in its longest row.
    fn columns(&self, name: String, pool: Pool) -> Vec<String> {
        match pool {
            Pool::Interval => vec![name.clone(), interval_of(&name)],
            Pool::Any(part) => vec![format!("{name}.{part}")],
            Pool::Each(fields) => {
                let longest = self.rows.iter().map(|row| length(field(&row.figures, &name))).max();
                iproduct!(0..longest.unwrap_or_default(), fields)
                    .flat_map(|(at, &(part, pool))| {
                        self.columns(format!("{name}.{at}.{part}"), pool)
                    })
                    .collect()
            }
            _ => vec![name],
        }
    }
}

/// No figure is negative, so only text is ever quoted.
fn inert(cell: String) -> String {
    if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_becomes_text_and_a_number_stays() {
        let cells = ["=1+1.csv", "@a.v", "-b.v", "1e-9", "a=b"].map(|cell| inert(cell.into()));
        assert_eq!(cells, ["'=1+1.csv", "'@a.v", "'-b.v", "1e-9", "a=b"]);
    }
}
