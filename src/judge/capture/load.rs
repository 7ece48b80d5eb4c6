//! What the CPU and the GPU had to do in some frames.

use super::pace::Pace;
use crate::capture::Timings;
use crate::judge::measures::mean;
use std::ops::Range;

/// A part that is busy for this share of each frame can be what limits the rate.
pub(super) const BUSY: f64 = 0.85;
/// At this share it has nothing to spare, whatever else seems to set the pace.
const SATURATED: f64 = 0.96;

/// Means over some frames, hitches apart.
pub(super) struct Load {
    pub frame_ms: f64,
    pub cpu_ms: Option<f64>,
    /// Its busy time, or else its share of the frame by its sampled load.
    pub gpu_ms: Option<f64>,
    pub until_rendered_ms: Option<f64>,
    /// The sync interval, if the file gives one.
    pub sync_interval: Option<f64>,
    /// The presents that each frame stands for.
    pub presents: f64,
}

impl Load {
    pub(super) fn of(timings: &Timings, pace: &Pace, frames: Range<usize>) -> Load {
        let (calm, frame_ms) = (|| pace.calm(frames.clone()), pace.mean_ms(frames.clone()));
        let by_load = || Some(timings.gpu_load.mean(calm())? / 100.0 * frame_ms);
        let presents = |frame| timings.presents.at(frame).unwrap_or(1.0);
        Load {
            frame_ms,
            cpu_ms: timings.cpu_busy_ms.mean(calm()),
            gpu_ms: timings.gpu_busy_ms.mean(calm()).or_else(by_load),
            until_rendered_ms: timings.until_rendered_ms.mean(calm()),
            sync_interval: timings.sync_interval.mean(frames.clone()).map(f64::round),
            presents: match timings.presents.is_recorded() {
                true => mean(frames.clone().map(presents)),
                false => 1.0,
            },
        }
    }

    /// The refreshes that each frame is meant to last, if vsync is on.
    pub(super) fn vsync(&self) -> Option<f64> {
        self.sync_interval.filter(|interval| *interval > 0.0).map(|n| n * self.presents.round())
    }

    pub(super) fn is_cpu_busy(&self) -> bool {
        self.cpu_ms.is_some_and(|ms| ms >= self.frame_ms * BUSY)
    }

    pub(super) fn is_gpu_busy(&self) -> bool {
        self.gpu_ms.is_some_and(|ms| ms >= self.frame_ms * BUSY)
    }

    pub(super) fn is_cpu_saturated(&self) -> bool {
        self.cpu_ms.is_some_and(|ms| ms >= self.frame_ms * SATURATED)
    }

    pub(super) fn is_gpu_saturated(&self) -> bool {
        self.gpu_ms.is_some_and(|ms| ms >= self.frame_ms * SATURATED)
    }

    /// Whether the file shows that both have time to spare.
    pub(super) fn is_idle(&self) -> bool {
        self.cpu_ms.and(self.gpu_ms).is_some() && !self.is_cpu_busy() && !self.is_gpu_busy()
    }
}
