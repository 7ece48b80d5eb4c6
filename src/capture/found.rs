//! What a parser found, and the choices that turn it into one list of frames.

use super::choices::Choices;
use super::clock::Clock;
use super::contents::Capture;
use super::error::{Read, reject};
use super::format::{Format, Meaning};
use super::headings::{names_clock, names_length, plain};
use super::lengths::{self, Clues};
use super::numbers::{Number, TimeUnit};
use super::rising::Headed;
use super::streams::{Stream, Streams};
use super::totals;
use super::units::Unit;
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
    pub clock: Option<Clock>,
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
        self.tell_of_gfxinfo()?;
        let (mut stream, streams) =
            std::mem::take(&mut self.streams).choose(&choices.stream, &mut self.warnings)?;
        self.tell_of(&stream);
        if matches!(self.format, Format::List | Format::Table) && !choices.as_list {
            self.drop_unlabelled_totals(&mut stream.values);
        }
        let label = stream.label();
        let (frame_ms, unit) = self.frames_of(&mut stream, choices)?;
        Ok(Capture {
            format: self.format,
            column: stream.column.unwrap_or(self.column),
            columns: self.columns,
            unit,
            stream: label,
            streams,
            omits_swap_chain: stream.has_rival,
            samples: stream.samples,
            presenting: stream.presenting.summary(),
            timings: stream.presenting.into_timings(),
            warnings: self.warnings,
            frame_ms,
        })
    }

    /// Takes the stream's values, and marks it as samples if the table's clock shows that they are.
    fn frames_of(&mut self, stream: &mut Stream, choices: &Choices) -> Read<(Vec<f64>, Unit)> {
        let values = std::mem::take(&mut stream.values);
        let meaning = self.meaning(choices);
        let are_times = self.format.logs_drawings() || stream.with_unit > 0;
        if choices.unit == Some(Unit::Rate) && are_times {
            reject!("unit: the file says that these numbers are times, so they cannot be in fps.");
        }
        if let Some(clock) = &mut self.clock {
            // Totals, and rates of 0, give no frame.
            let mut rows = values.iter();
            clock.moments.retain(|_| {
                rows.next().is_some_and(|value| *value > 0.0 || meaning != Some(Meaning::Rates))
            });
        }
        let name = plain(&self.column);
        let clues = Clues {
            meaning,
            are_frames: choices.meaning.is_some()
                || self.clock.as_ref().is_some_and(Clock::numbers_each_frame),
            headed: match (names_length(&name), names_clock(&name)) {
                (Some(_), _) => Headed::Lengths,
                (_, Some(_)) => Headed::Clock,
                _ => Headed::Neither,
            },
            unit: match choices.unit {
                Some(Unit::Time(unit)) => Some(unit),
                _ if meaning == Some(Meaning::Rates) => None,
                // Rates may add up to the clock by chance, as 30 of them each 33 ms do.
                _ if names_length(&name).is_none() => self.unit,
                _ => self.unit.or_else(|| self.clock.as_ref()?.unit_of(&values)),
            },
            with_unit: stream.with_unit,
        };
        let (frame_ms, unit) = lengths::in_ms(values, &clues, &mut self.warnings)?;
        // Running times give one frame fewer, and are their own clock.
        if let Some(clock) = self.clock.take().filter(|clock| clock.moments.len() == frame_ms.len())
        {
            let are_frames = choices.meaning == Some(Meaning::Lengths);
            stream.samples = clock.samples(&frame_ms, are_frames, &mut self.warnings);
        }
        Ok((frame_ms, unit))
    }

    fn meaning(&self, choices: &Choices) -> Option<Meaning> {
        match (self.meaning, choices.unit) {
            _ if self.format.logs_drawings() => Some(Meaning::Lengths),
            (_, Some(Unit::Rate)) => Some(Meaning::Rates),
            // Whoever gives a unit of time says that these are times.
            (Some(Meaning::Rates), Some(_)) => choices.meaning,
            (stated, _) => choices.meaning.or(stated),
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

    /// A game's report is empty, or holds only the frames of its menus and adverts.
    fn tell_of_gfxinfo(&mut self) -> Read<()> {
        if self.format == Format::Gfxinfo {
            let blind = say!(
                "gfxinfo sees only Android's own views, and not games that draw with OpenGL or Vulkan."
            );
            if self.streams.count() == 0 {
                reject!("There are no frames in this report: {0}", blind);
            }
            self.warnings.push(blind);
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
