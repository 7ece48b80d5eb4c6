//! The numbers found in a file, sorted by process and swap chain, and the choices that turn them into one list of frames.

use super::choices::Choices;
use super::error::{Read, reject};
use super::numbers::{Number, TimeUnit};
use crate::refusal::quoted;
use crate::words::Joined;
use crate::words::say;

const MOST_FRAMES: usize = 5_000_000;
const MOST_STREAMS: usize = 500;
const LONGEST_FRAME_MS: f64 = 3_600_000.0;
/// The Windows compositor presents too, and is never the game.
const COMPOSITOR: &str = "dwm.exe";

struct Stream {
    /// Application, process and swap chain.
    key: [String; 3],
    values: Vec<f64>,
}

impl Stream {
    fn label(&self) -> String {
        self.key.iter().filter(|part| !part.is_empty()).joined(" ")
    }
}

#[derive(Default)]
pub(super) struct Found {
    format: &'static str,
    pub column: String,
    pub columns: Vec<String>,
    pub unit: Option<TimeUnit>,
    running: Option<bool>,
    pub warnings: Vec<String>,
    streams: Vec<Stream>,
    count: usize,
    /// How many numbers carried their own unit, and so are in ms already.
    with_unit: usize,
    skipped: u64,
    first_skipped_line: u64,
}

pub(super) struct Capture {
    pub format: String,
    pub column: String,
    pub columns: Vec<String>,
    pub unit: TimeUnit,
    pub stream: String,
    pub streams: Vec<String>,
    pub warnings: Vec<String>,
    pub frame_ms: Vec<f64>,
}

impl Found {
    pub(super) fn new(
        format: &'static str,
        unit: Option<TimeUnit>,
        running: Option<bool>,
    ) -> Found {
        Found { format, unit, running, ..Found::default() }
    }

    pub(super) fn add(&mut self, key: [&str; 3], number: Number) -> Read<()> {
        if self.count == MOST_FRAMES {
            reject!(
                "This capture has more than {0} million frames, which is the limit. Cut it to the part that matters.",
                MOST_FRAMES / 1_000_000
            );
        }
        // The name may be missing on some rows of a process; its id and swap chain are what tell it apart.
        let first = usize::from(!key[1].is_empty());
        let is_own =
            |stream: &Stream| (first..3).all(|i| stream.key[i].eq_ignore_ascii_case(key[i]));
        let place = self.streams.iter().rposition(is_own).unwrap_or(self.streams.len());
        if place == MOST_STREAMS {
            reject!(
                "This capture has more than {0} processes and swap chains, which is the limit. Capture the game alone.",
                MOST_STREAMS
            );
        } else if place == self.streams.len() {
            self.streams.push(Stream {
                key: key.map(|part| part.chars().take(200).collect()),
                values: Vec::new(),
            });
        }
        self.streams[place]
            .values
            .push(number.unit.map_or(number.value, |unit| unit.in_ms(number.value)));
        self.count += 1;
        self.with_unit += usize::from(number.unit.is_some());
        Ok(())
    }

    pub(super) fn skip(&mut self, line: u64) {
        if self.skipped == 0 {
            self.first_skipped_line = line;
        }
        self.skipped += 1;
    }

    pub(super) fn count_and_sum(&self) -> (usize, f64) {
        (self.count, self.streams.iter().flat_map(|stream| &stream.values).sum())
    }

    pub(super) fn settle(mut self, choices: &Choices) -> Read<Capture> {
        // A list that is mostly words is some other file; a profiler's column may rightly be mostly NA.
        if self.skipped > self.count as u64 && (self.count == 0 || self.format == "List") {
            reject!(
                "Most entries are not frame times: the first is on line {0}. Each should be a number that is not negative.",
                self.first_skipped_line
            );
        }
        if self.skipped > 0 {
            self.warnings.push(skipped_note(self.skipped, self.first_skipped_line));
        }
        let streams = self
            .streams
            .iter()
            .map(Stream::label)
            .filter(|label| !label.is_empty())
            .collect::<Vec<_>>();
        let stream = self.take_stream(&choices.stream, &streams)?;
        let label = stream.label();
        let mut values = self.lengths(stream.values, choices)?;
        let unit = self.unit_of(&values, choices);
        values.iter_mut().for_each(|value| *value = unit.in_ms(*value));
        if let Some(place) = values.iter().position(|ms| *ms > LONGEST_FRAME_MS) {
            reject!(
                "Frame {0} would last over an hour. Check the column, and the unit: it was read as {1}.",
                place + 1,
                unit.symbol()
            );
        }
        if values.iter().all(|ms| *ms == 0.0) {
            reject!("There are no frames in this capture.");
        }
        let Found { format, column, columns, warnings, .. } = self;
        Ok(Capture {
            format: format.into(),
            column,
            columns,
            unit,
            stream: label,
            streams,
            warnings,
            frame_ms: values,
        })
    }

    /// The one asked for by its label or any part of it, or else the busiest.
    fn take_stream(&mut self, wanted: &str, labels: &[String]) -> Read<Stream> {
        let is_wanted = |stream: &Stream| {
            wanted.is_empty()
                || stream.label() == wanted
                || stream.key.iter().any(|part| part.eq_ignore_ascii_case(wanted))
        };
        let candidates = (0..self.streams.len()).rev().filter(|&i| is_wanted(&self.streams[i]));
        let rank = |i: &usize| {
            (
                !self.streams[*i].key[0].eq_ignore_ascii_case(COMPOSITOR),
                self.streams[*i].values.len(),
            )
        };
        let Some(place) = candidates.max_by_key(rank) else {
            if self.streams.is_empty() {
                reject!("There are no frames in this capture.");
            }
            reject!(
                "stream: there is no {0}. The file has: {1}.",
                quoted(wanted),
                labels.iter().take(12).joined(", ")
            );
        };
        let stream = self.streams.swap_remove(place);
        if !self.streams.is_empty() {
            let others = self.count - stream.values.len();
            self.warnings.push(say!(
                "Used {0}, and left out {1} frames of other processes, swap chains or runs.",
                stream.label(),
                others
            ));
        }
        Ok(stream)
    }

    /// Running times become the differences between them.
    fn lengths(&mut self, values: Vec<f64>, choices: &Choices) -> Read<Vec<f64>> {
        let is_guess =
            choices.running.or(self.running).is_none() && matches!(self.format, "List" | "Table");
        // Lengths wobble; twenty that only rise, to many times their steps, are a clock.
        let only_rises = values.len() >= 20
            && values.windows(2).all(|pair| pair[1] > pair[0])
            && values[values.len() - 1] > values[0] * 10.0;
        if is_guess && only_rises && values.windows(2).all(|pair| pair[1] - pair[0] == 1.0) {
            reject!(
                "These numbers only count up by one, as frame numbers do. The frame times must be in another column."
            );
        } else if is_guess && only_rises {
            self.warnings.push(say!(
                "The numbers only rise, so they were read as running times and not as lengths."
            ));
        } else if !choices.running.or(self.running).unwrap_or(false) {
            return Ok(values);
        }
        if let Some(place) = values.windows(2).position(|pair| pair[1] < pair[0]) {
            reject!(
                "These should be running times, but entry {0} is earlier than the one before it.",
                place + 2
            );
        }
        // Rounded, because a difference of two large decimals is otherwise not the decimal that it should be.
        Ok(values
            .windows(2)
            .map(|pair| ((pair[1] - pair[0]) * 1e9).round() / 1e9)
            .collect::<Vec<_>>())
    }

    fn unit_of(&mut self, values: &[f64], choices: &Choices) -> TimeUnit {
        if self.with_unit > 0 && self.with_unit < self.count {
            self.warnings.push(say!(
                "Some numbers have a unit and some do not. Those without were read as ms."
            ));
        }
        let stated =
            if self.with_unit > 0 { Some(TimeUnit::Millis) } else { choices.unit.or(self.unit) };
        stated.unwrap_or_else(|| {
            let mut sample = values
                .iter()
                .step_by(values.len() / 1000 + 1)
                .map(|value| value.to_bits())
                .collect::<Vec<_>>();
            // The bits of numbers that are not negative sort as the numbers do.
            sample.sort_unstable();
            let unit = TimeUnit::likely(
                sample.get(sample.len() / 2).map_or(1.0, |&bits| f64::from_bits(bits)),
            );
            let name =
                [say!("seconds"), say!("milliseconds"), say!("microseconds"), say!("nanoseconds")];
            self.warnings.push(say!(
                "No unit is given. From the size of the numbers, they were read as {0} ({1}).",
                name[unit as usize],
                unit.symbol()
            ));
            unit
        })
    }
}

fn skipped_note(count: u64, first_line: u64) -> String {
    say!(
        "Entries skipped for having no usable frame time: {0}, the first on line {1}.",
        count,
        first_line
    )
}
