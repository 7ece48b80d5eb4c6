//! The refresh rate of the display that some frames were shown on.

use super::survey::{STEADY_WITHIN, share_near};
use crate::capture::Capture;
use crate::judge::measures::{fps, frame_rate, median, relative_error, sum};
use crate::number::to_fixed;

const USUAL_DISPLAYS: [f64; 13] =
    [50.0, 60.0, 72.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 170.0, 180.0, 240.0, 360.0];
const DISPLAY_WITHIN: f64 = 0.005;
/// More than this share of frames must be steady for their rate to pass for the display's.
const STEADY_SHARE: f64 = 0.6;

/// The display's rate, if most of the frames, or else its own changes, keep to one that displays have.
pub(super) fn detect_refresh_hz(capture: &Capture, median_ms: f64, common_fps: f64) -> Option<f64> {
    let presenting = capture.presenting.as_ref();
    let sync_interval = presenting.and_then(|presenting| presenting.sync_interval);
    let follows_display = !capture.is_sampled()
        && sync_interval != Some(0.0)
        && share_near(&capture.frame_ms, median_ms, STEADY_WITHIN) > STEADY_SHARE;
    let of_frames = follows_display.then_some(common_fps);
    let of_display = presenting.and_then(|presenting| presenting.display_interval_ms).map(fps);
    let refreshes_a_frame = sync_interval.unwrap_or(1.0).max(1.0);
    let rates = of_frames.into_iter().chain(of_display);
    let hz = rates.map(|rate| rate * refreshes_a_frame).find(|hz| {
        USUAL_DISPLAYS.iter().any(|usual| relative_error(*hz, *usual) < DISPLAY_WITHIN)
    })?;
    to_fixed(hz, 2).parse().ok()
}

/// The rate of a browser's own frames. It is the mean of those near the median, because timestamps may be rounded to
/// 1 ms, which a median alone would inherit.
pub(crate) fn live_refresh_hz(frame_ms: &[f64]) -> f64 {
    let usual_ms = median(frame_ms);
    let reach_ms = (usual_ms / 4.0).max(1.5);
    let near = frame_ms.iter().copied().filter(|ms| (ms - usual_ms).abs() <= reach_ms);
    frame_rate(near.clone().count(), sum(near))
}
