//! The figures of a whole capture, in which the order of its frames plays no part.

use crate::judge::measures::Distribution;

const WORST_LISTED: usize = 5;
/// The percentiles go up to 99.99, in this many steps to each nine.
const NINES: u32 = 4;
const STEPS_A_NINE: u32 = 20;

/// The shares of the percentiles that are kept. They crowd towards the slowest frames, where captures differ most.
pub(super) fn percentile_shares() -> impl Iterator<Item = f64> {
    let share = |step| 1.0 - libm::exp10(-f64::from(step) / f64::from(STEPS_A_NINE));
    (1..=NINES * STEPS_A_NINE).map(share)
}

#[derive(Clone)]
pub(crate) struct Statistics {
    pub total_ms: f64,
    pub mean_ms: f64,
    pub p99_ms: f64,
    pub one_percent_low_fps: f64,
    pub longest_ms: f64,
    /// The frame time at each of [`percentile_shares`].
    pub percentiles_ms: Vec<f64>,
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
            p99_ms: frames.percentile(0.99),
            one_percent_low_fps: frames.one_percent_low_fps(),
            longest_ms: frames.percentile(1.0),
            percentiles_ms: percentile_shares().map(|share| frames.percentile(share)).collect(),
            worst,
        }
    }

    pub(crate) fn worst_frame(&self) -> usize {
        self.worst.first().copied().unwrap_or_default()
    }
}
