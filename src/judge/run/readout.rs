//! Rates over the last second, or since a change within it, for live display.

use super::totals::{busy_time, cpu_share};
use crate::sim::{Frame, LaneView};
use crate::time::Span;

const WINDOW: Span = Span::secs(1);
/// Rates are taken from frame to frame, so that they hold still, unless frames have stopped for this long,
/// and for twice as long as the last one took.
const STALLED: Span = Span::ms(500);

pub(crate) struct Readout {
    pub frame_rate: f64,
    pub update_rate: f64,
    pub game_speed: f64,
    pub cpu_busy: f64,
}

impl Readout {
    /// `None` until there is a stretch of time to measure.
    pub(crate) fn of(lane: &LaneView) -> Option<Readout> {
        let last = lane.stats().last_frame()?;
        // Frames that are longer than the window stretch it, so that it holds one.
        let from = (lane.time() - WINDOW).min(last.start - last.interval);
        let recent = lane.frames().since(|frame| frame.end < from || frame.since < last.since);
        let mut recent = recent.filter(|frame| !frame.skipped);
        let first = recent.next().unwrap_or(&last);
        let frames = recent.count();
        let is_stalled = lane.time() - last.end > STALLED.max(last.interval * 2);
        let (until, totals) =
            if is_stalled { (lane.time(), lane.totals()) } else { (last.start, last.totals) };
        let done = totals.less(first.totals);
        let time = (until - first.start).max(busy_time(done, lane));
        // The part of a step that waits in the accumulator; without it, a slow tick's rate would wobble.
        let part = |frame: &Frame| frame.alpha().unwrap_or(0.0).min(1.0);
        let steps = done.updates as f64;
        let is_steady = !is_stalled && steps > 0.0 && done.main_busy * 2 < time;
        let smoothing = if is_steady { 1.0 + (part(&last) - part(first)) / steps } else { 1.0 };
        (time > Span::ZERO).then(|| Readout {
            frame_rate: frames as f64 / time.as_secs(),
            update_rate: steps * smoothing / time.as_secs(),
            game_speed: done.game / time * smoothing,
            cpu_busy: cpu_share(done, time, lane),
        })
    }
}
