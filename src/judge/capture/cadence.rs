//! How exactly some frames keep to one rate, which tells a cap from a game that runs as fast as it can.

use super::pace::{PACE_FRAMES, Pace};
use crate::judge::measures::{fps, is_near, mean, median, relative_error};
use std::ops::Range;

/// Frames are steady if this share of them are this near to their median.
const STEADY_SHARE: f64 = 0.85;
pub(super) const STEADY_WITHIN: f64 = 0.1;
const USUAL_CAPS: [f64; 18] = [
    20.0, 24.0, 25.0, 30.0, 36.0, 40.0, 45.0, 48.0, 50.0, 60.0, 72.0, 75.0, 90.0, 100.0, 120.0,
    144.0, 165.0, 240.0,
];
const COMMONEST_CAPS: [f64; 2] = [30.0, 60.0];
/// Frames may be capped if their median is this near to a usual cap, and most of them are near to it.
const NEAR_CAP: f64 = 0.015;
const CAPPED_SHARE: f64 = 0.55;
const CAPPED_WITHIN: f64 = 0.04;
/// A cap that is badly paced still holds the pace this near to the median.
const CAPPED_PACE_WITHIN: f64 = 0.02;
/// Under a cap the pace wobbles less than this, or less than this share of what the frames' own noise would give it,
/// because a cap makes up for each late frame. It takes this many runs of frames to tell.
const EXACT_WOBBLE: f64 = 0.0015;
const MADE_UP_SHARE: f64 = 0.4;
const FEWEST_RUNS: usize = 8;
/// The pace of a game that runs as fast as it can wanders by more than this.
const LEVEL_WOBBLE: f64 = 0.01;
/// A display holds it within this.
const DISPLAY_WOBBLE: f64 = 0.004;
const EXACTLY_AT_CAP: f64 = 0.004;
/// Runs of frames count towards the rate if they are this near to the median on the whole.
const CALM_WITHIN: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) struct Cadence {
    /// The rate of the frames that keep to it. A beat of many seconds is a difference of one part in a thousand.
    pub fps: f64,
    /// The share by which `fps` may be off by chance.
    pub fps_error: f64,
    pub is_steady: bool,
    /// The pace does not wander.
    pub is_level: bool,
    /// It hardly even wobbles.
    pub is_exact: bool,
    /// Most frames keep to a rate that games are often capped at.
    pub is_near_cap: bool,
}

impl Cadence {
    pub(super) fn of(pace: &Pace, frames: Range<usize>) -> Cadence {
        let frame_ms: Vec<f64> = pace.values(frames).collect();
        let median_ms = median(&frame_ms);
        let near =
            |within| frame_ms.iter().copied().filter(move |ms| is_near(*ms, median_ms, within));
        let share_near = |within| near(within).count() as f64 / frame_ms.len() as f64;
        let runs = || frame_ms.chunks(PACE_FRAMES).map(|run| (run, mean(run.iter().copied())));
        let paces: Vec<f64> = runs().map(|(_, ms)| ms).collect();
        let pace_ms = median(&paces);
        let wobble = deviation(&paces, pace_ms);
        let by_noise = deviation(&frame_ms, median_ms) / (PACE_FRAMES as f64).sqrt();
        // A late frame and the short one after it both count, so whole runs are taken or left.
        let calm = runs().filter(|(run, ms)| {
            run.len() == PACE_FRAMES
                && is_near(*ms, median_ms, CALM_WITHIN.max(wobble * 4.0))
                && run.iter().all(|ms| is_near(*ms, median_ms, 0.5))
        });
        let calm_ms = Some(mean(calm.map(|(_, ms)| ms))).filter(|ms| *ms > 0.0);
        let is_steady = share_near(STEADY_WITHIN) >= STEADY_SHARE;
        let rough_ms = || if is_steady { mean(near(STEADY_WITHIN)) } else { pace_ms };
        Cadence {
            fps: fps(calm_ms.unwrap_or_else(rough_ms)),
            // The deviation of a normal distribution is about 1.5 times its median deviation.
            fps_error: 1.5 * wobble / (paces.len() as f64).sqrt(),
            is_steady,
            is_level: wobble <= DISPLAY_WOBBLE,
            is_exact: paces.len() >= FEWEST_RUNS
                && is_near(median_ms, pace_ms, STEADY_WITHIN)
                && wobble <= EXACT_WOBBLE.max(by_noise * MADE_UP_SHARE).min(LEVEL_WOBBLE),
            is_near_cap: is_near_any(&USUAL_CAPS, fps(pace_ms), NEAR_CAP)
                && is_near(pace_ms, median_ms, CAPPED_PACE_WITHIN)
                && share_near(CAPPED_WITHIN) > CAPPED_SHARE,
        }
    }

    /// Whether only a cap could keep the frames so exactly to so round a rate.
    pub(super) fn is_cap(&self) -> bool {
        self.is_exact && is_near_any(&USUAL_CAPS, self.fps, EXACTLY_AT_CAP)
    }

    /// Whether a cap is at least the likeliest reason for the rate.
    pub(super) fn is_likely_cap(&self) -> bool {
        self.is_near_cap && is_near_any(&COMMONEST_CAPS, self.fps, NEAR_CAP)
    }
}

/// The share by which the median value differs from `usual`.
fn deviation(values: &[f64], usual: f64) -> f64 {
    median(&values.iter().map(|value| relative_error(*value, usual)).collect::<Vec<_>>())
}

fn is_near_any(caps: &[f64], fps: f64, within: f64) -> bool {
    caps.iter().any(|cap| relative_error(fps, *cap) < within)
}
