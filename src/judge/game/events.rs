//! The pace of a count that changes only now and then, such as the shots that have been fired.

use super::pace::Pace;
use super::recording::Series;
use super::trial::{CONTROLS_MS, REFERENCE_HZ};

/// An event waits for a frame, and a timer that drops its remainder drifts.
const LATE_MS: f64 = 35.0;
const DRIFT_SHARE: f64 = 0.03;
/// After this many events have come on time, a collision may change the rest.
const ENOUGH: usize = 4;

/// When a count changed after the switch, and until when it was watched.
struct Events {
    times: Vec<f64>,
    end_ms: f64,
}

impl Events {
    fn of(series: &Series) -> Events {
        let end_ms = series.life().end;
        Events { times: series.steps(&(0.0..end_ms)).iter().map(|step| step.at).collect(), end_ms }
    }

    /// Whether these are the reference's at this speed, counting from a moment in each.
    fn repeat(&self, reference: &Events, speed: f64, (start, reference_start): (f64, f64)) -> bool {
        let in_reference = |at: f64| reference_start + (at - start) * speed;
        let slack = |at: f64| LATE_MS * speed.max(1.0) + (at - reference_start).abs() * DRIFT_SHARE;
        (0..ENOUGH).all(|place| match (self.times.get(place), reference.times.get(place)) {
            (Some(&own), Some(&usual)) => (in_reference(own) - usual).abs() <= slack(usual),
            (Some(&own), None) => in_reference(own) + slack(own) >= reference.end_ms,
            (None, Some(&usual)) => usual + slack(usual) >= in_reference(self.end_ms),
            (None, None) => true,
        })
    }
}

/// It tells only whether they keep time or go by frame.
pub(super) fn pace_of_events(reference: &Series, other: &Series, hz: f64) -> Pace {
    let (usual, own) = (Events::of(reference), Events::of(other));
    // They are timed from the switch, from the press of the controls, or from the first of them.
    let mut starts = vec![(0.0, 0.0), (CONTROLS_MS, CONTROLS_MS)];
    match (own.times.as_slice(), usual.times.as_slice()) {
        ([], _) | (_, []) => return Pace::Unknown,
        ([first, _, ..], [usual_first, _, ..]) => starts.push((*first, *usual_first)),
        _ => {}
    }
    let fits = |speed: f64| starts.iter().any(|&start| own.repeat(&usual, speed, start));
    match (fits(1.0), fits(hz / REFERENCE_HZ)) {
        (true, false) => Pace::OnTime(1.0),
        (false, true) => Pace::Off(hz / REFERENCE_HZ),
        (true, true) => Pace::Unknown,
        (false, false) => Pace::Unexplained,
    }
}
