//! What a parser found, and the choices that turn it into one list of frames.

use super::choices::Choices;
use super::contents::Capture;
use super::error::{Read, reject};
use super::format::{Format, Meaning};
use super::headings::{names_length, plain};
use super::lengths::{self, Clues};
use super::numbers::{Number, TimeUnit};
use super::streams::{Stream, Streams};
use super::totals;
use crate::number::rounded;
use crate::words::say;

/// Entries that were left out for one reason.
#[derive(Default)]
pub(super) struct LeftOut {
    count: usize,
    first_line: u64,
}

impl LeftOut {
    pub(super) fn note(&mut self, line: u64) {
        if self.count == 0 {
            self.first_line = line;
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub(super) struct Found {
    format: Format,
    pub column: String,
    pub columns: Vec<String>,
    pub unit: Option<TimeUnit>,
    meaning: Option<Meaning>,
    pub warnings: Vec<String>,
    pub streams: Streams,
    pub totals: LeftOut,
    skipped: LeftOut,
}

impl Found {
    pub(super) fn new(format: Format, unit: Option<TimeUnit>, meaning: Option<Meaning>) -> Found {
        Found { format, unit, meaning, ..Found::default() }
    }

    pub(super) fn add(&mut self, key: [&str; 3], number: Number) -> Read<()> {
        let place = self.streams.place_of(key)?;
        self.streams.push(place, number)
    }

    pub(super) fn skip(&mut self, line: u64) {
        self.skipped.note(line);
    }

    pub(super) fn settle(mut self, choices: &Choices) -> Read<Capture> {
        self.tell_of_left_out()?;
        let (mut stream, streams) =
            std::mem::take(&mut self.streams).choose(&choices.stream, &mut self.warnings)?;
        self.tell_of(&stream);
        if matches!(self.format, Format::List | Format::Table) && !choices.as_list {
            self.drop_unlabelled_totals(&mut stream.values);
        }
        let clues = Clues {
            meaning: self.meaning(choices),
            is_headed_as_lengths: names_length(&plain(&self.column)).is_some(),
            unit: choices.unit.or(self.unit),
            with_unit: stream.with_unit,
        };
        let label = stream.label();
        let (frame_ms, unit) = lengths::in_ms(stream.values, &clues, &mut self.warnings)?;
        Ok(Capture {
            format: self.format,
            column: stream.column.unwrap_or(self.column),
            columns: self.columns,
            unit,
            stream: label,
            streams,
            samples: stream.samples,
            presenting: stream.presenting.summary(),
            warnings: self.warnings,
            frame_ms,
        })
    }

    fn meaning(&self, choices: &Choices) -> Option<Meaning> {
        match self.meaning {
            _ if self.format.logs_drawings() => Some(Meaning::Lengths),
            // Whoever gives a unit of time says that these are times.
            Some(Meaning::Rates) if choices.unit.is_some() => choices.meaning,
            stated => choices.meaning.or(stated),
        }
    }

    fn tell_of_left_out(&mut self) -> Read<()> {
        let (LeftOut { count: skipped, first_line }, count) = (&self.skipped, self.streams.count());
        // A list that is mostly words is some other file; a profiler's column may rightly be mostly NA.
        if *skipped > count && (count == 0 || self.format == Format::List) {
            reject!(
                "Most entries are not frame times: the first is on line {0}. Each should be a number that is not negative.",
                first_line
            );
        }
        if *skipped > 0 {
            self.warnings.push(say!(
                "Entries skipped for having no usable frame time: {0}, the first on line {1}.",
                skipped,
                first_line
            ));
        }
        if self.totals.count > 0 {
            self.warnings.push(say!(
                "Entries left out for being labelled as totals or averages: {0}, the first on line {1}.",
                self.totals.count,
                self.totals.first_line
            ));
        }
        Ok(())
    }

    fn tell_of(&mut self, stream: &Stream) {
        if let Some(value) = stream.ambiguous {
            self.warnings.push(say!(
                "A mark before three digits was read as grouping them, which gave {0} and not {1}.",
                rounded(value, 0),
                rounded(value / 1000.0, 3)
            ));
        }
        if stream.generated > 0 {
            self.warnings.push(say!(
                "Left out {0} generated frames, which the game's loop never ran.",
                stream.generated
            ));
        }
        if stream.generated > 0
            && stream.column.is_none()
            && plain(&self.column) == "msbetweenpresents"
        {
            self.warnings.push(say!(
                "MsBetweenPresents counts from generated frames too, so these times may be shorter than the loop's. MsBetweenAppStart has the loop's own."
            ));
        }
        if self.format.logs_drawings() {
            self.warnings.push(say!(
                "Nothing is drawn while nothing changes, so a long frame here may be a pause in the animation."
            ));
        }
    }

    fn drop_unlabelled_totals(&mut self, values: &mut Vec<f64>) {
        let count = totals::unlabelled(values);
        if count > 0 {
            values.truncate(values.len() - count);
            self.warnings.push(say!(
                "Numbers left out at the end for being the sum or the mean of the rest: {0}.",
                count
            ));
        }
    }
}
