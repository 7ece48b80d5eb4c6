//! Bare numbers: typed, logged, or pasted from a spreadsheet.

use super::error::Read;
use super::format::{Format, Meaning};
use super::found::Found;
use super::numbers::{self, TimeUnit};
use super::parser::Parser;
use super::totals;
use crate::words::say;

const LONGEST_ENTRY: usize = 64;
/// After this many numbers with the same decimals, a last one with fewer looks cut off.
const ENOUGH_TO_TELL: u64 = 10;
/// As East Asian keyboards type them. None is ever a decimal mark.
const WIDE_SEPARATORS: [&str; 4] = ["，", "、", "；", "\u{3000}"];

pub(super) struct ListShape {
    pub unit: Option<TimeUnit>,
    pub meaning: Option<Meaning>,
    pub heading: String,
    pub has_known_heading: bool,
    pub first_line: u64,
    pub commas: Commas,
    /// With one number a line, spaces can only group its digits.
    pub is_column: bool,
    pub keeps_totals: bool,
    /// Each number has "fps" beside it.
    pub has_rate_labels: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Commas {
    Separate,
    /// Between digits they are decimal marks.
    Decimal,
    /// With one number a line, they can only group its digits.
    Group,
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace()
        || matches!(c, ';' | '|' | '"' | '[' | ']')
        || WIDE_SEPARATORS.iter().any(|wide| wide.starts_with(c))
}

/// What is left of "60 fps", "60fps" or "FPS: 60".
pub(super) fn without_rate_labels(text: &str) -> String {
    text.to_ascii_lowercase().replace("fps", "").replace([':', '='], "")
}

pub(super) struct List {
    commas: Commas,
    is_column: bool,
    keeps_totals: bool,
    has_rate_labels: bool,
    found: Found,
    entry: Vec<u8>,
    /// The last number waits, in case its unit follows after a space.
    pending: Option<numbers::Number>,
    line: u64,
    /// The line of the last number, and the last line whose numbers are totals.
    number_line: u64,
    totals_line: Option<u64>,
    /// A label such as "Average" has had no number yet.
    awaits_total: bool,
    /// The decimals of the latest numbers, and how many in a row had them.
    places: (usize, u64),
}

impl List {
    pub(super) fn new(shape: ListShape) -> List {
        let mut found = Found::new(Format::List, shape.unit, shape.meaning);
        if !shape.has_known_heading && !shape.heading.is_empty() {
            found.warnings.push(say!("Skipped the text above line {0}.", shape.first_line));
        }
        if shape.commas == Commas::Decimal {
            found.warnings.push(say!("Read the commas as decimal commas."));
        }
        found.column = shape.heading;
        List {
            commas: shape.commas,
            is_column: shape.is_column,
            keeps_totals: shape.keeps_totals,
            has_rate_labels: shape.has_rate_labels,
            number_line: 0,
            totals_line: None,
            awaits_total: false,
            found,
            entry: Vec::new(),
            pending: None,
            line: shape.first_line,
            places: (0, 0),
        }
    }

    fn number_in(&self, text: &str) -> Option<numbers::Number> {
        numbers::parse(text, self.commas == Commas::Decimal).filter(|_| text.len() <= LONGEST_ENTRY)
    }

    fn end_entry(&mut self) -> Read<()> {
        let entry = std::mem::take(&mut self.entry);
        let text = String::from_utf8_lossy(&entry);
        if text.contains(' ') && self.number_in(&text).is_none() {
            text.split(' ').try_for_each(|word| self.take_word(word))
        } else {
            self.take_word(&text)
        }
    }

    fn take_word(&mut self, word: &str) -> Read<()> {
        let unlabelled = self.has_rate_labels.then(|| without_rate_labels(word));
        let word = unlabelled.as_deref().unwrap_or(word).trim().trim_matches(',');
        if let Some(number) = self.number_in(word) {
            return self.take_number(number);
        }
        if let Some(unit) = TimeUnit::named(word) {
            if let Some(number) = &mut self.pending {
                number.unit = Some(unit);
            }
        } else if !self.keeps_totals && totals::is_label(word) {
            self.take_label()?;
        } else if !word.is_empty() {
            self.found.skip(self.line);
        }
        Ok(())
    }

    /// A label belongs to the number before it on its line, in a column, and otherwise to the next.
    fn take_label(&mut self) -> Read<()> {
        let follows_its_number = self.is_column && self.number_line == self.line;
        self.awaits_total = !follows_its_number;
        match self.pending.take() {
            Some(_) if follows_its_number => self.found.totals.note(self.line),
            Some(frame) => self.found.add([""; 3], frame)?,
            None => {}
        }
        Ok(())
    }

    fn take_number(&mut self, number: numbers::Number) -> Read<()> {
        self.number_line = self.line;
        if std::mem::take(&mut self.awaits_total) || self.totals_line == Some(self.line) {
            // In a column, all of the line is about the total. Elsewhere, frames may follow.
            self.totals_line = self.is_column.then_some(self.line);
            self.found.totals.note(self.line);
            return Ok(());
        }
        self.places =
            (number.places, if number.places == self.places.0 { self.places.1 + 1 } else { 1 });
        self.pending.replace(number).map_or(Ok(()), |earlier| self.found.add([""; 3], earlier))
    }

    fn separates(&self, byte: u8) -> bool {
        match byte {
            b',' => self.commas == Commas::Separate,
            b' ' => !self.is_column || self.entry.len() > LONGEST_ENTRY / 2,
            _ => is_separator(char::from(byte)),
        }
    }
}

impl Parser for List {
    fn push(&mut self, text: &[u8]) -> Read<()> {
        for &byte in text {
            if self.separates(byte) {
                self.end_entry()?;
                self.line += u64::from(byte == b'\n');
            } else if self.entry.len() <= LONGEST_ENTRY {
                self.entry.push(byte);
                let ends_entry = |wide: &&&str| self.entry.ends_with(wide.as_bytes());
                if let Some(wide) = WIDE_SEPARATORS.iter().find(ends_entry) {
                    self.entry.truncate(self.entry.len() - wide.len());
                    self.end_entry()?;
                }
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Read<Found> {
        let (usual, run) = self.places;
        self.end_entry()?;
        if run >= ENOUGH_TO_TELL && self.places.0 < usual {
            self.found.warnings.push(say!("The last number has fewer decimals than those before it, and may be cut off. It was kept."));
        }
        if let Some(last) = self.pending {
            self.found.add([""; 3], last)?;
        }
        Ok(self.found)
    }
}
