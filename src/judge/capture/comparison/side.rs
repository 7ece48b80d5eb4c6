//! One of two captures, measured by the yardstick that they share.

use crate::judge::capture::cuts::ALIKE;
use crate::judge::capture::hitches::FRAMES_BETWEEN_HITCHES;
use crate::judge::capture::late::{Late, overlapping};
use crate::judge::capture::statistics::Statistics;
use crate::judge::capture::study::Study;
use crate::judge::measures::{first_largest, mean, mean_of_timed, sum};
use crate::judge::thresholds::hitch;
use std::borrow::Cow;
use std::ops::Range;

/// A passage has as many frames as take this long at the usual pace.
const PASSAGE_MS: f64 = 2000.0;
const FEWEST_IN_PASSAGE: usize = 30;
/// Samples that have no clock are taken to be this far apart.
const ASSUMED_SAMPLE_MS: f64 = 1000.0;
const FEWEST_SAMPLES: f64 = 100.0;

/// By its own pace, a faster capture would have hitches that are shorter than the other's usual frames.
#[derive(Clone, Copy)]
pub(super) struct Yardstick {
    /// The usual pace of the slower capture.
    pub usual_ms: f64,
    /// A frame over this is long, in either capture.
    pub long_ms: f64,
    /// The longer time between samples, if either capture is of samples.
    pub sample_ms: Option<f64>,
}

impl Yardstick {
    pub(super) fn of(studies: [&Study; 2]) -> Yardstick {
        let usual_ms = studies[0].survey.usual_ms().max(studies[1].survey.usual_ms());
        Yardstick::at(usual_ms, studies.into_iter().filter_map(sample_ms).reduce(f64::max))
    }

    fn at(usual_ms: f64, sample_ms: Option<f64>) -> Yardstick {
        Yardstick { sample_ms, usual_ms, long_ms: hitch::CAPTURE_FRAME.limit(usual_ms).ceil() }
    }
}

fn sample_ms(study: &Study) -> Option<f64> {
    let span_ms = study.capture.samples?.span_ms.filter(|ms| *ms > 0.0);
    Some(span_ms.map_or(ASSUMED_SAMPLE_MS, |ms| ms / study.frame_ms().len() as f64))
}

/// The frames as a player saw them: without pauses, and with each still picture as one long frame.
fn as_seen(study: &Study, frames: Range<usize>) -> Cow<'_, [f64]> {
    let (all, survey) = (study.frame_ms(), &study.survey);
    if survey.stills.is_empty() && [0, all.len()].contains(&survey.pauses.len()) {
        return all[frames].into();
    }
    let seen = |frame: usize| match overlapping(&survey.stills, &(frame..frame + 1)) {
        [still] => (still.frames.start == frame).then_some(still.ms),
        _ => overlapping(&survey.pauses, &(frame..frame + 1)).is_empty().then_some(all[frame]),
    };
    frames.filter_map(seen).collect()
}

/// The mean, with each hitch cut to the length at which it became one. A missed refresh counts in full.
pub(super) fn pace_of(frame_ms: &[f64]) -> f64 {
    let mut sorted = frame_ms.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    // Unlike a median, the middle half does not take sides where short and long frames alternate.
    let usual_ms = mean(sorted[sorted.len() / 4..sorted.len() - sorted.len() / 4].iter().copied());
    mean(sorted.into_iter().map(|ms| ms.min(usual_ms * hitch::CAPTURE_FRAME.factor)))
}

/// The frame that is under way at each of some even times, as a sampler would log it.
fn sampled(frame_ms: &[f64], every_ms: f64) -> Vec<f64> {
    let (mut samples, mut end_ms) = (Vec::new(), 0.0);
    for &ms in frame_ms {
        end_ms += ms;
        samples.resize((end_ms / every_ms).round() as usize, ms);
    }
    samples
}

pub(super) struct Side<'a> {
    pub study: &'a Study,
    /// Its frames as they were seen, and their figures. Beside samples they are sampled too, which favours long ones.
    pub frame_ms: Cow<'a, [f64]>,
    pub statistics: Cow<'a, Statistics>,
    /// The time between them, if they are samples.
    pub sample_ms: Option<f64>,
    pub yardstick: Yardstick,
    /// Counting has shown that it has more bouts of long frames, or more slow play, than the other.
    pub has_more_bouts: bool,
    pub has_more_slow_play: bool,
}

impl Side<'_> {
    pub(super) fn of(study: &Study, yardstick: Yardstick) -> Side<'_> {
        let (mut frame_ms, mut sample_ms) =
            (as_seen(study, study.survey.pace.all_frames()), sample_ms(study));
        let total_ms = sum(frame_ms.iter().copied());
        if let (None, Some(ms), true) = (sample_ms, yardstick.sample_ms, total_ms > 0.0) {
            let every_ms = ms.min(total_ms / FEWEST_SAMPLES).max(total_ms / frame_ms.len() as f64);
            (frame_ms, sample_ms) = (sampled(&frame_ms, every_ms).into(), Some(every_ms));
        }
        let statistics = match &frame_ms {
            Cow::Borrowed(_) => Cow::Borrowed(&study.statistics),
            Cow::Owned(frame_ms) => Cow::Owned(Statistics::of(frame_ms)),
        };
        Side {
            study,
            frame_ms,
            statistics,
            sample_ms,
            yardstick,
            has_more_bouts: false,
            has_more_slow_play: false,
        }
    }

    /// Its stretches at this pace or faster, by the yardstick of that pace.
    pub(super) fn faster_part(&self, pace_ms: f64) -> Side<'_> {
        let stretches =
            self.study.survey.stretches.iter().filter(|it| it.pace_ms < pace_ms * ALIKE);
        let frame_ms: Vec<f64> =
            stretches.flat_map(|it| as_seen(self.study, it.frames.clone()).into_owned()).collect();
        Side {
            statistics: Cow::Owned(Statistics::of(&frame_ms)),
            frame_ms: frame_ms.into(),
            yardstick: Yardstick::at(pace_ms, None),
            ..*self
        }
    }

    pub(super) fn has_longer_tail(&self) -> bool {
        self.has_more_bouts || self.has_more_slow_play
    }

    pub(super) fn mean_ms(&self) -> f64 {
        match self.sample_ms {
            _ if self.study.capture.is_sampled() => self.study.mean_frame_ms(),
            Some(_) => mean_of_timed(&self.frame_ms),
            None => self.statistics.mean_ms,
        }
    }

    pub(super) fn length_ms(&self) -> f64 {
        self.sample_ms.map_or(self.statistics.total_ms, |ms| ms * self.frame_ms.len() as f64)
    }

    /// By time or by frames, whichever is more. Long frames are cut to the limit, so that they do not excuse themselves.
    pub(super) fn times_as_long_as(&self, other: &Side) -> f64 {
        if self.sample_ms.is_some() {
            return self.length_ms() / other.length_ms();
        }
        let [ms, other_ms] = [self, other]
            .map(|side| sum(side.frame_ms.iter().map(|ms| ms.min(side.yardstick.long_ms))));
        (self.frame_ms.len() as f64 / other.frame_ms.len() as f64).max(ms / other_ms)
    }

    /// The frames in a row that have the slowest pace, which hitches hardly move.
    pub(super) fn slowest_passage(&self) -> &[f64] {
        let count = ((PASSAGE_MS / self.yardstick.usual_ms) as usize)
            .max(FEWEST_IN_PASSAGE)
            .min(self.frame_ms.len());
        let passages = self.frame_ms.windows(count).step_by(count.div_ceil(3));
        let slowest =
            first_largest(passages.map(|passage| (passage, pace_of(passage))), |(_, ms)| *ms);
        slowest.map_or(&[], |(passage, _)| passage)
    }

    /// Each frame over `limit_ms`.
    pub(super) fn frames_over(&self, limit_ms: f64) -> Vec<Late> {
        let usual_ms = self.yardstick.usual_ms;
        let long = self.frame_ms.iter().enumerate().filter(|(_, ms)| **ms > limit_ms);
        long.map(|(frame, &ms)| Late { frames: frame..frame + 1, ms, usual_ms }).collect()
    }

    /// The same, with those that come together taken as one.
    pub(super) fn runs_over(&self, limit_ms: f64) -> Vec<Late> {
        let frames = self.frames_over(limit_ms);
        let together =
            frames.chunk_by(|a, b| b.frames.start - a.frames.end < FRAMES_BETWEEN_HITCHES);
        let run = |long: &[Late]| {
            let frames = long[0].frames.start..long[long.len() - 1].frames.end;
            let ms = sum(self.frame_ms[frames.clone()].iter().copied());
            Late { frames, ms, usual_ms: self.yardstick.usual_ms }
        };
        together.map(run).collect()
    }

    /// The longest frame of each such run.
    pub(super) fn peaks_over(&self, limit_ms: f64) -> Vec<Late> {
        let peak = |run: Late| {
            let ms = self.frame_ms[run.frames.clone()].iter().copied().fold(0.0, f64::max);
            Late { frames: run.frames.start..run.frames.start + 1, ms, ..run }
        };
        self.runs_over(limit_ms).into_iter().map(peak).collect()
    }

    /// The longest of some runs, or the longest frame if there are none.
    pub(super) fn longest_ms(&self, runs: &[Late]) -> f64 {
        runs.iter().map(|run| run.ms).fold(self.statistics.longest_ms, f64::max)
    }

    /// What its long frames take beyond the usual pace.
    pub(super) fn lost_ms_a_minute(&self) -> f64 {
        sum(self.frames_over(self.yardstick.long_ms).iter().map(Late::lost_ms)) * self.a_minute(1)
    }

    pub(super) fn a_minute(&self, count: usize) -> f64 {
        count as f64 * 60_000.0 / self.statistics.total_ms
    }
}
