//! One of two captures, measured by the yardstick that they share.

use crate::judge::capture::hitches::{FRAMES_BETWEEN_HITCHES, PAUSE_MS};
use crate::judge::capture::late::Late;
use crate::judge::capture::statistics::Statistics;
use crate::judge::capture::study::Study;
use crate::judge::measures::{first_largest, median, sum};
use crate::judge::thresholds::hitch;
use std::borrow::Cow;

/// A passage has as many frames as take this long at the usual pace.
const PASSAGE_MS: f64 = 2000.0;
const FEWEST_IN_PASSAGE: usize = 30;

/// By its own pace, a faster capture would have hitches that are shorter than the other's usual frames.
#[derive(Clone, Copy)]
pub(super) struct Yardstick {
    /// The usual pace of the slower capture.
    pub usual_ms: f64,
    /// A frame over this is long, in either capture.
    pub long_ms: f64,
}

impl Yardstick {
    pub(super) fn of(studies: [&Study; 2]) -> Yardstick {
        let usual_ms = studies[0].survey.usual_ms().max(studies[1].survey.usual_ms());
        Yardstick { usual_ms, long_ms: hitch::CAPTURE_FRAME.limit(usual_ms).ceil() }
    }
}

pub(super) struct Side<'a> {
    pub study: &'a Study,
    /// Its frames without any pauses, and their figures.
    pub frame_ms: Cow<'a, [f64]>,
    pub statistics: Cow<'a, Statistics>,
    pub yardstick: Yardstick,
}

impl Side<'_> {
    pub(super) fn of(study: &Study, yardstick: Yardstick) -> Side<'_> {
        let (all, pauses) = (study.frame_ms(), study.survey.pauses.len());
        if pauses == 0 || pauses == all.len() {
            return Side {
                study,
                frame_ms: all.into(),
                statistics: Cow::Borrowed(&study.statistics),
                yardstick,
            };
        }
        let drawn: Vec<f64> = all.iter().copied().filter(|ms| *ms <= PAUSE_MS).collect();
        Side {
            study,
            statistics: Cow::Owned(Statistics::of(&drawn)),
            frame_ms: drawn.into(),
            yardstick,
        }
    }

    /// The frames in a row that have the longest median, which hitches do not move.
    pub(super) fn slowest_passage(&self) -> &[f64] {
        let count = ((PASSAGE_MS / self.yardstick.usual_ms) as usize)
            .max(FEWEST_IN_PASSAGE)
            .min(self.frame_ms.len());
        let passages = self.frame_ms.windows(count).step_by(count.div_ceil(3));
        let slowest =
            first_largest(passages.map(|passage| (passage, median(passage))), |(_, ms)| *ms);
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

    pub(super) fn a_minute(&self, count: usize) -> f64 {
        count as f64 * 60_000.0 / self.statistics.total_ms
    }
}
