//! The figures of a whole run so far, common to every scene.

use crate::sim::{LaneView, Totals};
use crate::time::Span;

/// Report fields by name. `docs/reports.md` describes them.
pub(crate) type Figures = Vec<(&'static str, f64)>;

pub(crate) struct Summary {
    /// How long the run has lasted.
    pub time: Span,
    pub frames: u64,
    pub totals: Totals,
    pub most_updates: u64,
    pub longest_step: Span,
    pub cpu_busy: f64,
    pub late_frames: u64,
    pub repeated_refreshes: u64,
    pub unseen_frames: u64,
    pub judder_ms: f64,
    pub stutters: u64,
    pub stutter_every: Option<Span>,
    /// The clock at the last frame's start, less the game time that it reached.
    pub lag: Span,
    /// Game time for each second of the clock, up to the last frame.
    pub game_speed: f64,
    pub frame_rate: f64,
    pub update_rate: f64,
    pub frame_age: Span,
    pub drawn_behind: Span,
    pub presses: u64,
    pub presses_caught: u64,
    pub presses_lost: u64,
    pub presses_repeated: u64,
    pub latency: Option<Span>,
}

/// The busier thread's share of `time`.
pub(super) fn cpu_share(main: Span, render: Span, time: Span, threaded: bool) -> f64 {
    let busy = if threaded { main.max(render) } else { main + render };
    (busy / time.max(Span(1))).min(1.0)
}

impl Summary {
    pub(crate) fn of(lane: &LaneView) -> Summary {
        let (config, time, totals) = (lane.config(), lane.time().since_start(), lane.totals());
        let (tally, screen, presses) = (lane.tally(), lane.screen(), lane.presses());
        let last = tally.last_frame.unwrap_or_default();
        let frames = tally.frames.max(1);
        // Rates run from the first frame to the last, so that they hold still between frames.
        let clock = last.start - tally.first_frame_start;
        let (has_rates, first) = (clock > Span::ZERO, tally.first_frame_totals);
        let rate = |count: u64| if has_rates { count as f64 / clock.as_secs() } else { 0.0 };
        Summary {
            time,
            frames: tally.frames,
            totals,
            most_updates: tally.most_updates,
            longest_step: tally.longest_step,
            cpu_busy: cpu_share(totals.main_busy, totals.render_busy, time, config.render_thread),
            late_frames: tally.late_frames,
            repeated_refreshes: screen.repeated_refreshes(lane.time(), &config.refresh),
            unseen_frames: screen.unseen,
            judder_ms: screen.judder_ms(),
            stutters: screen.stutters,
            stutter_every: screen.stutter_every(),
            lag: last.lag(),
            game_speed: if has_rates { (last.totals.game - first.game) / clock } else { 1.0 },
            frame_rate: rate(frames - 1),
            update_rate: rate(last.totals.updates - first.updates),
            frame_age: tally.frame_age_sum / frames as i64,
            drawn_behind: Span::from_ms(tally.drawn_behind_sum_ms / frames as f64),
            presses: presses.read,
            presses_caught: presses.answered.count,
            presses_lost: presses.lost,
            presses_repeated: presses.repeats,
            latency: screen.latency_ms().map(Span::from_ms),
        }
    }

    pub(crate) fn updates_a_frame(&self) -> f64 {
        self.totals.updates as f64 / self.frames.max(1) as f64
    }

    pub(crate) fn figures(&self) -> Figures {
        let mut figures = vec![
            ("frames", self.frames as f64),
            ("updates", self.totals.updates as f64),
            ("mostUpdates", self.most_updates as f64),
            ("gameMs", self.totals.game.as_ms()),
            ("discardedMs", self.totals.discarded.as_ms()),
            ("lagMs", self.lag.as_ms()),
            ("longestStepMs", self.longest_step.as_ms()),
            ("cpuBusy", self.cpu_busy),
            ("lateFrames", self.late_frames as f64),
            ("repeatedRefreshes", self.repeated_refreshes as f64),
            ("unseenFrames", self.unseen_frames as f64),
            ("judderMs", self.judder_ms),
            ("frameAgeMs", self.frame_age.as_ms()),
            ("drawnBehindMs", self.drawn_behind.as_ms()),
        ];
        figures.extend(self.stutter_every.map(|every| ("stutterEveryMs", every.as_ms())));
        if self.presses > 0 {
            figures.extend([
                ("presses", self.presses as f64),
                ("pressesCaught", self.presses_caught as f64),
                ("pressesRepeated", self.presses_repeated as f64),
            ]);
        }
        figures.extend(self.latency.map(|latency| ("latencyMs", latency.as_ms())));
        figures
    }
}
