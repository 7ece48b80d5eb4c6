//! Rates over the last second, or since a change within it, for live display.

use super::totals::cpu_share;
use crate::sim::LaneView;
use crate::time::Span;

const WINDOW: Span = Span::secs(1);
/// Rates are taken from frame to frame, so that they hold still, unless frames have stopped for this long.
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
        let last = lane.tally().last_frame?;
        let mut recent = lane
            .frames()
            .since(|frame| frame.end < lane.time() - WINDOW || frame.since < last.since)
            .filter(|frame| !frame.skipped);
        let first = recent.next().unwrap_or(&last);
        let frames = recent.count();
        let (until, totals) = if lane.time() - last.end < STALLED {
            (last.render_start, last.totals)
        } else {
            (lane.time(), lane.totals())
        };
        let (time, done) = (until - first.render_start, totals.less(first.totals));
        (time > Span::ZERO).then(|| Readout {
            frame_rate: frames as f64 / time.as_secs(),
            update_rate: done.updates as f64 / time.as_secs(),
            game_speed: done.game / time,
            cpu_busy: cpu_share(done, time, lane),
        })
    }
}
