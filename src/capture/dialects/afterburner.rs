//! MSI Afterburner's hardware monitoring log. Each row begins with its type and the time, and the data are samples.

use crate::capture::clock::second_of_day;
use crate::capture::dialect::Dialect;
use crate::capture::error::Read;
use crate::capture::found::Found;
use crate::capture::numbers;
use crate::capture::rows::{Row, split_line};
use crate::capture::shape::TableShape;
use crate::words::say;

const HEADINGS: u8 = 2;
const SAMPLE: u8 = 80;
const DAY_S: f64 = 86_400.0;

pub(crate) fn is_header(line: &str) -> bool {
    line.trim_start_matches([' ', '"', '0']).starts_with('2')
        && are_headings(&split_line(line, "").1)
}

pub(crate) fn are_headings(cells: &[String]) -> bool {
    let [kind, time, sensors @ ..] = cells else { return false };
    kind.parse() == Ok(HEADINGS)
        && time.contains(':')
        && sensors.iter().any(|cell| !cell.is_empty())
        && sensors.iter().all(|cell| numbers::parse(cell, false).is_none())
}

/// Each time that logging starts, a run with headings of its own is added to the file.
#[derive(Default)]
pub(super) struct Afterburner {
    earlier_runs: u32,
    lacks_column: bool,
    last_second: Option<f64>,
}

impl Dialect for Afterburner {
    fn is_data(&mut self, row: Row, shape: &mut TableShape, found: &mut Found) -> bool {
        match row.cell(0).parse() {
            Ok(HEADINGS) => {
                self.lacks_column = !shape.follow(row.cells());
                self.earlier_runs += 1;
                self.last_second = None;
            }
            Ok(SAMPLE) if !self.lacks_column => return true,
            Ok(SAMPLE) | Err(_) => found.skip(row.line),
            Ok(_) => {}
        }
        false
    }

    fn take(&mut self, row: Row, shape: &TableShape, found: &mut Found) -> Read<()> {
        let now = second_of_day(&row.cell(1));
        // Zero is what is logged while no game runs, and that time is no part of the span.
        let Some(number) = shape.number(row, shape.column).filter(|number| number.value > 0.0)
        else {
            self.last_second = None;
            found.skip(row.line);
            return Ok(());
        };
        let run = format!("Run {}", self.earlier_runs + 1);
        let place = found.streams.place_of([&run, "", ""])?;
        let samples = found.streams[place].samples.get_or_insert_default();
        if let Some((before, now)) = std::mem::replace(&mut self.last_second, now).zip(now) {
            *samples.span_ms.get_or_insert(0.0) += (now - before).rem_euclid(DAY_S) * 1000.0;
        }
        found.streams.push(place, number)
    }

    fn finish(&mut self, _: &TableShape, found: &mut Found) {
        found.warnings.push(say!(
            "These rows are samples, one each time that Afterburner polled, and not frames. For every frame, capture with PresentMon."
        ));
    }
}
