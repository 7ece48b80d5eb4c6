//! Changes that might help with a finding. Each is tried on the capture's own frames, and offered only if it does.

use super::cause::Cause;
use super::findings::Finding;
use super::lane::{Lane, LaneOutcome};
use crate::judge::thresholds::{hitch, stutter};
use crate::number::to_fixed;
use crate::record::record;
use crate::words::{Joined, say};

/// A figure must fall to this share of itself.
const BETTER: f64 = 0.8;
/// A clamp lets this many usual frames through.
const FRAMES_IN_A_CLAMP: f64 = 3.0;
const USUAL_TICKS: [f64; 7] = [50.0, 40.0, 30.0, 25.0, 20.0, 15.0, 10.0];
/// A step that is this share of a frame is long enough to keep up with it.
const KEEPING_UP: f64 = 0.99;
/// A lane with no more updates a frame than this has nothing to gain from a lower tick rate.
const FEW_UPDATES: f64 = 1.1;

record! {
    /// A value for one key in some lanes, or in a new copy of one.
    struct Change {
        key: String,
        value: String,
        lanes: Vec<usize>,
        copy_of: Option<usize>,
    }
}

record! {
    struct Advice {
        change: Change,
        /// What it did in the trial.
        effect: String,
    }
}

impl Change {
    pub(super) fn in_lanes(key: &str, value: String, lanes: Vec<usize>) -> Change {
        Change { key: key.into(), value, lanes, copy_of: None }
    }
}

/// Words how a lane was helped, or gives `None` if it was not.
type Effect = fn(before: &LaneOutcome, after: &LaneOutcome) -> Option<String>;

/// A change that is worth a trial.
pub(super) enum Remedy {
    Setting(Change, Effect),
    /// A new lane, so that the visitor's own stay to be compared with it.
    Interpolation {
        copy_of: usize,
    },
}

/// `usual_ms` is the capture's usual pace.
pub(super) fn remedies(
    finding: &Finding,
    usual_ms: f64,
    lanes: &[Lane],
    may_add_lane: bool,
) -> Vec<Remedy> {
    let remedies = match *finding {
        Finding::Hitches { .. } => against_hitch(usual_ms, lanes),
        // Fewer updates do nothing for a GPU.
        Finding::Overload { mean_ms, prevails: true, cause, .. } if cause != Cause::Gpu => {
            [against_overload(mean_ms, lanes), None]
        }
        Finding::Beat(_) | Finding::Uneven(_) if may_add_lane => [against_judder(lanes), None],
        _ => [None, None],
    };
    remedies.into_iter().flatten().collect()
}

fn lanes_where(lanes: &[Lane], holds: impl Fn(&Lane) -> bool) -> Vec<usize> {
    (0..lanes.len()).filter(|lane| holds(&lanes[*lane])).collect()
}

fn setting(key: &str, value: String, lanes: Vec<usize>, effect: Effect) -> Option<Remedy> {
    (!lanes.is_empty()).then(|| Remedy::Setting(Change::in_lanes(key, value, lanes), effect))
}

/// A clamp, and for loops that have none, a limit on their steps that comes to the same.
fn against_hitch(usual_ms: f64, lanes: &[Lane]) -> [Option<Remedy>; 2] {
    let most_ms =
        hitch::CAPTURE_HARMLESS_STEP_MS.max((usual_ms * FRAMES_IN_A_CLAMP / 10.0).round() * 10.0);
    let clamped = lanes_where(lanes, |lane| lane.reads("clamp"));
    let unclamped = lanes_where(lanes, |lane| lane.reads("max-steps") && !lane.reads("clamp"));
    let first = unclamped.first().map(|lane| &lanes[*lane]);
    let tick_hz = first.filter(|lane| lane.reads("tick")).and_then(|lane| lane.amount("tick"));
    let most_steps = tick_hz.map(|hz| (most_ms * hz / 1000.0).ceil().to_string());
    [
        setting("clamp", format!("{most_ms}ms"), clamped, softens_hitch),
        most_steps.and_then(|steps| setting("max-steps", steps, unclamped, softens_hitch)),
    ]
}

fn softens_hitch(before: &LaneOutcome, after: &LaneOutcome) -> Option<String> {
    let lost = to_fixed(after.discarded_ms - before.discarded_ms, 0);
    if after.longest_step_ms < before.longest_step_ms * BETTER {
        return Some(say!(
            "the longest step falls from {0} ms to {1}, and {2} ms more is thrown away",
            to_fixed(before.longest_step_ms, 0),
            to_fixed(after.longest_step_ms, 0),
            lost
        ));
    }
    let (was, is) = (before.most_updates, after.most_updates);
    (is <= was * BETTER && was - is > 1.0).then(|| {
        say!(
            "the most updates in a frame fall from {0} to {1}, and {2} ms more is thrown away",
            was,
            is,
            lost
        )
    })
}

fn against_overload(frame_ms: f64, lanes: &[Lane]) -> Option<Remedy> {
    let [.., lowest] = USUAL_TICKS;
    let tick_hz = USUAL_TICKS.into_iter().find(|hz| 1000.0 / hz >= frame_ms * KEEPING_UP);
    let ticking = lanes_where(lanes, |lane| lane.reads("tick"));
    setting("tick", format!("{}Hz", tick_hz.unwrap_or(lowest)), ticking, spares_updates)
}

fn spares_updates(before: &LaneOutcome, after: &LaneOutcome) -> Option<String> {
    let [was, is] = [before, after].map(|lane| lane.updates / lane.frames);
    (is < was * BETTER && was > FEW_UPDATES).then(|| {
        say!(
            "updates a frame fall from {0} to {1}, which helps if updates are what is slow",
            to_fixed(was, 1),
            to_fixed(is, 1)
        )
    })
}

fn against_judder(lanes: &[Lane]) -> Option<Remedy> {
    let copy_of = lanes.iter().position(|lane| lane.reads("tick"))?;
    let has_one = lanes.iter().any(|lane| lane.has("loop", "interpolate"));
    (!has_one).then_some(Remedy::Interpolation { copy_of })
}

impl Remedy {
    pub(super) fn change(&self) -> Change {
        match self {
            Remedy::Setting(change, _) => change.clone(),
            Remedy::Interpolation { copy_of } => Change {
                copy_of: Some(*copy_of),
                ..Change::in_lanes("loop", "interpolate".into(), Vec::new())
            },
        }
    }

    /// The change for the lanes that it helped, if there are any.
    pub(super) fn advice(
        &self,
        lanes: &[Lane],
        before: &[LaneOutcome],
        after: &[LaneOutcome],
    ) -> Option<Advice> {
        match self {
            Remedy::Setting(change, effect_on) => {
                let helped = change.lanes.iter().filter_map(|&lane| {
                    let effect = effect_on(before.get(lane)?, after.get(lane)?)?;
                    Some((lane, say!("For {0}, {1}.", lanes[lane].name_with(&change.key), effect)))
                });
                let (lanes, sentences): (Vec<_>, Vec<_>) = helped.unzip();
                (!lanes.is_empty()).then(|| Advice {
                    change: Change { lanes, ..change.clone() },
                    effect: sentences.iter().joined(" "),
                })
            }
            Remedy::Interpolation { copy_of } => {
                let (was, is) = (before.get(*copy_of)?.judder_ms, after.last()?.judder_ms);
                let helps = is <= was * BETTER && was - is >= stutter::CAPTURE_JUDDER_REMOVED_MS;
                helps.then(|| Advice {
                    change: self.change(),
                    effect: say!(
                        "A new lane that draws between updates has {0} ms of judder, against {1} for {2}.",
                        to_fixed(is, 1),
                        to_fixed(was, 1),
                        lanes[*copy_of].name
                    ),
                })
            }
        }
    }
}
