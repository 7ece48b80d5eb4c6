//! The text of one key's value, to integers and back.

use super::error::{Checked, choose, normalised, quoted, refuse};
use super::keys::{HOUR_MS, Key, Kind};
use super::quantity::{Quantity, Unit};
use crate::lists::Lists;
use crate::loops::LOOPS;
use crate::number::print_decimal;
use crate::scenes::{ACTIONS, SCENES};

pub(crate) const OFF: i64 = -1;
/// A lane that takes the default of its loop or scene.
pub(super) const UNSET: i64 = -2;

pub(crate) const MOST_LANES: usize = 8;
pub(crate) const MOST_FRAMES: usize = 100_000;
const MOST_ENTRIES: usize = 1000;
const MOST_LOADS: usize = 64;

/// A page plays without end, so events may lie well past the longest `duration`: 30 days.
pub(crate) const INSTANT: Quantity = Quantity::new(Unit::Time, 0.0, 720.0 * HOUR_MS);
const STALL: Quantity = Quantity::new(Unit::Time, 0.001, HOUR_MS);
const LOAD: Quantity = Quantity::new(Unit::Factor, 0.1, 1000.0);
const FRAME: Quantity = Quantity::new(Unit::Cost, 0.0, HOUR_MS);

impl Key {
    /// The words that a choice accepts; empty for other kinds.
    pub(crate) fn choices(self) -> Vec<&'static str> {
        match self.spec().kind {
            Kind::Choice(names) => names.to_vec(),
            Kind::Loop => LOOPS.iter().map(|entry| entry.name).listed(),
            Kind::Scene => SCENES.iter().map(|entry| entry.name).listed(),
            _ => Vec::new(),
        }
    }

    /// How many integers make one entry of a shared list; `None` for a single value.
    pub(crate) fn entry_size(self) -> Option<usize> {
        match self.spec().kind {
            Kind::Frames => Some(1),
            Kind::Hitches | Kind::Actions => Some(2),
            Kind::Loads => Some(3),
            _ => None,
        }
    }

    /// One integer for each lane, or a shared list's entries end to end, each starting with its time.
    pub(crate) fn read(self, text: &str) -> Checked<Vec<i64>> {
        let (spec, name) = (self.spec(), self.name());
        if text.trim().is_empty() {
            refuse!("{0} needs a value, such as {0}={1}.", name, spec.default);
        }
        if let Kind::Number(quantity) = spec.kind {
            quantity.refuse_decimal_comma(name, text, spec.shared)?;
        }
        let count = text.split(',').count();
        let most = match spec.kind {
            Kind::Frames => MOST_FRAMES,
            Kind::Loads => MOST_LOADS,
            Kind::Hitches | Kind::Actions => MOST_ENTRIES,
            _ if spec.shared && count > 1 => {
                refuse!("{0} takes one value for all lanes, not {1}.", name, quoted(text))
            }
            _ => MOST_LANES,
        };
        if count > most {
            refuse!("{0} has {1} values. The most is {2}.", name, count, most);
        }
        match self.entry_size() {
            Some(_) if is_off(text) || normalised(text) == "default" => Ok(Vec::new()),
            Some(size) => self.read_entries(text, size),
            None => {
                let mut values = Vec::new();
                for entry in text.split(',') {
                    values.push(self.read_single(entry.trim())?);
                }
                Ok(values)
            }
        }
    }

    fn read_single(self, text: &str) -> Checked<i64> {
        let (spec, word) = (self.spec(), normalised(text));
        if word == "default" {
            return Ok(UNSET);
        }
        if spec.may_be_off && is_off(text) {
            return Ok(OFF);
        }
        let choices = self.choices();
        match (spec.kind, word.as_str()) {
            (Kind::Number(quantity), _) => quantity.read(spec.name, text),
            (_, "false" | "0") if choices[0] == "off" => Ok(0),
            (_, "true" | "1") if choices[0] == "off" => Ok(1),
            _ => Ok(choose(spec.name, text, &choices)? as i64),
        }
    }

    fn read_entries(self, text: &str, size: usize) -> Checked<Vec<i64>> {
        let mut entries: Vec<[i64; 3]> = Vec::new();
        for entry in text.split(',') {
            let entry = self.read_entry(entry.trim())?;
            // Recorded frames keep their order; timed entries go by time, ties as typed.
            let place = if size == 1 {
                entries.len()
            } else {
                entries.partition_point(|e| e[0] <= entry[0])
            };
            entries.insert(place, entry);
        }
        Ok(entries.iter().flat_map(|entry| &entry[..size]).copied().listed())
    }

    fn read_entry(self, text: &str) -> Checked<[i64; 3]> {
        let name = self.name();
        let example = match self.spec().kind {
            Kind::Hitches => "150ms@900ms",
            Kind::Loads => "4x@5s..10s",
            Kind::Actions => "press@1s",
            _ => return Ok([FRAME.read(name, text)?, 0, 0]),
        };
        let Some((what, when)) = text.split_once('@') else {
            refuse!("{0}: {1} needs an @ and a time, as in {2}.", name, quoted(text), example);
        };
        match self.spec().kind {
            Kind::Hitches => Ok([INSTANT.read(name, when)?, STALL.read(name, what)?, 0]),
            Kind::Actions => {
                Ok([INSTANT.read(name, when)?, choose(name, what, ACTIONS)? as i64, 0])
            }
            _ => {
                let ends = split_range(when)
                    .map(|(from, to)| (INSTANT.read(name, from), INSTANT.read(name, to)));
                match ends {
                    Some((from, to)) if from.clone()? < to.clone()? => {
                        Ok([from?, to?, LOAD.read(name, what)?])
                    }
                    _ => refuse!(
                        "{0}: {1} needs a start and a later end, as in {2}.",
                        name,
                        quoted(text),
                        example
                    ),
                }
            }
        }
    }

    /// The inverse of [`Key::read`].
    pub(crate) fn print(self, values: &[i64]) -> String {
        let time = |value| Unit::Time.print(value);
        let entries = values.chunks(self.entry_size().unwrap_or(1)).map(|entry| {
            match (self.spec().kind, entry) {
                (_, [UNSET]) => "default".into(),
                (_, [OFF]) => "off".into(),
                (Kind::Number(quantity), _) => quantity.unit.print(entry[0]),
                (Kind::Frames, _) => print_decimal(entry[0], 6),
                (Kind::Hitches, _) => format!("{}@{}", time(entry[1]), time(entry[0])),
                (Kind::Actions, _) => format!("{}@{}", ACTIONS[entry[1] as usize], time(entry[0])),
                (Kind::Loads, _) => format!(
                    "{}@{}..{}",
                    Unit::Factor.print(entry[2]),
                    time(entry[0]),
                    time(entry[1])
                ),
                _ => self.choices()[entry[0] as usize].into(),
            }
        });
        let text = entries.joined(",");
        if text.is_empty() { "off".into() } else { text }
    }
}

fn is_off(text: &str) -> bool {
    matches!(normalised(text).as_str(), "off" | "false" | "none")
}

fn split_range(text: &str) -> Option<(&str, &str)> {
    let dots = text.as_bytes().windows(2).position(|pair| pair == b"..")?;
    Some((text.get(..dots)?, text.get(dots + 2..)?))
}
