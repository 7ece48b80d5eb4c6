//! Whether one capture is worse than another by more than chance would make it.

use crate::judge::capture::late::Late;
use crate::judge::measures::{changes, mean, rms, sum};
use crate::number::within;

/// Two runs of one game differ by about this factor, however long they are.
pub(super) const TOLERANCE: f64 = 1.03;
/// A difference must be this many times its standard error.
pub(super) const SURE_ERRORS: f64 = 3.5;
const CHUNKS: usize = 60;
/// The worst hitch must be this many times the other capture's, and more if that has hitches of its own.
const WORST_FACTOR: f64 = 1.8;
const MOST_WORST_FACTOR: f64 = 4.0;
/// Hitches that lose less than this together are an accident.
pub(super) const ACCIDENT_MS: f64 = 50.0;
/// The slowest of many passages is slower by chance than their mean is.
pub(super) const PASSAGE_TOLERANCE: f64 = 1.15;

/// A mean, and how far off it may be.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    mean: f64,
    variance: f64,
    values: f64,
}

impl Estimate {
    /// The mean `cost` of a series. Its error comes from the changes between neighbouring chunks, so frames that go
    /// wrong together count once, and a lasting change of pace hardly counts as noise.
    pub(super) fn of(values: &[f64], cost: impl Fn(f64) -> f64) -> Estimate {
        let count = CHUNKS.min(values.len());
        let chunk = |i: usize| &values[i * values.len() / count..(i + 1) * values.len() / count];
        let means: Vec<f64> =
            (0..count).map(|i| mean(chunk(i).iter().copied().map(&cost))).collect();
        let change = rms(changes(&means));
        // An error that is itself taken from few values is widened, as Student's t widens it.
        let variance = match count as f64 {
            ..2.0 => f64::INFINITY,
            count => change * change / 2.0 / count * (1.0 + 8.0 / count),
        };
        Estimate { mean: mean(means), variance, values: values.len() as f64 }
    }

    pub(super) fn exceeds(self, other: Estimate) -> bool {
        // A shorter series may have missed what is rare in this one, so its own calm cannot be trusted.
        let others = other.variance.max(self.variance * (self.values / other.values - 1.0));
        self.mean - other.mean > SURE_ERRORS * (self.variance + others).sqrt()
    }
}

/// The most that another run may have, of chance events that one run has `count` of.
pub(super) fn most_by_chance(count: f64) -> f64 {
    // The root of such a count has an error of a half, whatever the count.
    let root = count.sqrt() + SURE_ERRORS * 0.5_f64.sqrt();
    root * root
}

/// Whether the worst of some hitches, `ms`, is worse than the other capture's worst, `other_ms`.
///
/// One hitch is no sample to take an error from. It counts if it is unlike anything in the other capture.
pub(super) fn is_worst_worse(ms: f64, hitches: &[Late], other_ms: f64, others: &[Late]) -> bool {
    let factor = within(others.len() as f64 + 0.8, WORST_FACTOR, MOST_WORST_FACTOR);
    ms > other_ms * factor && sum(hitches.iter().map(Late::lost_ms)) >= ACCIDENT_MS
}
