//! Frames that took longer than they should: a hitch, a dip or an uneven frame.

use crate::judge::measures::{is_near, median, sum};
use std::ops::Range;

/// Late frames are regular if this share of their gaps, and this many, are this near to the median gap.
const REGULAR_SHARE: f64 = 0.75;
const REGULAR_GAPS: f64 = 3.0;
const REGULAR_WITHIN: f64 = 0.1;

#[derive(Clone)]
pub(super) struct Late {
    pub frames: Range<usize>,
    /// What they took together.
    pub ms: f64,
    /// What one of them should have taken.
    pub usual_ms: f64,
}

impl Late {
    pub(super) fn mean_ms(&self) -> f64 {
        self.ms / self.frames.len() as f64
    }

    pub(super) fn lost_ms(&self) -> f64 {
        self.ms - self.frames.len() as f64 * self.usual_ms
    }
}

/// Those of a list, which is in order, that share a frame with `frames`.
pub(super) fn overlapping<'a>(all: &'a [Late], frames: &Range<usize>) -> &'a [Late] {
    let from = all.partition_point(|late| late.frames.end <= frames.start);
    &all[from..all.partition_point(|late| late.frames.start < frames.end).max(from)]
}

/// The time from each to the next, if there are several and most keep to one.
pub(super) fn period_ms(all: &[Late], frame_ms: &[f64]) -> Option<f64> {
    let gap =
        |pair: &[Late]| sum(frame_ms[pair[0].frames.start..pair[1].frames.start].iter().copied());
    let gaps: Vec<f64> = all.windows(2).map(gap).collect();
    let usual_ms = median(&gaps);
    let regular = gaps.iter().filter(|gap| is_near(**gap, usual_ms, REGULAR_WITHIN)).count();
    (regular as f64 >= REGULAR_GAPS.max(gaps.len() as f64 * REGULAR_SHARE)).then_some(usual_ms)
}
