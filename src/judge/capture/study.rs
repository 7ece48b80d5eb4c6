//! All that is known of a capture before any lane's settings come into it.

use super::bottleneck::{Bottleneck, Limit};
use super::refresh::detect_refresh_hz;
use super::statistics::Statistics;
use super::survey::{Survey, share_near};
use crate::capture::Capture;

pub(crate) struct Study {
    pub capture: Capture,
    pub statistics: Statistics,
    pub(super) survey: Survey,
    pub refresh_hz: Option<f64>,
}

impl Study {
    /// The statistics are taken first and apart, so that a page can have a turn between the two passes.
    pub(crate) fn of(capture: Capture, statistics: Statistics) -> Study {
        let survey = Survey::of(&capture.frame_ms, statistics.median_ms);
        let refresh_hz = detect_refresh_hz(&capture, statistics.median_ms, survey.common_fps);
        Study { capture, statistics, survey, refresh_hz }
    }

    pub(crate) fn frame_ms(&self) -> &[f64] {
        &self.capture.frame_ms
    }

    /// `None` if the file does not say how its frames reached the screen.
    pub(crate) fn bottleneck(&self) -> Option<Bottleneck> {
        let presenting = self.capture.presenting.as_ref()?;
        Some(Bottleneck::of(presenting, self.statistics.mean_ms, self.refresh_hz))
    }

    pub(super) fn is_gpu_bound(&self) -> bool {
        self.capture.presenting.as_ref().is_some_and(|presenting| {
            Limit::of(presenting, self.statistics.mean_ms, self.refresh_hz) == Limit::Gpu
        })
    }

    /// The share of frames that are within a share of the median.
    pub(super) fn share_near_median(&self, within: f64) -> f64 {
        share_near(self.frame_ms(), self.statistics.median_ms, within)
    }
}
