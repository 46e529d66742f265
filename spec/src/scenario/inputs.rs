//! A scenario's input files, as they travel with it to another folder.

use std::collections::HashSet;
use std::path::Path;

use super::Scenario;

/// Keeps the copies apart from the files that are written beside them.
const FOLDER: &str = "inputs";

impl Scenario {
    /// The same scenario, with each of its files named as a copy in the folder `inputs`.
    pub fn portable(&self) -> Self {
        let (mut portable, mut taken) = (self.clone(), HashSet::new());
        for file in portable.input_files() {
            let mut name = file.plain_name();
            while !taken.insert(name.to_ascii_lowercase()) {
                name.insert(0, '_');
            }
            file.path = Path::new(FOLDER).join(name);
        }
        portable
    }
}
