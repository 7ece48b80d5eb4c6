//! The speed of a count that changes only now and then, such as the shots that have been fired.

use super::recording::Series;
use super::trial::CONTROLS_MS;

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

/// For each of these speeds, whether `other` has the reference's events at it. Nothing is known if either has none.
pub(super) fn repeats_at(
    reference: &Series,
    other: &Series,
    speeds: [f64; 2],
) -> Option<[bool; 2]> {
    let (usual, own) = (Events::of(reference), Events::of(other));
    let firsts = (*own.times.first()?, *usual.times.first()?);
    // They are timed from the switch, from the press of the controls, or from the first of several.
    let mut starts = vec![(0.0, 0.0), (CONTROLS_MS, CONTROLS_MS)];
    starts.extend((own.times.len() > 1 && usual.times.len() > 1).then_some(firsts));
    Some(speeds.map(|speed| starts.iter().any(|&start| own.repeat(&usual, speed, start))))
}
