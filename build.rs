//! Cuts each loop's function and each lesson's scenario out of their files, so that the page shows
//! the code that runs, and the wasm carries no prose.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let out = PathBuf::from(env::var("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("listings.rs"), listings()).expect("OUT_DIR is writable");
    fs::write(out.join("lessons.rs"), lessons()).expect("OUT_DIR is writable");
}

fn files_in(folder: &str, extension: &str) -> Vec<(String, String)> {
    println!("cargo::rerun-if-changed={folder}");
    let entries = fs::read_dir(folder).expect("the folder is part of the source");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("readable").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    let name = |path: &Path| path.file_stem().expect("a file").to_string_lossy().replace('_', "-");
    paths.iter().map(|path| (name(path), fs::read_to_string(path).expect("UTF-8"))).collect()
}

fn listings() -> String {
    let mut table = String::from("&[");
    for (name, source) in
        ["src/loops", "src/loops/engines"].into_iter().flat_map(|folder| files_in(folder, "rs"))
    {
        let lines: Vec<&str> = source.lines().collect();
        let Some(first) = lines.iter().position(|line| line.starts_with("async fn ")) else {
            continue;
        };
        let length =
            lines[first..].iter().position(|line| *line == "}").expect("the function ends");
        let listing = &lines[first..=first + length];
        let (first_line, text, lets) = (first + 1, listing.join("\n"), lets_in(listing));
        write!(
            table,
            "Listing {{ name: {name:?}, first_line: {first_line}, lets: &{lets:?}, \
            #[cfg(feature = \"full\")] text: {text:?} }},"
        )
        .expect("a String takes any text");
    }
    table + "]"
}

/// For each `let` without `mut`: its name, its line, the last line of its block, and a bit for each later line that uses it.
fn lets_in<'a>(listing: &[&'a str]) -> Vec<(&'a str, usize, usize, u64)> {
    let words =
        |line: &'a str| line.split([' ', '(', ')', ',', ';']).filter(|word| !word.is_empty());
    let indent = |line: &str| line.len() - line.trim_start().len();
    let declared = listing.iter().enumerate().filter_map(|(place, line)| {
        let ["let", name, ..] = words(line).collect::<Vec<_>>()[..] else { return None };
        let block = listing[place + 1..].iter().take_while(|later| indent(later) >= indent(line));
        let uses =
            block.clone().zip(place + 1..).filter(|(line, _)| words(line).any(|word| word == name));
        (name != "mut")
            .then(|| (name, place, place + block.count(), uses.map(|(_, at)| 1 << at).sum()))
    });
    declared.collect()
}

fn lessons() -> String {
    let mut table = String::from("&[");
    for (id, source) in files_in("src/lessons", "md") {
        let scenario = source.lines().find_map(|line| line.strip_prefix("scenario: "));
        let scenario = scenario.unwrap_or_else(|| panic!("lesson {id} has no scenario"));
        // The element fetches the full build for a lesson with a GPU, so the lean one only lists it.
        let is_lean = env::var_os("CARGO_FEATURE_FULL").is_none();
        let scenario = if is_lean && scenario.contains(" gpu=") { "" } else { scenario };
        write!(table, "({id:?}, {scenario:?}),").expect("a String takes any text");
    }
    table + "]"
}
