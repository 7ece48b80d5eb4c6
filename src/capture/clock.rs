//! A table's column that says when each row was written. If the frame times do not add up to it, the rows are samples.

use super::format::Format;
use super::headings::{names_clock, names_counter, names_length, names_rate};
use super::numbers::{self, TimeUnit};
use super::streams::Samples;
use super::units::typical;
use crate::number::{brief, percent};
use crate::words::say;

/// Rows are frames if their lengths add up to this share of the elapsed time.
const WHOLE: std::ops::RangeInclusive<f64> = 0.8..=1.25;
/// The share is taken over this many rows at a time, so that neither a pause nor a coarse clock decides it.
const WINDOW: usize = 10;
/// MangoHud's `log_interval` counts whole milliseconds. Other loggers are not so quick.
const SHORTEST_MANGOHUD_INTERVAL_MS: f64 = 0.5;
const SHORTEST_INTERVAL_MS: f64 = 10.0;
/// Rows this far apart are no game's frames, whatever their column measures.
const EVIDENT_INTERVAL_MS: f64 = 90.0;
/// Timers are set to multiples of this.
const ROUND_MS: f64 = 50.0;
const ENOUGH_STEPS: usize = 20;
const FINEST_FIRST: [TimeUnit; 4] =
    [TimeUnit::Nanos, TimeUnit::Micros, TimeUnit::Millis, TimeUnit::Seconds];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// MangoHud's `elapsed`, which is real time, taken as the row is written.
    Elapsed,
    Time(Option<TimeUnit>),
    TimeOfDay,
    FrameNumber,
}

#[derive(Clone)]
pub(super) struct Clock {
    pub column: usize,
    kind: Kind,
    decimal_comma: bool,
    /// Whether the frame times ought to fill the time, as a column of CPU time or a clock of game time need not.
    expects_whole: bool,
    /// One for each of the stream's values. NaN where a row has none.
    pub moments: Vec<f64>,
}

/// The date before the time is left alone, since its order depends on the country.
pub(super) fn second_of_day(cell: &str) -> Option<f64> {
    let time = cell.split([' ', 'T', 'Z', '+', '-']).find(|word| word.contains(':'))?;
    let mut parts =
        time.split(':').map(|part| Some(numbers::parse(part, part.contains(','))?.value));
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next()??);
    let hour = match cell.to_ascii_lowercase() {
        cell if cell.ends_with("am") => hour % 12.0,
        cell if cell.ends_with("pm") => hour % 12.0 + 12.0,
        _ => hour,
    };
    Some(hour * 3600.0 + minute * 60.0 + second)
}

/// The interval, if these steps are those of a timer. With no unit, they may be in seconds or in ms.
pub(super) fn timer_interval_ms(steps: &[f64], unit: Option<TimeUnit>) -> Option<f64> {
    let step = typical(steps);
    let likely = if step <= 1.0 { TimeUnit::Seconds } else { TimeUnit::Millis };
    let ms = unit.or((step <= 10_000.0).then_some(likely))?.in_ms(step);
    let round_ms = (ms / ROUND_MS).round() * ROUND_MS;
    let on_time = steps.iter().filter(|each| (*each - step).abs() <= step * 0.1).count();
    let is_timed = ms >= EVIDENT_INTERVAL_MS
        && (ms - round_ms).abs() <= (ms * 0.04).min(ROUND_MS / 5.0)
        && steps.len() > 2
        && on_time * 10 >= steps.len() * 9;
    is_timed.then_some(round_ms)
}

impl Clock {
    /// `rows` are the first of a table whose frame times are in the column `own`.
    pub(super) fn find(
        format: Format,
        names: &[String],
        own: usize,
        rows: &[Vec<String>],
    ) -> Option<Clock> {
        if !matches!(format, Format::Table | Format::Fraps | Format::MangoHud) {
            return None;
        }
        let others = (0..names.len()).filter(|column| *column != own);
        let found =
            others.filter_map(|column| Clock::in_column(format, &names[column], column, rows));
        let (counters, times): (Vec<_>, Vec<_>) =
            found.partition(|clock| clock.kind == Kind::FrameNumber);
        let numbers_each = counters.iter().any(Clock::numbers_each_frame);
        let is_named =
            names.get(own).is_some_and(|name| names_length(name).is_some() || names_rate(name));
        let best =
            times.into_iter().chain(counters).min_by_key(|clock| clock.kind != Kind::Elapsed)?;
        let expects_whole = best.kind == Kind::Elapsed || (is_named && !numbers_each);
        Some(Clock { expects_whole, moments: Vec::new(), ..best })
    }

    fn in_column(format: Format, name: &str, column: usize, rows: &[Vec<String>]) -> Option<Clock> {
        let cells = || rows.iter().filter_map(|row| Some(row.get(column)?.as_str()));
        let is_unheaded = name.parse::<usize>().is_ok();
        let kind = match names_clock(name) {
            _ if cells().next().and_then(second_of_day).is_some() => Kind::TimeOfDay,
            _ if format == Format::MangoHud && name == "elapsed" => Kind::Elapsed,
            Some(unit) => Kind::Time(unit),
            None if names_counter(name) => Kind::FrameNumber,
            None => is_unheaded.then_some(Kind::Time(None))?,
        };
        let decimal_comma = numbers::has_decimal_commas(cells());
        let mut clock =
            Clock { column, kind, decimal_comma, expects_whole: false, moments: Vec::new() };
        cells().for_each(|cell| clock.note(cell));
        let steps = clock.steps();
        // With so little of a name, a column that counts by one numbers the rows.
        let is_nameless = kind == Kind::Time(None) && (is_unheaded || name == "t");
        let is_timer = || typical(&steps) != 1.0 && timer_interval_ms(&steps, None).is_some();
        let rises = steps.len() * 10 + 10 >= rows.len() * 8 && steps.iter().any(|step| *step > 0.0);
        (rises && (!is_nameless || is_timer())).then_some(clock)
    }

    pub(super) fn note(&mut self, cell: &str) {
        let moment = match self.kind {
            Kind::TimeOfDay => second_of_day(cell),
            _ => numbers::parse(cell, self.decimal_comma).map(|number| number.value),
        };
        self.moments.push(moment.unwrap_or(f64::NAN));
    }

    /// Each step, with the row that ends it. A clock that goes back belongs to another log, or to a row that was cut off.
    fn steps_by_row(&self) -> impl Iterator<Item = (usize, f64)> {
        let steps = self.moments.windows(2).map(|pair| pair[1] - pair[0]);
        (1..).zip(steps).filter(|(_, step)| *step >= 0.0)
    }

    fn steps(&self) -> Vec<f64> {
        self.steps_by_row().map(|(_, step)| step).collect()
    }

    pub(super) fn numbers_each_frame(&self) -> bool {
        self.kind == Kind::FrameNumber && typical(&self.steps()) == 1.0
    }

    fn stated_unit(&self) -> Option<TimeUnit> {
        match self.kind {
            Kind::Time(unit) => unit,
            Kind::TimeOfDay => Some(TimeUnit::Seconds),
            Kind::Elapsed | Kind::FrameNumber => None,
        }
    }

    /// How much of `lengths` there typically is for each unit of the clock.
    fn pace(&self, lengths: &[f64]) -> Option<f64> {
        let (mut paces, mut rows, mut length, mut span) = (Vec::new(), 0, 0.0, 0.0);
        for (row, step) in self.steps_by_row() {
            (rows, length, span) = (rows + 1, length + lengths[row], span + step);
            if step > 0.0 && (rows >= WINDOW || (paces.is_empty() && row + 1 == lengths.len())) {
                paces.push(length / span);
                (rows, length, span) = (0, 0.0, 0.0);
            }
        }
        (!paces.is_empty()).then(|| typical(&paces))
    }

    /// The unit in which `lengths` add up to a clock whose own unit is known.
    pub(super) fn unit_of(&self, lengths: &[f64]) -> Option<TimeUnit> {
        let per_ms = self.pace(lengths)? / self.stated_unit()?.in_ms(1.0);
        FINEST_FIRST.into_iter().find(|unit| WHOLE.contains(&unit.in_ms(per_ms)))
    }

    /// Whether the clock keeps a beat of its own while the frames vary, or misses the frames that are long.
    fn ignores(&self, frame_ms: &[f64], unit: TimeUnit) -> bool {
        let (rows, steps): (Vec<_>, Vec<_>) =
            self.steps_by_row().map(|(row, step)| (row, unit.in_ms(step))).unzip();
        let usual = typical(&steps);
        let mean_miss = |expected: &dyn Fn(usize) -> f64| {
            let misses = rows.iter().zip(&steps).map(|(row, step)| (step - expected(*row)).abs());
            misses.map(|miss| miss.min(usual)).sum::<f64>() / steps.len() as f64
        };
        // A row may be written as its frame ends, or as it begins.
        let off_frames = mean_miss(&|row| frame_ms[row]).min(mean_miss(&|row| frame_ms[row - 1]));
        let rounding = (usual * 0.01).max(unit.in_ms(0.5).min(0.5));
        let keeps_own_beat = off_frames > rounding && off_frames > mean_miss(&|_| usual) * 1.2;
        let is_long = |ms: f64| ms > usual * 2.0;
        let long_frames = rows.iter().filter(|row| is_long(frame_ms[**row] * 0.8)).count();
        let long_steps = steps.iter().filter(|step| is_long(**step)).count();
        steps.len() >= ENOUGH_STEPS && (keeps_own_beat || long_frames > long_steps * 2 + 1)
    }

    /// `are_frames` is the visitor's word, which only MangoHud's own clock outweighs.
    pub(super) fn samples(
        &self,
        frame_ms: &[f64],
        are_frames: bool,
        warnings: &mut Vec<String>,
    ) -> Option<Samples> {
        let (steps, is_mangohud) = (self.steps(), self.kind == Kind::Elapsed);
        if are_frames && !is_mangohud {
            return None;
        }
        let (warning, span_ms) = match self.kind {
            Kind::FrameNumber => {
                let every = Some(typical(&steps)).filter(|every| *every >= 2.0)?;
                (say!("These rows are samples, one every {0} frames.", brief(every)), None)
            }
            _ => self.mismatch(frame_ms, &steps).map(|(warning, ms)| (warning, Some(ms)))?,
        };
        let advice = match is_mangohud {
            true => say!("To get every frame, log with log_interval=0."),
            false => {
                say!("If each row is a whole frame all the same, choose the format frame-times.")
            }
        };
        warnings.extend([warning, advice]);
        Some(Samples { span_ms })
    }

    /// How the frames fail to fit the clock, and the time that it spans.
    fn mismatch(&self, frame_ms: &[f64], steps: &[f64]) -> Option<(String, f64)> {
        let (pace, span, is_mangohud) =
            (self.pace(frame_ms)?, steps.iter().sum::<f64>(), self.kind == Kind::Elapsed);
        let (covered_in, step) =
            (|unit: TimeUnit| pace / unit.in_ms(1.0), span / steps.len() as f64);
        let shortest_ms =
            if is_mangohud { SHORTEST_MANGOHUD_INTERVAL_MS } else { SHORTEST_INTERVAL_MS };
        // The finest unit that puts the rows no closer than frames or samples can be.
        let is_possible =
            |unit: &TimeUnit| unit.in_ms(step) >= shortest_ms || covered_in(*unit) <= *WHOLE.end();
        let unit = self.stated_unit().or(FINEST_FIRST.into_iter().find(is_possible))?;
        let (covered, every_ms, span_ms) = (covered_in(unit), unit.in_ms(step), unit.in_ms(span));
        let warning = match covered {
            _ if !self.expects_whole && every_ms < EVIDENT_INTERVAL_MS => return None,
            _ if WHOLE.contains(&covered) => (is_mangohud && self.ignores(frame_ms, unit)).then(|| say!(
                "These rows are samples, one every {0} ms however long the frames took, so some frames are missing or repeated.",
                brief(every_ms)
            ))?,
            ..1.0 => say!(
                "These rows are samples, one every {0} ms, and cover {1} of the elapsed time. Frames between them are missing.",
                brief(every_ms),
                percent(covered)
            ),
            _ => say!(
                "These rows are samples, one every {0} ms, and add up to {1} s where {2} s elapsed. Frames are repeated.",
                brief(every_ms),
                brief(self.steps_by_row().map(|(row, _)| frame_ms[row]).sum::<f64>() / 1000.0),
                brief(span_ms / 1000.0)
            ),
        };
        Some((warning, span_ms))
    }
}
