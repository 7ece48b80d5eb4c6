//! The report's figures that are common to every scene. They cover the whole run so far.

use crate::sim::{LaneView, Totals};
use crate::time::Span;

/// Report fields by name. `docs/reports.md` describes them.
pub(crate) type Figures = Vec<(&'static str, f64)>;

/// The time that the busier thread spent working.
pub(super) fn busy_time(totals: Totals, lane: &LaneView) -> Span {
    let (main, render) = (totals.main_busy, totals.render_busy);
    if lane.config().render_thread { main.max(render) } else { main + render }
}

pub(super) fn cpu_share(totals: Totals, time: Span, lane: &LaneView) -> f64 {
    (busy_time(totals, lane) / time.max(Span::NANOSECOND)).min(1.0)
}

pub(crate) fn totals(lane: &LaneView) -> Figures {
    let (totals, refresh) = (lane.totals(), &lane.config().refresh);
    let (stats, screen, presses) = (lane.stats(), lane.screen(), lane.presses());
    let (sums, presents) = (stats.sums, screen.counts(lane.time(), refresh));
    let frames = sums.frames.max(1);
    let mut figures = vec![
        ("frames", sums.frames as f64),
        ("updates", totals.updates as f64),
        ("mostUpdates", stats.most_updates as f64),
        ("gameMs", totals.game.as_ms()),
        ("discardedMs", totals.discarded.as_ms()),
        ("lagMs", stats.last_frame().unwrap_or_default().lag().as_ms()),
        ("longestStepMs", stats.longest_step.as_ms()),
        ("cpuBusy", cpu_share(totals, lane.time().since_start(), lane)),
        ("lateFrames", sums.late as f64),
        ("repeatedRefreshes", screen.repeated_refreshes(lane.time(), refresh) as f64),
        ("unseenFrames", presents.unseen as f64),
        ("judderMs", screen.judder_ms()),
        ("unevenMs", screen.uneven_ms()),
        ("frameAgeMs", (sums.age / frames as i64).as_ms()),
        ("displayLatencyMs", presents.display_latency().as_ms()),
        ("tornFrames", presents.torn as f64),
        ("gpuBusy", lane.gpu_busy() / lane.time().since_start().max(Span::NANOSECOND)),
        ("drawnBehindMs", Span::from_ms(sums.drawn_behind_ms / frames as f64).as_ms()),
    ];
    figures.extend(screen.stutters.every().map(|every| ("stutterEveryMs", every.as_ms())));
    if presses.read > 0 {
        figures.extend([
            ("presses", presses.read as f64),
            ("pressesCaught", presses.answered.count as f64),
            ("pressesRepeated", presses.repeats as f64),
        ]);
    }
    figures.extend(presents.latency_ms().map(|ms| ("latencyMs", Span::from_ms(ms).as_ms())));
    figures
}
