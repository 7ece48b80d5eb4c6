//! What a file says of each frame besides its length.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One column, by frame. Single precision halves the memory of millions of frames, and a gap is not a number.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Series(Vec<f32>);

impl Series {
    /// Frames come in order. A column that never has a value takes no memory.
    pub(crate) fn set(&mut self, frame: usize, value: Option<f64>) {
        if let Some(value) = value {
            self.0.resize(frame, f32::NAN);
            self.0.push(value as f32);
        }
    }

    /// Goes on with another, whose first frame is `from`.
    pub(super) fn append(&mut self, from: usize, later: Series) {
        if later.is_recorded() {
            self.0.resize(from, f32::NAN);
            self.0.extend(later.0);
        }
    }

    /// A column that was not recorded may be filled with zeros.
    pub(super) fn unless_zeros(self) -> Series {
        if self.0.iter().any(|value| *value > 0.0) { self } else { Series::default() }
    }

    pub(crate) fn is_recorded(&self) -> bool {
        !self.0.is_empty()
    }

    pub(crate) fn at(&self, frame: usize) -> Option<f64> {
        self.0.get(frame).filter(|value| !value.is_nan()).map(|value| f64::from(*value))
    }

    /// The values that these frames have.
    pub(crate) fn values(&self, frames: Range<usize>) -> impl Iterator<Item = f64> {
        (frames.start..frames.end.min(self.0.len())).filter_map(|frame| self.at(frame))
    }

    /// The mean over those of the frames that have a value.
    pub(crate) fn mean(&self, frames: impl Iterator<Item = usize>) -> Option<f64> {
        if !self.is_recorded() {
            return None;
        }
        let values = frames.filter_map(|frame| self.at(frame));
        let (total, count) =
            values.fold((0.0, 0.0), |(total, count), ms| (total + ms, count + 1.0));
        (count > 0.0).then(|| total / count)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Timings {
    pub cpu_busy_ms: Series,
    pub gpu_busy_ms: Series,
    /// The GPU's load in percent. It is sampled a few times a second, so it says nothing of one frame.
    pub gpu_load: Series,
    pub until_rendered_ms: Series,
    pub display_latency_ms: Series,
    pub display_interval_ms: Series,
    pub sync_interval: Series,
    /// How many presents a frame stands for, where some were generated.
    pub presents: Series,
    /// The file did not mark those, and they were told by their coming in bursts.
    pub are_bursts_folded: bool,
}
