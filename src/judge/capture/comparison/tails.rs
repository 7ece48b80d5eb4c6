//! Whether one capture has more hitches or more slow play than another, at any level.
//!
//! These tests count, and take no error from the frames' own spread. So a fault that is added can only add to its
//! capture's count, and one outlier in the other capture excuses only its like.

use super::chance::{ACCIDENT_MS, PASSAGE_TOLERANCE, TOLERANCE, most_by_chance};
use super::side::{Side, pace_of};
use crate::judge::capture::pace::PACE_FRAMES;
use crate::judge::capture::phrases::rate;
use crate::judge::measures::{first_largest, sum};
use crate::judge::thresholds::{stutter, too_slow};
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
/// Play is judged by the pace of as many frames as usually take this long.
const MOMENT_MS: f64 = 250.0;
/// Slow play may be longer by the first, and by what passages as long as the second would add by chance.
const SPARE_MS: f64 = 500.0;
const CHANCE_PASSAGE_MS: f64 = 1500.0;
/// The more of the play a fall takes in, the smaller it may be. Each is a tolerance, and the share that may exceed it.
const PLAY_TOLERANCES: [(f64, f64); 3] = [(PASSAGE_TOLERANCE, 0.0), (1.06, 0.1), (TOLERANCE, 0.2)];
const LEVEL_STEP: f64 = 1.04;
const PLAY_LEVEL_STEP: f64 = 1.015;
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
    /// It is of the stretches that keep this pace or better it.
    pub part_ms: Option<f64>,
}

impl Excess {
    pub(super) fn id(&self) -> &'static str {
        match (self.tail, self.part_ms, self.is_second) {
            (Tail::Bouts, None, false) => "bouts",
            (Tail::Bouts, None, true) => "longer-bouts",
            (Tail::Bouts, Some(_), false) => "fast-bouts",
            (Tail::Bouts, Some(_), true) => "longer-fast-bouts",
            (Tail::SlowPlay, _, false) => "slow-play",
            (Tail::SlowPlay, _, true) => "slower-play",
        }
    }

    pub(super) fn name(&self) -> String {
        let level = grouped(self.level_ms);
        match (self.tail, self.part_ms) {
            (Tail::Bouts, None) => say!("Bouts of frames over {0} ms, a minute", level),
            (Tail::Bouts, Some(ms)) => say!(
                "Bouts of frames over {0} ms, a minute of play at about {1} fps or more",
                level,
                rate(ms)
            ),
            (Tail::SlowPlay, _) => say!("Seconds under {0} fps, a minute", rate(self.level_ms)),
        }
    }

    pub(super) fn change(&self) -> String {
        let ([from, to], level) = (&self.amounts, grouped(self.level_ms));
        match (self.tail, self.part_ms) {
            (Tail::Bouts, None) => {
                say!("bouts of frames over {0} ms go from {1} to {2} a minute", level, from, to)
            }
            (Tail::Bouts, Some(_)) => say!(
                "in the faster play, bouts of frames over {0} ms go from {1} to {2} a minute",
                level,
                from,
                to
            ),
            (Tail::SlowPlay, _) => say!(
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
    let slow_play = excesses_of(sides, Tail::SlowPlay, [0.0; 2]);
    if sides.iter().any(|side| side.sample_ms.is_some()) {
        return slow_play;
    }
    let bouts = excesses_of(sides, Tail::Bouts, [0.0; 2]);
    let mut fast_bouts = faster_paces(sides).into_iter().map(|ms| bouts_at(sides, ms));
    let is_news = |it: &Excess| bouts.iter().all(|known| known.worse != it.worse);
    let fast_bouts = fast_bouts.find(|found| found.iter().any(is_news)).unwrap_or_default();
    bouts.into_iter().chain(fast_bouts).chain(slow_play).collect()
}

/// The paces that both captures reach, and that are much faster than the yardstick's and than each other.
fn faster_paces(sides: &[Side; 2]) -> Vec<f64> {
    let paces = |side: &Side| -> Vec<f64> {
        side.study.survey.stretches.iter().map(|stretch| stretch.pace_ms).collect()
    };
    let [own, others] = sides.each_ref().map(paces);
    let fastest_ms = |paces: &[f64]| paces.iter().copied().fold(f64::INFINITY, f64::min);
    let reached_ms = fastest_ms(&own).max(fastest_ms(&others));
    let limit = |ms: f64| too_slow::CAPTURE_PACE.limit(ms);
    let mut all = [own, others].concat();
    all.retain(|ms| *ms >= reached_ms && limit(*ms) < sides[0].yardstick.usual_ms);
    all.sort_by(f64::total_cmp);
    all.dedup_by(|slower, kept| *slower < limit(*kept));
    all
}

/// A hitch in a fast scene may be shorter than the usual frames of a slow one, so the fast scenes are compared alone.
fn bouts_at(sides: &[Side; 2], pace_ms: f64) -> Vec<Excess> {
    let parts = sides.each_ref().map(|side| side.faster_part(pace_ms));
    let share = |at: usize| parts[at].frame_ms.len() as f64 / sides[at].frame_ms.len() as f64;
    // Frames that have become fast may have any bouts, and still be better than they were.
    let gained =
        [0, 1].map(|at| (share(at) - share(1 - at)).max(0.0) * sides[at].frame_ms.len() as f64);
    // So may those that have only moved across a cut, which leaves the whole capture with no more of them.
    let is_new = |&Excess { worse, level_ms, .. }: &Excess| {
        let [own, other] = [&sides[worse], &sides[1 - worse]]
            .map(|side| side.frames_over(level_ms).len() as f64 / side.frame_ms.len() as f64);
        own > other
    };
    let found = excesses_of(&parts, Tail::Bouts, gained).into_iter().filter(is_new);
    found.map(|excess| Excess { part_ms: Some(pace_ms), ..excess }).collect()
}

/// Whatever happens in a side's `spare_frames` is excused.
fn excesses_of(sides: &[Side; 2], tail: Tail, spare_frames: [f64; 2]) -> Vec<Excess> {
    let counts = sides.each_ref().map(|side| Counts::of(side, tail));
    let level = |worse: usize| {
        let spare = (spare_frames[worse] / counts[worse].stride as f64).ceil();
        Some((worse, clearest_level(&counts[worse], &counts[1 - worse], spare)?))
    };
    let mut levels: Vec<_> = (0..2).filter_map(level).collect();
    levels.sort_by(|a, b| a.1.total_cmp(&b.1));
    let excess = |(place, (worse, level_ms)): (usize, (usize, f64))| {
        let amounts = counts.each_ref().map(|counts| counts.a_minute(level_ms));
        Excess { tail, level_ms, worse, amounts, is_second: place > 0, part_ms: None }
    };
    levels.into_iter().enumerate().map(excess).collect()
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
        // Part of a pattern of short and long frames would move the pace.
        let pattern = if side.sample_ms.is_some() { 1 } else { PACE_FRAMES };
        let count = (frames_in(MOMENT_MS) + pattern / 2) / pattern * pattern;
        let moments = frame_ms.windows(count).enumerate().step_by(count / 3);
        let values = moments.map(|(first, moment)| (first, pace_of(moment))).collect();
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

/// The level at which `a` most exceeds what `b` excuses and what is `spare`, if it does at any.
fn clearest_level(a: &Counts, b: &Counts, spare: f64) -> Option<f64> {
    let (scale, usual_ms) = (a.side.times_as_long_as(b.side).max(1.0), a.side.yardstick.usual_ms);
    let excused = |level_ms: f64| {
        if a.tail == Tail::SlowPlay {
            let within = |(tolerance, share): (f64, f64)| {
                let ms = b.over(level_ms / tolerance);
                (ms + SPARE_MS + (ms * CHANCE_PASSAGE_MS).sqrt()) * scale
                    + a.side.length_ms() * share
            };
            return PLAY_TOLERANCES.map(within).into_iter().fold(f64::INFINITY, f64::min);
        }
        let by_chance = most_by_chance(b.over(level_ms / BOUT_TOLERANCE));
        let few = (b.over(level_ms / FEW_TOLERANCE) * FEW_FACTOR).max(FEW_BOUTS);
        by_chance.min(few.max(ACCIDENT_MS / (level_ms - usual_ms))) * scale
    };
    let extremes = a.values.iter().map(|(_, ms)| *ms);
    let (least_ms, most_ms) = (extremes.clone().reduce(f64::min)?, extremes.reduce(f64::max)?);
    let (lowest_ms, step) = match a.tail {
        Tail::Bouts => (stutter::CAPTURE_FRAME.limit(usual_ms), LEVEL_STEP),
        Tail::SlowPlay => (least_ms / LEVEL_STEP, PLAY_LEVEL_STEP),
    };
    let levels = std::iter::successors(Some(LOWEST_LEVEL_MS), |ms| Some(ms * step))
        .skip_while(|ms| *ms < lowest_ms)
        .take_while(|ms| *ms < most_ms)
        .map(|ms| if a.tail == Tail::Bouts { ms.ceil() } else { ms });
    let margins =
        levels.map(|ms| (ms, a.over(ms) - excused(ms) - spare)).filter(|(_, margin)| *margin > 0.0);
    first_largest(margins, |(_, margin)| *margin).map(|(ms, _)| ms)
}
