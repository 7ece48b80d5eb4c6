//! The verdicts on a game, summed up for TypeScript, with what to film.

use super::reference::{Reference, Response, WATCHED};
use super::speed::Ratios;
use super::trial::{Change, GameTrial, MEASURED, OTHER_DISPLAYS, Obstacle, Trial};
use super::verdict::{Shown, Verdict};
use crate::record::record;
use crate::words::say;

pub(super) struct Judged {
    pub id: &'static str,
    pub title: String,
    pub verdict: Verdict,
}

record! {
    struct GameCheck {
        id: String,
        title: String,
        ok: Option<bool>,
        /// What was seen, and if that was no pass, what to change or do.
        sentences: Vec<String>,
        /// The ids of the series that are off.
        series: Vec<String>,
    }
}

record! {
    struct GameSpeed {
        refresh_hz: f64,
        ratio: Option<f64>,
    }
}

record! {
    /// What to film, to show what some checks found.
    struct Showing {
        checks: Vec<String>,
        trials: Vec<GameTrial>,
        labels: Vec<String>,
        from_ms: f64,
        to_ms: f64,
        /// The moment that shows most.
        at_ms: f64,
        series: Vec<String>,
    }
}

record! {
    struct GameResults {
        ok: Option<bool>,
        summary: String,
        checks: Vec<GameCheck>,
        speeds: Vec<GameSpeed>,
        /// The first goes with the summary.
        showings: Vec<Showing>,
        /// Which of the trials, in the order in which they were run, is the reference.
        reference: usize,
        has_motion: bool,
        /// What even a pass does not tell.
        unchecked: Vec<String>,
    }
}

impl GameResults {
    pub(super) fn of(
        reference: &Reference,
        place: usize,
        checks: &[Judged],
        ratios: Ratios,
    ) -> GameResults {
        let with =
            |holds: Option<bool>| checks.iter().filter(move |check| check.verdict.holds == holds);
        let unpassed: Vec<&Judged> = with(Some(false)).chain(with(None)).collect();
        let first = unpassed.first().map(|check| &check.verdict);
        let mut speeds: Vec<GameSpeed> = (OTHER_DISPLAYS.into_iter().zip(ratios))
            .map(|(refresh_hz, ratio)| GameSpeed {
                refresh_hz,
                ratio: ratio.map(|it| (it * 100.0).round() / 100.0),
            })
            .collect();
        speeds.sort_by(|a, b| a.refresh_hz.total_cmp(&b.refresh_hz));
        GameResults {
            ok: first.map_or(Some(true), |verdict| verdict.holds),
            summary: match first {
                None => say!("In what was measured, your game passes every check that was run."),
                Some(verdict) if verdict.holds.is_some() => verdict.finding.clone(),
                Some(verdict) => say!("Could not tell: {0}", verdict.finding),
            },
            checks: checks.iter().map(GameCheck::of).collect(),
            speeds,
            showings: showings(reference.trial, &unpassed),
            reference: place,
            has_motion: reference.has_motion(),
            unchecked: unchecked(reference),
        }
    }
}

impl GameCheck {
    fn of(Judged { id, title, verdict }: &Judged) -> GameCheck {
        GameCheck {
            id: id.to_string(),
            title: title.clone(),
            ok: verdict.holds,
            sentences: [&verdict.finding].into_iter().chain(&verdict.more).cloned().collect(),
            series: verdict.series.clone(),
        }
    }
}

fn unchecked(reference: &Reference) -> Vec<String> {
    let seen = say!(
        "Only a few seconds were measured, and only what is drawn. Other levels, other keys, keys that stick and slow machines were not tried."
    );
    let unsteered =
        say!("No key moved anything in that time, so the player's own movement was not seen.");
    let chance = say!(
        "The game draws random numbers in most frames. A rare event that has the same chance in each frame would not have been seen."
    );
    let others = [
        (reference.response == Response::Started, unsteered),
        (reference.recording.is_random(), chance),
    ];
    [seen].into_iter().chain(others.into_iter().filter(|it| it.0).map(|it| it.1)).collect()
}

/// Checks that the same trial shows share a film. A game with no fault is shown keeping time.
fn showings(reference: Trial, unpassed: &[&Judged]) -> Vec<Showing> {
    let measured = MEASURED.start + 200.0;
    let mut showings: Vec<Showing> = Vec::new();
    for Judged { id, verdict, .. } in unpassed {
        let still = || Shown::drifting(Change::Nothing, measured..measured);
        let trial =
            verdict.controls.map_or(reference, |controls| reference.with_controls(controls));
        let showing = Showing::of(trial, verdict.shown.clone().unwrap_or_else(still));
        let is_same =
            |it: &&mut Showing| it.trials == showing.trials && it.from_ms == showing.from_ms;
        match showings.iter_mut().find(is_same) {
            Some(same) => same.checks.push(id.to_string()),
            None => showings.push(Showing {
                checks: vec![id.to_string()],
                series: verdict.series.clone(),
                ..showing
            }),
        }
    }
    if showings.is_empty() {
        showings.push(Showing::of(
            reference,
            Shown::drifting(Change::Display(OTHER_DISPLAYS[0]), WATCHED),
        ));
    }
    showings
}

impl Showing {
    fn of(reference: Trial, Shown { change, times, at_ms }: Shown) -> Showing {
        let mut changes = vec![change.undone(), change];
        changes.dedup();
        Showing {
            checks: Vec::new(),
            trials: changes.iter().map(|&change| reference.with(change).described(None)).collect(),
            labels: changes.into_iter().map(label).collect(),
            from_ms: times.start,
            to_ms: times.end,
            at_ms,
            series: Vec::new(),
        }
    }
}

fn label(change: Change) -> String {
    match change {
        Change::Obstacle(Obstacle::Hitch, _) => say!("60 Hz, with a hitch"),
        Change::Obstacle(Obstacle::HiddenTab, _) | Change::HiddenUnsteered => {
            say!("60 Hz, hidden for a while")
        }
        Change::Obstacle(Obstacle::LostFocus, _) => say!("60 Hz, without the focus for a while"),
        _ => say!("{0} Hz", change.refresh_hz()),
    }
}
