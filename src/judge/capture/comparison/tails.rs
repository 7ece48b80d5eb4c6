//! Whether one capture has more hitches or more slow play than another, at any level.
//!
//! These tests count, and take no error from the frames' own spread. So a fault that is added can only add to its
//! capture's count, and one outlier in the other capture excuses only its like.

use super::chance::{ACCIDENT_MS, PASSAGE_TOLERANCE, SURE_ERRORS};
use super::side::Side;
use crate::judge::capture::pace::PACE_FRAMES;
use crate::judge::capture::phrases::rate;
use crate::judge::measures::{first_largest, mean, sum};
use crate::judge::thresholds::stutter;
use crate::number::{grouped, to_fixed};
use crate::words::say;

/// Long frames are one bout if they come within as many frames as usually take this long.
const BOUT_MS: f64 = 1000.0;
/// The other capture's bouts count from this much shorter.
const BOUT_TOLERANCE: f64 = 1.25;
/// A few bouts prove nothing, but they count if they are this many, and so many times those that come anywhere near.
const FEW_BOUTS: f64 = 2.0;
const FEW_FACTOR: f64 = 4.0;
const FEW_TOLERANCE: f64 = 1.5;
/// Play is judged by the middle half of as many frames as usually take this long.
const MOMENT_MS: f64 = 250.0;
/// Slow play may be longer by the first, and by what passages as long as the second would add by chance.
const SPARE_MS: f64 = 500.0;
const CHANCE_PASSAGE_MS: f64 = 1500.0;
const LEVEL_STEP: f64 = 1.04;
const LOWEST_LEVEL_MS: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tail {
    Bouts,
    SlowPlay,
}

/// A level at which one of two captures has more than chance would give it.
pub(super) struct Excess {
    pub tail: Tail,
    pub level_ms: f64,
    /// Which of the two that is.
    pub worse: usize,
    /// How much each has, a minute.
    pub amounts: [String; 2],
    /// The other capture is the worse at a lower level.
    is_second: bool,
}

impl Excess {
    pub(super) fn id(&self) -> &'static str {
        match (self.tail, self.is_second) {
            (Tail::Bouts, false) => "bouts",
            (Tail::Bouts, true) => "longer-bouts",
            (Tail::SlowPlay, false) => "slow-play",
            (Tail::SlowPlay, true) => "slower-play",
        }
    }

    pub(super) fn name(&self) -> String {
        match self.tail {
            Tail::Bouts => say!("Bouts of frames over {0} ms, a minute", grouped(self.level_ms)),
            Tail::SlowPlay => say!("Seconds under {0} fps, a minute", rate(self.level_ms)),
        }
    }

    pub(super) fn change(&self) -> String {
        let [from, to] = &self.amounts;
        match self.tail {
            Tail::Bouts => say!(
                "bouts of frames over {0} ms go from {1} to {2} a minute",
                grouped(self.level_ms),
                from,
                to
            ),
            Tail::SlowPlay => say!(
                "the time under {0} fps goes from {1} to {2} s a minute",
                rate(self.level_ms),
                from,
                to
            ),
        }
    }
}

/// Each capture may be the worse at some level, so there are up to two of each tail, the lower level first.
pub(super) fn excesses(sides: &[Side; 2]) -> Vec<Excess> {
    let mut found = Vec::new();
    let are_frames = sides.iter().all(|side| side.sample_ms.is_none());
    for tail in [Tail::Bouts, Tail::SlowPlay].into_iter().skip(usize::from(!are_frames)) {
        let counts = sides.each_ref().map(|side| Counts::of(side, tail));
        let level =
            |worse: usize| Some((worse, clearest_level(&counts[worse], &counts[1 - worse])?));
        let mut levels: Vec<_> = (0..2).filter_map(level).collect();
        levels.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (place, (worse, level_ms)) in levels.into_iter().enumerate() {
            let amounts = counts.each_ref().map(|counts| counts.a_minute(level_ms));
            found.push(Excess { tail, level_ms, worse, amounts, is_second: place > 0 });
        }
    }
    found
}

/// A hitch does not move it, and unlike a median it does not take sides where short and long frames alternate.
fn middle_mean(frame_ms: &[f64]) -> f64 {
    let mut sorted = frame_ms.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    mean(sorted[sorted.len() / 4..sorted.len() - sorted.len() / 4].iter().copied())
}

struct Counts<'a> {
    side: &'a Side<'a>,
    tail: Tail,
    /// The frames that may be in a bout, or the paces of the moments, each with its first frame.
    values: Vec<(usize, f64)>,
    /// The frames that a bout may span, or those from one moment to the next.
    stride: usize,
}

impl<'a> Counts<'a> {
    fn of(side: &'a Side, tail: Tail) -> Counts<'a> {
        let (frame_ms, usual_ms) = (&side.frame_ms, side.yardstick.usual_ms);
        // Samples may be taken at different intervals, and a moment must be as long in both.
        let least_ms = side.yardstick.sample_ms.unwrap_or(usual_ms) * PACE_FRAMES as f64;
        let frames_in = |ms: f64| {
            ((ms.max(least_ms) / side.sample_ms.unwrap_or(usual_ms)).round() as usize)
                .max(PACE_FRAMES)
        };
        if tail == Tail::Bouts {
            let least_ms = stutter::CAPTURE_FRAME.limit(usual_ms) / FEW_TOLERANCE;
            let values = frame_ms.iter().copied().enumerate().filter(|(_, ms)| *ms > least_ms);
            return Counts { side, tail, values: values.collect(), stride: frames_in(BOUT_MS) };
        }
        let count = frames_in(MOMENT_MS);
        let moments = frame_ms.windows(count).enumerate().step_by(count / 3);
        let values = moments.map(|(first, moment)| (first, middle_mean(moment))).collect();
        Counts { side, tail, values, stride: count / 3 }
    }

    /// The bouts, or the milliseconds of play, that are slower than a level.
    fn over(&self, level_ms: f64) -> f64 {
        let over = self.values.iter().filter(|(_, ms)| *ms > level_ms);
        if self.tail == Tail::SlowPlay {
            return sum(over.map(|(_, ms)| self.side.sample_ms.unwrap_or(*ms)))
                * self.stride as f64;
        }
        let count = |(bouts, end): (f64, usize), (frame, _): &(usize, f64)| {
            if *frame < end { (bouts, end) } else { (bouts + 1.0, frame + self.stride) }
        };
        over.fold((0.0, 0), count).0
    }

    fn a_minute(&self, level_ms: f64) -> String {
        let unit = if self.tail == Tail::Bouts { 1.0 } else { 1000.0 };
        to_fixed(self.over(level_ms) / unit * 60_000.0 / self.side.length_ms(), 1)
    }
}

/// The level at which `a` most exceeds what `b` excuses, if it does at any.
fn clearest_level(a: &Counts, b: &Counts) -> Option<f64> {
    let (scale, usual_ms) = (a.side.times_as_long_as(b.side).max(1.0), a.side.yardstick.usual_ms);
    let excused = |level_ms: f64| {
        if a.tail == Tail::SlowPlay {
            let ms = b.over(level_ms / PASSAGE_TOLERANCE);
            return (ms + SPARE_MS + (ms * CHANCE_PASSAGE_MS).sqrt()) * scale;
        }
        // The root of a count of chance events has an error of a half, whatever the count.
        let root = b.over(level_ms / BOUT_TOLERANCE).sqrt() + SURE_ERRORS * 0.5_f64.sqrt();
        let few = (b.over(level_ms / FEW_TOLERANCE) * FEW_FACTOR).max(FEW_BOUTS);
        (root * root).min(few.max(ACCIDENT_MS / (level_ms - usual_ms))) * scale
    };
    let extremes = a.values.iter().map(|(_, ms)| *ms);
    let (least_ms, most_ms) = (extremes.clone().reduce(f64::min)?, extremes.reduce(f64::max)?);
    let lowest_ms = match a.tail {
        Tail::Bouts => stutter::CAPTURE_FRAME.limit(usual_ms),
        Tail::SlowPlay => least_ms / LEVEL_STEP,
    };
    let levels = std::iter::successors(Some(LOWEST_LEVEL_MS), |ms| Some(ms * LEVEL_STEP))
        .skip_while(|ms| *ms < lowest_ms)
        .take_while(|ms| *ms < most_ms)
        .map(|ms| if a.tail == Tail::Bouts { ms.ceil() } else { ms });
    let margins =
        levels.map(|ms| (ms, a.over(ms) - excused(ms))).filter(|(_, margin)| *margin > 0.0);
    first_largest(margins, |(_, margin)| *margin).map(|(ms, _)| ms)
}
