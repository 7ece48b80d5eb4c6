//! Rates over the last second, for live display.

use super::summary::cpu_share;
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
            .since(|frame| frame.end < lane.time() - WINDOW)
            .filter(|frame| !frame.skipped);
        let first = recent.next().unwrap_or(&last);
        let frames = recent.count();
        let (until, totals) = if lane.time() - last.end < STALLED {
            (last.render_start, last.totals)
        } else {
            (lane.time(), lane.totals())
        };
        let (time, before) = (until - first.render_start, first.totals);
        let (main, render) =
            (totals.main_busy - before.main_busy, totals.render_busy - before.render_busy);
        (time > Span::ZERO).then(|| Readout {
            frame_rate: frames as f64 / time.as_secs(),
            update_rate: (totals.updates - before.updates) as f64 / time.as_secs(),
            game_speed: (totals.game - before.game) / time,
            cpu_busy: cpu_share(main, render, time, lane.config().render_thread),
        })
    }
}
