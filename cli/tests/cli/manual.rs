//! The manual and the examples keep up with the program.

use std::fs;

use crosslane_spec::scenario::Scenario;

use crate::{Desk, has, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository("docs").join(name)).unwrap()
}

#[test]
fn the_key_table_lists_exactly_the_keys() {
    let file: toml::Table = Scenario::default().to_toml().parse().unwrap();
    let sections = file.iter().filter_map(|(name, value)| Some((name, value.as_table()?)));
    let keys: Vec<_> = sections
        .flat_map(|(section, words)| words.keys().map(move |word| format!("{section}.{word}")))
        .collect();
    let page = page("scenarios.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
    let listed: Vec<_> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(listed, keys);
}

#[test]
fn every_flag_is_in_the_manual() {
    let manual = page("commands.md") + &page("scenarios.md") + &page("sweeps.md");
    for command in ["gen", "cosim", "sim", "compare", "synth", "route", "check", "study"] {
        let help = Desk::new().text(&format!("{command} --help"));
        let words = help.split(|next: char| !next.is_ascii_lowercase() && next != '-');
        let flags: Vec<_> = words.filter(|word| word.starts_with("--")).collect();
        assert!(flags.contains(&"--ports"));
        has(&manual, &flags);
    }
}

#[test]
fn every_example_runs_as_its_comment_says() {
    let desk = Desk::new();
    fs::create_dir(desk.path("examples")).unwrap();
    fs::copy(repository("examples/racks.csv"), desk.path("examples/racks.csv")).unwrap();
    let files = fs::read_dir(repository("examples")).unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|kind| kind == "toml")) {
        let text = fs::read_to_string(&path).unwrap();
        desk.write(&format!("examples/{}", path.file_name().unwrap().display()), &text);
        let command = text.lines().find_map(|line| line.strip_prefix("#   crosslane ")).unwrap();
        has(&desk.text(&format!("{command} --cycles 5000")), &["accepted"]);
    }
    assert!(!desk.list("examples").is_empty());
}
