//! All that is known of a capture before any lane's settings come into it.

use super::cadence::Cadence;
use super::cause::{Cause, Evidence};
use super::generated::{Bursts, fold_bursts};
use super::refresh::detect_refresh_hz;
use super::statistics::Statistics;
use super::survey::Survey;
use crate::capture::{Capture, Samples};
use crate::judge::measures::{mean_of_timed, sum};
use crate::judge::thresholds::evidence;
use std::ops::Range;

/// The first of a study's two passes. It stands apart so that a page can have a turn between them.
pub(crate) struct Measured {
    capture: Capture,
    bursts: Bursts,
    statistics: Statistics,
}

impl Measured {
    pub(crate) fn of(mut capture: Capture) -> Measured {
        let bursts = fold_bursts(&mut capture);
        Measured { statistics: Statistics::of(&capture.frame_ms), capture, bursts }
    }
}

pub(crate) struct Study {
    /// Its frames are the game's own, so they are fewer than the file's rows if it had bursts of generated ones.
    pub capture: Capture,
    pub statistics: Statistics,
    pub(super) bursts: Bursts,
    pub(super) survey: Survey,
}

impl Study {
    pub(crate) fn of(Measured { capture, bursts, statistics }: Measured) -> Study {
        Study { survey: Survey::of(&capture), capture, statistics, bursts }
    }

    pub(crate) fn frame_ms(&self) -> &[f64] {
        &self.capture.frame_ms
    }

    pub(super) fn ms_of(&self, frames: Range<usize>) -> f64 {
        sum(self.frame_ms()[frames].iter().copied())
    }

    pub(super) fn paused_share(&self) -> f64 {
        sum(self.survey.pauses.iter().map(|pause| pause.ms)) / self.statistics.total_ms
    }

    /// The mean of the game's frames, which is not that of the rows if a timer sampled them.
    pub(super) fn mean_frame_ms(&self) -> f64 {
        match self.capture.samples {
            Some(Samples { span_ms: Some(_) }) => mean_of_timed(self.frame_ms()),
            _ => self.statistics.mean_ms,
        }
    }

    pub(crate) fn refresh_hz(&self) -> Option<f64> {
        self.survey.refresh_hz
    }

    /// Whether it has too few frames for finding nothing to mean something.
    pub(super) fn is_short(&self) -> bool {
        self.frame_ms().len() < evidence::CAPTURE_FRAMES
            || self.statistics.total_ms < evidence::CAPTURE_MS
    }

    /// Whether the file has no measure of the GPU's work, so that any bottleneck but vsync is a guess.
    pub(super) fn is_guessing(&self) -> bool {
        let timings = &self.capture.timings;
        !timings.gpu_busy_ms.is_recorded() && !timings.gpu_load.is_recorded()
    }

    /// Whether a bottleneck is only inferred, from the other part's having time to spare or from when rendering ends.
    pub(super) fn is_inferred(&self, cause: Cause) -> bool {
        self.is_guessing() || cause == Cause::Cpu && !self.capture.timings.gpu_busy_ms.is_recorded()
    }

    pub(super) fn evidence(&self) -> Evidence<'_> {
        Evidence {
            timings: &self.capture.timings,
            pace: &self.survey.pace,
            refresh_hz: self.refresh_hz(),
        }
    }

    /// What sets the pace of a passage that is no stretch of its own.
    pub(super) fn limit_of(&self, frames: Range<usize>) -> Cause {
        let evidence @ Evidence { timings, pace, .. } = self.evidence();
        let cadence = Cadence::of(pace, frames.clone());
        let is_locked = detect_refresh_hz(timings, pace, frames.clone(), &cadence).is_some();
        evidence.limit(frames, &cadence, is_locked)
    }
}
