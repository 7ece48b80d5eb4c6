//! A lane's outcome in a few words, chosen by its figures.

use super::summary::Summary;
use crate::number::{brief, readable, rounded};
use crate::sim::LaneView;
use crate::time::Span;
use crate::words::say;

/// One uneven frame shows as two stutters, a short move and a long one.
const STUTTERS_IN_A_PATTERN: u64 = 3;
const TIME_FOR_A_PATTERN: Span = Span::secs(1);

/// The kind of outcome. Each has its own sign, so that colour is never the only signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Good,
    Fast,
    Slow,
    Dropped,
    Uneven,
    Broken,
    Waiting,
}

pub(crate) struct Verdict {
    pub tone: Tone,
    pub headline: String,
    /// The figures behind the headline.
    pub detail: String,
}

impl Verdict {
    pub(crate) fn new(tone: Tone, headline: String, detail: String) -> Verdict {
        Verdict { tone, headline, detail }
    }
}

/// `of_scene` is the scene's own outcome, if it has one.
pub(crate) fn verdict(lane: &LaneView, summary: &Summary, of_scene: Option<Verdict>) -> Verdict {
    if lane.timing().wake(lane.time()) > lane.time() {
        return Verdict::new(Tone::Waiting, say!("Frozen"), say!("the machine is busy elsewhere"));
    }
    if summary.frames < 2 {
        let detail = say!("frames drawn: {0}", summary.frames);
        return Verdict::new(Tone::Waiting, say!("Starting"), detail);
    }
    // Bad news first: a scene that went well does not hide a loop that lost time.
    match of_scene {
        Some(verdict) if verdict.tone != Tone::Good => verdict,
        good => off_time(lane, summary).or(good).unwrap_or_else(|| on_time(lane, summary)),
    }
}

fn off_time(lane: &LaneView, summary: &Summary) -> Option<Verdict> {
    let config = lane.config();
    if lane.tally().spiralling {
        let updates = lane.tally().last_frame?.updates;
        return Some(Verdict::new(
            Tone::Broken,
            say!("Spiral of death"),
            say!("{0} updates in the last frame", updates),
        ));
    }
    // A healthy loop is up to a step ahead or behind; smoothing engines, a little more.
    let slack = config.step().max(config.budget()) * 2 + config.clock.unwrap_or_default();
    let places = if (summary.game_speed - 1.0).abs() < 0.02 { 4 } else { 2 };
    let speed = say!("{0}× real time", rounded(summary.game_speed, places));
    if summary.lag < -slack {
        return Some(Verdict::new(Tone::Fast, say!("Runs too fast"), speed));
    }
    if summary.lag <= slack {
        return None;
    }
    let mostly_in_budget = summary.late_frames * 2 < summary.frames;
    let stalled = summary.late_frames > 0 || !lane.timing().knows_costs();
    Some(if summary.totals.discarded * 2 > summary.lag {
        Verdict::new(
            Tone::Slow,
            say!("Lost time"),
            say!("{0} thrown away", readable(summary.totals.discarded)),
        )
    } else if stalled && mostly_in_budget && summary.repeated_refreshes > 0 {
        let detail =
            say!("{0} dropped, {1} behind", summary.repeated_refreshes, readable(summary.lag));
        Verdict::new(Tone::Dropped, say!("Dropped frames"), detail)
    } else {
        Verdict::new(Tone::Slow, say!("Runs too slow"), speed)
    })
}

fn on_time(lane: &LaneView, summary: &Summary) -> Verdict {
    let (usual_updates, fps) = (summary.updates_a_frame(), brief(summary.frame_rate));
    let usual_step = summary.totals.game / summary.totals.updates.max(1) as i64;
    let disturbed = summary.late_frames > 0 || summary.repeated_refreshes > 0;
    let budget = lane.config().budget();
    let is_glaring = summary.judder_ms > lane.config().refresh.period().as_ms();
    let is_pattern = summary.stutters >= STUTTERS_IN_A_PATTERN
        && (summary.time >= TIME_FOR_A_PATTERN || is_glaring);
    let since_news = lane.time() - lane.tally().last_frame.unwrap_or_default().start;
    if (since_news - budget).as_secs() * summary.frame_rate > 5.0 {
        // The figures date from before a stall, and would give the lane credit that it has yet to earn.
        Verdict::new(Tone::Waiting, say!("Held up"), say!("by {0} so far", readable(since_news)))
    } else if disturbed && summary.most_updates as f64 >= usual_updates + 3.0 {
        Verdict::new(
            Tone::Good,
            say!("Caught up"),
            say!("{0} updates in one frame", summary.most_updates),
        )
    } else if summary.longest_step > (usual_step * 4).max(Span::ms(50)) {
        Verdict::new(
            Tone::Uneven,
            say!("Jumped ahead"),
            say!("one step of {0}", readable(summary.longest_step)),
        )
    } else if summary.late_frames * 2 > summary.frames
        && summary.frame_rate * budget.as_secs() < 0.95
    {
        let detail = if usual_updates > 1.2 {
            say!("{0} fps, {1} updates a frame", fps, rounded(usual_updates, 1))
        } else {
            say!("{0} fps", fps)
        };
        Verdict::new(Tone::Good, say!("Keeps time, draws less"), detail)
    } else if let Some(every) = summary.stutter_every.filter(|_| is_pattern) {
        let constant = every.as_secs() * summary.frame_rate < 1.5;
        let detail = if constant {
            say!("uneven in most frames")
        } else {
            say!("a stutter every {0}", readable(every))
        };
        Verdict::new(Tone::Uneven, say!("Keeps time, stutters"), detail)
    } else {
        Verdict::new(Tone::Good, say!("Keeps time"), say!("{0} fps", fps))
    }
}
