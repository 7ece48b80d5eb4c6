//! Things that a timer goes on making in a hidden tab, while the rest of the game stands still.

use super::leap::TIMING_MS;
use super::recording::{Kind, Series};
use super::reference::{Reference, Witness};
use super::trial::{Change, Needs, Obstacle, REFERENCE_END_MS};
use crate::judge::measures::changes;

/// A quicker beat may be that of the frames.
const SHORTEST_BEAT_MS: f64 = 100.0;

/// The group that piles up, and the trial that shows it. `away` is the trial in which the game moved on by `moved_ms`.
pub(super) fn pile_up<'a>(
    reference: &'a Reference<'a>,
    away: Change,
    moved_ms: f64,
) -> Needs<Option<(&'a Witness<'a>, Change)>> {
    for group in reference.witnesses.iter().filter(|it| it.series.kind == Kind::Population) {
        // The player's shots come only because the check never lets go of the key, so they must be left out.
        let change = if group.is_steered { Change::HiddenUnsteered } else { away };
        let id = &group.series.id;
        let Some(usual) = reference.run(change.undone())?.find(id) else { continue };
        let Some(beat_ms) = beat_ms(usual) else { continue };
        let hidden = reference.run(change)?.find(id);
        if hidden.is_some_and(|hidden| has_piled_up(usual, hidden, beat_ms, moved_ms)) {
            return Ok(Some((group, change)));
        }
    }
    Ok(None)
}

/// A timer makes things at an even beat.
fn beat_ms(population: &Series) -> Option<f64> {
    let steps = population.steps(&(0.0..REFERENCE_END_MS));
    let rises: Vec<f64> = steps.iter().filter(|step| step.ms > 0.0).map(|step| step.at).collect();
    let beat_ms = changes(&rises).reduce(f64::min)?;
    let is_on_beat = |wait: f64| (wait - (wait / beat_ms).round() * beat_ms).abs() < TIMING_MS;
    (beat_ms > SHORTEST_BEAT_MS && changes(&rises).all(is_on_beat)).then_some(beat_ms)
}

/// More have come than the time that the game moved on by explains, and no more than the beat does.
fn has_piled_up(usual: &Series, hidden: &Series, beat_ms: f64, moved_ms: f64) -> bool {
    let rise =
        |series: &Series, from: f64, to: f64| Some(series.shown_at(to)? - series.shown_at(from)?);
    let starts = usual.samples.iter().map(|sample| sample.at);
    let explained =
        starts.filter_map(|from| rise(usual, from, from + moved_ms + 100.0)).fold(1.0, f64::max);
    let (away, beats) = (Obstacle::HiddenTab.times(), Obstacle::HiddenTab.lasts_ms() / beat_ms);
    rise(hidden, away.start, away.end + 50.0)
        .is_some_and(|piled| piled > explained && piled <= beats.ceil() * explained)
}
