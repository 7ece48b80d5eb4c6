//! Bare numbers: typed, logged, or pasted from a spreadsheet.

use super::error::Read;
use super::numbers::{self, TimeUnit};
use super::parser::Parser;
use super::streams::Found;
use crate::words::say;

const LONGEST_ENTRY: usize = 64;
/// After this many numbers with the same decimals, a last one with fewer looks cut off.
const ENOUGH_TO_TELL: u64 = 10;

pub(super) struct ListShape {
    pub unit: Option<TimeUnit>,
    pub running: Option<bool>,
    pub heading: String,
    pub has_known_heading: bool,
    pub first_line: u64,
    pub commas: Commas,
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
    c.is_ascii_whitespace() || matches!(c, ';' | '|' | '"' | '[' | ']')
}

pub(super) struct List {
    commas: Commas,
    found: Found,
    entry: Vec<u8>,
    /// The last number waits, in case its unit follows after a space.
    pending: Option<numbers::Number>,
    line: u64,
    /// The decimals of the latest numbers, and how many in a row had them.
    places: (usize, u64),
}

impl List {
    pub(super) fn new(shape: ListShape) -> List {
        let mut found = Found::new("List", shape.unit, shape.running);
        if !shape.has_known_heading && !shape.heading.is_empty() {
            found.warnings.push(say!("Skipped the text above line {0}.", shape.first_line));
        }
        if shape.commas == Commas::Decimal {
            found.warnings.push(say!("Read the commas as decimal commas."));
        }
        found.column = shape.heading;
        List {
            commas: shape.commas,
            found,
            entry: Vec::new(),
            pending: None,
            line: shape.first_line,
            places: (0, 0),
        }
    }

    fn end_entry(&mut self) -> Read<()> {
        let entry = std::mem::take(&mut self.entry);
        let text = String::from_utf8_lossy(&entry);
        let text = text.trim().trim_matches(',');
        if let Some((number, unit)) = self.pending.as_mut().zip(TimeUnit::named(text)) {
            number.unit = Some(unit);
        } else if let Some(number) = numbers::parse(text, self.commas == Commas::Decimal)
            .filter(|_| entry.len() <= LONGEST_ENTRY)
        {
            self.places =
                (number.places, if number.places == self.places.0 { self.places.1 + 1 } else { 1 });
            if let Some(earlier) = self.pending.replace(number) {
                self.found.add([""; 3], earlier)?;
            }
        } else if !text.is_empty() {
            self.found.skip(self.line);
        }
        Ok(())
    }
}

impl Parser for List {
    fn push(&mut self, text: &[u8]) -> Read<()> {
        for &byte in text {
            if is_separator(char::from(byte)) || (byte == b',' && self.commas == Commas::Separate) {
                self.end_entry()?;
                self.line += u64::from(byte == b'\n');
            } else if self.entry.len() <= LONGEST_ENTRY {
                self.entry.push(byte);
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
