//! A lane's figures since its settings last changed. Rates leave out the frames that a hitch upset.

use super::totals::{busy_time, cpu_share};
use crate::judge::thresholds::evidence;
use crate::sim::{Frame, FramePacing, LaneView, Load, PresentStats, PressCounts, TimeJump};
use crate::time::{Instant, Span};
use std::ops::Range;

/// In a run without an end, an event is news for this long.
pub(crate) const NAMED_FOR: Span = Span::secs(10);
/// Each frame of a slow lane pays only a part of a new debt.
const FRAMES_TO_RECOVER: i64 = 3;
/// A lane crawls if it has drawn no more than the first of these in the time that it is allowed for the second.
const CRAWL: (u64, i64) = (2, 4);

#[derive(Default)]
pub(crate) struct Recent {
    pub since: Instant,
    /// Events before this are no longer named.
    news_from: Instant,
    /// Until when a frame may still have paid for the old settings' time, and the usual step since then.
    carry_over: Option<(Instant, Span)>,
    pub time: Span,
    pub frames: u64,
    pub missed: u64,
    pub most_updates: u64,
    pub frame_rate: f64,
    pub update_rate: f64,
    pub cpu_busy: f64,
    pub usual_frame: Span,
    pub frame_age: Span,
    pub drawn_behind: Span,
    /// Game time for each second of real time.
    pub game_speed: f64,
    /// The game time that was due, and how much of it did not pass.
    pub(super) owed_in_calm: Span,
    pub(super) lost_in_calm: Span,
    /// How far the last frame was behind the clock, and how much further the game is at the playhead.
    pub lag: Span,
    lag_since_frame: Span,
    /// A healthy loop may be this far off the clock, because it moves in steps.
    pub(super) grain: Span,
    /// The wait for the next frame that the lane's own habits explain.
    usual_wait: Span,
    /// A lane that was already short of time is paying for a stall.
    is_recovering: bool,
    /// The step and the usual frame that a healthy loop may be behind by.
    pub(super) slack: Span,
    pub discarded: Span,
    /// It runs more updates when it is behind, and each costs at least the time that it buys.
    pub(super) cannot_catch_up: bool,
    /// And no limit has stopped their number from growing.
    pub(super) spiralling: bool,
    /// Its frames take so long that there are too few for rates to mean much.
    pub(super) is_crawling: bool,
    pub burst: Option<TimeJump>,
    pub long_step: Option<TimeJump>,
    pub presents: PresentStats,
    pub pacing: FramePacing,
    pub presses: PressCounts,
}

impl Recent {
    pub(crate) fn of(lane: &LaneView, has_end: bool) -> Recent {
        let (config, time) = (lane.config(), lane.time());
        let since = config.since;
        let mut recent = Recent {
            since,
            news_from: if has_end { since } else { since.max(time - NAMED_FOR) },
            time: time - since,
            presses: lane.presses().since_change(),
            ..Recent::default()
        };
        if let Some((before, pacing)) = lane.screen().window(since) {
            recent.presents = lane.screen().counts(time, &config.refresh).less(before);
            recent.pacing = pacing;
        }
        recent.read_frames(lane);
        let allowed = config.allowance().max(config.pace()) * CRAWL.1;
        recent.is_crawling =
            recent.frames <= CRAWL.0 && recent.time_drawing(lane) > allowed.max(evidence::RUN_TIME);
        recent
    }

    fn read_frames(&mut self, lane: &LaneView) {
        let (config, stats) = (lane.config(), lane.stats());
        let (window, sums) = (&stats.window, stats.sums);
        let Some(last) = stats.last_frame().filter(|_| window.since == self.since) else { return };
        self.frames = sums.frames - window.before.frames;
        self.missed = sums.missed - window.before.missed;
        self.most_updates = window.most_updates;
        self.frame_age = (sums.age - window.before.age) / self.frames as i64;
        let drawn_behind_ms =
            (sums.drawn_behind_ms - window.before.drawn_behind_ms) / self.frames as f64;
        self.drawn_behind = Span::from_ms(drawn_behind_ms) - window.forgiven;
        self.discarded = lane.totals().discarded - window.first.totals.discarded;
        // A loop with a set number of substeps has several updates too, but nothing to throw away.
        let catches_up = last.step.is_some()
            || last.updates > 1 && (window.is_growing || self.discarded > Span::ZERO);
        self.cannot_catch_up = catches_up && costs_what_it_buys(lane, &last);
        self.spiralling = window.is_growing && self.cannot_catch_up;
        self.burst = window.burst.filter(|jump| self.is_news(jump.at));
        self.lag = last.lag() - window.forgiven;
        self.lag_since_frame = lane.due() - lane.totals().game - self.lag;

        let (usual, calm) = (window.usual(&last), window.calm(&last));
        (self.owed_in_calm, self.lost_in_calm) = (calm.clock, calm.clock - calm.totals.game);
        // Frames are timed from start to start, which leaves out the last one's work; rates must not.
        let time = usual.time.max(busy_time(usual.totals, lane)).max(Span::NANOSECOND);
        self.frame_rate = usual.frames as f64 / time.as_secs();
        if config.gpu().is_some() {
            self.frame_rate = self.pacing.throughput.frame_rate().unwrap_or(self.frame_rate);
        }
        self.update_rate = usual.totals.updates as f64 / time.as_secs();
        self.cpu_busy = cpu_share(usual.totals, time, lane);
        self.usual_frame = time / usual.frames.max(1) as i64;
        self.game_speed = usual.totals.game / time;
        // A step that seemed long when it came may since have proved usual.
        self.long_step =
            window.long_step.filter(|jump| self.is_news(jump.at) && usual.dwarfed_by(jump.gained));
        // The step after a hitch would have been as long under any settings.
        let stall = lane.timing().stalls_after(self.since - self.usual_frame * 2).first();
        if stall.is_none_or(|stall| stall.start >= window.first.start) {
            self.carry_over = usual.usual_step().map(|step| (window.first.start, step));
        }
        // An accumulator fills up to a step of real time, even before the first update or in slow motion.
        let least_step = if last.alpha().is_some() { config.step() } else { Span::ZERO };
        let step = usual.usual_step().unwrap_or_default().max(least_step);
        let lately = lane.time() - self.usual_frame * FRAMES_TO_RECOVER;
        let is_long_stall = |stall: &Range<Instant>| {
            stall.start < lane.time() && (stall.end - stall.start) * 4 > self.usual_frame
        };
        self.is_recovering = last.burst
            && self.usual_frame > config.pace() * 2
            && lane.timing().stalls_after(lately).first().is_some_and(is_long_stall);
        let wait = (self.usual_frame * 2).max(window.repeated_interval * 5 / 4);
        self.usual_wait = wait.scaled(config.time_scale);
        self.grain = step * 3 / 2
            + (config.clock.unwrap_or_default() + config.noise).scaled(config.time_scale);
        self.slack = self.grain + self.usual_frame.scaled(config.time_scale);
    }

    /// The time since the first of its frames began, less any stalls. A frame from before a change does not count.
    fn time_drawing(&self, lane: &LaneView) -> Span {
        let first = match self.frames {
            0 => lane.latest_begun(),
            _ => &lane.stats().window.first,
        };
        if first.since != self.since {
            return Span::ZERO;
        }
        lane.timing().running_time(first.start, lane.time())
    }

    /// Whether something that happened at `time` is still named.
    pub(crate) fn is_news(&self, time: Instant) -> bool {
        time >= self.news_from
    }

    /// As [`Recent::is_news`], for what one update did. A step that the old settings made is not held against the new.
    pub(crate) fn answers_for(&self, time: Instant, step: Span) -> bool {
        let is_old = |(until, usual): (Instant, Span)| time <= until && step > usual + usual / 100;
        self.is_news(time) && !self.carry_over.is_some_and(is_old)
    }

    /// Whether there are two frames to take rates between.
    pub(crate) fn has_rates(&self) -> bool {
        self.frames >= 2 && self.usual_frame > Span::NANOSECOND
    }

    /// Whether the next frame is much later than usual.
    pub(super) fn is_overdue(&self) -> bool {
        // The debt rises and falls within each long frame, and a recovery does not end at each dip.
        let excused = if self.is_recovering { Span::ZERO } else { self.usual_wait };
        self.has_rates() && self.lag_since_frame > self.grain + excused
    }

    /// How far the game is behind the clock. The usual wait for the next frame does not count.
    pub(crate) fn behind(&self) -> Span {
        self.lag
            + if self.is_overdue() || self.spiralling { self.lag_since_frame } else { Span::ZERO }
    }

    /// From a frame's start to the screen, once any queue has filled.
    pub(crate) fn display_latency(&self) -> Span {
        self.pacing
            .throughput
            .delay_and_wait()
            .map_or(self.presents.display_latency(), |(delay, _)| delay)
    }

    pub(crate) fn latency(&self) -> Option<Span> {
        self.presents.latency_ms().map(Span::from_ms)
    }
}

/// Whether an update does so without bad luck, which can make any frame look like the start of a spiral.
fn costs_what_it_buys(lane: &LaneView, frame: &Frame) -> bool {
    let config = lane.config();
    let (factor, _) =
        Load::combined(lane.timing().loads(), frame.start, 100.0 / config.cpu_percent);
    let cost = (config.update_cost + lane.scene().update_cost()).scaled(factor * config.time_scale);
    lane.timing().knows_costs()
        && frame.gained > Span::ZERO
        && cost * frame.updates as i64 >= frame.gained
}
