//! The refresh rate of the display that some frames were shown on.

use super::cadence::{Cadence, STEADY_WITHIN};
use super::load::Load;
use super::pace::Pace;
use crate::capture::Timings;
use crate::judge::measures::{
    fps, frame_rate, is_near, mean, median, nth_smallest, relative_error, sum,
};
use crate::number::to_fixed;
use std::ops::Range;

const USUAL_DISPLAYS: [f64; 13] =
    [50.0, 60.0, 72.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 170.0, 180.0, 240.0, 360.0];
const DISPLAY_WITHIN: f64 = 0.005;
/// More than this share of intervals must be whole refreshes.
const LOCKED_SHARE: f64 = 0.6;
/// A display with a fixed rate changes this exactly. One with a variable rate follows the game's noise.
const LOCKED_WITHIN: f64 = 0.01;
/// The intervals that are this far down in order of length are taken for the shortest that a display allows.
const SHORT_SHARE: f64 = 0.2;
/// A display's own times are exact, so a few short ones are enough to show that the rest are two refreshes long.
const EXACT_SHORT_SHARE: f64 = 0.03;
const MOST_REFRESHES_A_FRAME: u32 = 4;

/// The slowest of the usual displays that can show so many pictures a second, or else the fastest that can be simulated.
pub(super) fn display_above(fps: f64) -> f64 {
    USUAL_DISPLAYS.into_iter().find(|hz| *hz > fps).unwrap_or(1000.0)
}

/// The display's rate, if its own changes during `frames`, or else the frames, keep to one that displays have.
pub(super) fn detect_refresh_hz(
    timings: &Timings,
    pace: &Pace,
    frames: Range<usize>,
    cadence: &Cadence,
) -> Option<f64> {
    let load = Load::of(timings, pace, frames.clone());
    let interval = load.sync_interval.unwrap_or(1.0).max(1.0);
    // With vsync, a rate that no display has comes of missing refreshes.
    let most = if load.vsync().is_some() { MOST_REFRESHES_A_FRAME } else { 1 };
    let usual_hz = |ms: f64| {
        let mut rates = (0..most).map(|missed| fps(ms) * (interval + f64::from(missed)));
        rates.find(|hz| {
            USUAL_DISPLAYS.iter().any(|usual| relative_error(*hz, *usual) < DISPLAY_WITHIN)
        })
    };
    let shown: Vec<f64> = timings.display_interval_ms.values(frames.clone()).collect();
    let has_display_times = !shown.is_empty();
    // Frames are a rougher guide. A busy game on a variable-refresh display may have such a rate by chance.
    let of_frames = || {
        let is_busy = |block: &&Range<usize>| {
            let load = Load::of(timings, pace, (*block).clone());
            load.is_gpu_saturated()
                || has_display_times && (load.is_cpu_busy() || load.is_gpu_busy())
        };
        let blocks = pace.blocks(frames.clone());
        let may_follow_display = match load.sync_interval {
            Some(interval) => interval > 0.0,
            None => cadence.is_level && !has_display_times,
        };
        if !may_follow_display || blocks.iter().filter(is_busy).count() * 2 > blocks.len() {
            return None;
        }
        let ms = common_interval_ms(pace.values(frames).collect(), SHORT_SHARE, STEADY_WITHIN)?;
        usual_hz(ms / load.presents.round())
    };
    let of_display =
        |share| common_interval_ms(shown.clone(), share, LOCKED_WITHIN).and_then(usual_hz);
    let hz =
        [EXACT_SHORT_SHARE, SHORT_SHARE].into_iter().find_map(of_display).or_else(of_frames)?;
    to_fixed(hz, 2).parse().ok()
}

/// The short interval of which most are a whole multiple, if there is one.
fn common_interval_ms(intervals: Vec<f64>, short_share: f64, within: f64) -> Option<f64> {
    let near = |usual_ms, within| {
        intervals.iter().copied().filter(move |ms| is_near(*ms, usual_ms, within))
    };
    let short_ms = nth_smallest(intervals.clone(), (intervals.len() as f64 * short_share) as usize);
    let usual_ms = median(&near(short_ms, 0.25).collect::<Vec<_>>());
    let is_whole =
        |ms: &&f64| (**ms / usual_ms - (**ms / usual_ms).round().max(1.0)).abs() <= within;
    let whole = intervals.iter().filter(is_whole).count();
    (whole as f64 > intervals.len() as f64 * LOCKED_SHARE)
        .then(|| mean(near(usual_ms, within * 2.0)))
}

/// The rate of a browser's own frames. It is the mean of those near the median, because timestamps may be rounded to
/// 1 ms, which a median alone would inherit.
pub(crate) fn live_refresh_hz(frame_ms: &[f64]) -> f64 {
    let usual_ms = median(frame_ms);
    let reach_ms = (usual_ms / 4.0).max(1.5);
    let near = frame_ms.iter().copied().filter(|ms| (ms - usual_ms).abs() <= reach_ms);
    frame_rate(near.clone().count(), sum(near))
}
