//! The figures of a whole capture, in which the order of its frames plays no part.

use crate::judge::measures::Distribution;

const WORST_LISTED: usize = 5;

pub(crate) struct Statistics {
    pub total_ms: f64,
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub one_percent_low_fps: f64,
    pub longest_ms: f64,
    /// The indices of the longest frames, longest first. Of equals, the earlier comes first.
    pub worst: Vec<usize>,
}

impl Statistics {
    pub(crate) fn of(frame_ms: &[f64]) -> Statistics {
        let frames = Distribution::of(frame_ms.to_vec());
        let mut worst = Vec::new();
        for &ms in frames.largest(WORST_LISTED).iter().rev() {
            let is_next = |frame: &usize| frame_ms[*frame] == ms && !worst.contains(frame);
            worst.extend((0..frame_ms.len()).find(is_next));
        }
        Statistics {
            total_ms: frames.total(),
            mean_ms: frames.mean(),
            median_ms: frames.median(),
            p99_ms: frames.percentile(0.99),
            one_percent_low_fps: frames.one_percent_low_fps(),
            longest_ms: frames.percentile(1.0),
            worst,
        }
    }

    pub(crate) fn worst_frame(&self) -> usize {
        self.worst.first().copied().unwrap_or_default()
    }
}
