//! Finds a way into the game, and from its run at 60 Hz the series that can be trusted.

use super::lost::has_lost_things;
use super::recording::{Kind, Recording, Series};
use super::trial::{
    Approach, CONTROLS_MS, Change, Controls, MEASURED, Needs, REFERENCE_END_MS, Start, Trial,
    Trials,
};
use std::ops::Range;

/// What the person who asks has said of the game's input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Player {
    /// They have named or recorded the input that starts it.
    pub knows_start: bool,
    /// They have played it, so the timing is theirs.
    pub has_played: bool,
    pub takes_no_input: bool,
    /// They are on the page, and not at the command.
    pub is_on_page: bool,
}

/// How far the input is known to have reached the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Response {
    /// The controls changed the picture while it was measured.
    Steered,
    /// Only the input that the person named did.
    Started,
    /// They say that it takes none.
    NotNeeded,
    None,
}

/// A series of the reference that moves, and does the same in a second run.
pub(super) struct Witness<'a> {
    pub series: &'a Series,
    /// The controls change it, so it is the player or follows the player.
    pub is_steered: bool,
    /// What it does with no controls.
    pub unsteered: Option<&'a Series>,
}

fn agrees(series: &Series, run: &Recording, times: &Range<f64>) -> bool {
    run.find(&series.id).is_some_and(|other| series.agrees_with(other, times))
}

impl<'a> Witness<'a> {
    fn of(series: &'a Series, unsteered: &'a Recording) -> Witness<'a> {
        let unsteered = unsteered.find(&series.id);
        let is_steered = unsteered.is_none_or(|other| !series.agrees_with(other, &WATCHED));
        Witness { series, is_steered, unsteered }
    }

    /// It is the player, or something that follows the player, and was there all along.
    pub(super) fn is_player(&self) -> bool {
        self.is_steered && self.series.is_rooted_position()
    }
}

pub(super) struct Reference<'a> {
    trials: &'a Trials,
    pub trial: Trial,
    pub recording: &'a Recording,
    pub witnesses: Vec<Witness<'a>>,
    pub response: Response,
    /// Whether a second run drew exactly the same.
    pub repeats: bool,
    pub has_lost_things: bool,
    pub player: Player,
}

/// From the switch to the end of a trial on another display.
pub(super) const WATCHED: Range<f64> = 0.0..MEASURED.end;

/// A game that answers the controls only later was not yet being played while it was measured.
const ANSWERED_MS: f64 = CONTROLS_MS + 700.0;

fn approaches(player: Player) -> Vec<Approach> {
    let usual = [Controls::Usual, Controls::Held, Controls::Other].map(|it| (Start::Usual, it));
    let retimed = [Start::Slow, Start::Quick, Start::Early].map(|start| (start, Controls::Usual));
    let all = usual.iter().chain(&retimed).map(|&(start, controls)| Approach { start, controls });
    let fits = |it: &Approach| match player {
        Player { has_played: true, .. } => it.start == Start::Usual,
        Player { takes_no_input: true, .. } => it.controls == Controls::Usual,
        _ => true,
    };
    all.filter(fits).collect()
}

fn movers(recording: &Recording) -> usize {
    // Whatever a press sets off at once has happened by then, a pause included.
    let times = CONTROLS_MS + 100.0..MEASURED.end;
    recording.series.iter().filter(|series| series.moves_during(&times)).count()
}

/// How good a way in is. Each is better than those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Still,
    /// The game stops while it is measured.
    Brief,
    Lively,
    /// The controls set something moving, which may yet be a menu that slides away.
    Answered,
    /// They change where the game puts something that was there all along.
    Steered,
}

/// The series that move, and that the controls have changed in time to be measured.
fn answers<'a>(
    recording: &'a Recording,
    unsteered: &Recording,
) -> impl Iterator<Item = &'a Series> {
    recording.series.iter().filter(|series| {
        let times = CONTROLS_MS..ANSWERED_MS;
        let is_motion = match series.kind {
            Kind::Position | Kind::Animation => true,
            // One change of look may be a menu's item that lights up.
            Kind::Look => series.steps(&times).len() >= 3,
            Kind::Count | Kind::Population => false,
        };
        is_motion && !agrees(series, unsteered, &times) && series.moves_during(&times)
    })
}

fn promise(trials: &Trials, trial: Trial, player: Player) -> Needs<Promise> {
    let recording = trials.get(trial)?;
    if movers(recording) == 0 || recording.left.as_ref().is_some_and(|(at, _)| *at < MEASURED.end) {
        let moves = recording.series.iter().any(|series| series.moves_during(&WATCHED));
        return Ok(if moves { Promise::Brief } else { Promise::Still });
    }
    if player.takes_no_input {
        return Ok(Promise::Steered);
    }
    let unsteered = trials.get(trial.with(Change::NoControls))?;
    if movers(recording) * 2 < movers(unsteered) {
        return Ok(Promise::Brief);
    }
    let found = answers(recording, unsteered)
        .map(|it| if it.is_rooted_position() { Promise::Steered } else { Promise::Answered });
    Ok(found.max().unwrap_or(Promise::Lively))
}

fn best_approach(trials: &Trials, player: Player) -> Needs<Trial> {
    let mut best: Option<(Promise, Trial)> = None;
    for approach in approaches(player) {
        // These help only where the game has stopped too soon.
        if (approach.controls == Controls::Held || approach.start == Start::Early)
            && best.is_some_and(|it| it.0 != Promise::Brief)
        {
            continue;
        }
        let trial = Trial { approach, change: Change::Nothing };
        let found = promise(trials, trial, player)?;
        best = best.filter(|(most, _)| *most >= found).or(Some((found, trial)));
        if found == Promise::Steered {
            break;
        }
    }
    Ok(best.expect("there is always an approach").1)
}

impl<'a> Reference<'a> {
    pub(super) fn of(trials: &'a Trials, player: Player) -> Needs<Reference<'a>> {
        let trial = best_approach(trials, player)?;
        let recording = trials.get(trial)?;
        let movers: Vec<&Series> = recording.series.iter().filter(|it| !it.flickers()).collect();
        let run =
            |change| if movers.is_empty() { Ok(recording) } else { trials.get(trial.with(change)) };
        let repeat = run(Change::Repeat)?;
        let unsteered = if player.takes_no_input { recording } else { run(Change::NoControls)? };
        let response = match () {
            _ if player.takes_no_input => Response::NotNeeded,
            _ if answers(recording, unsteered).next().is_some() => Response::Steered,
            _ if player.knows_start && !recording.matches(run(Change::NoInput)?, ANSWERED_MS) => {
                Response::Started
            }
            _ => Response::None,
        };
        let steady = movers.into_iter().filter(|it| agrees(it, repeat, &(0.0..REFERENCE_END_MS)));
        let witnesses = steady.map(|series| Witness::of(series, unsteered)).collect();
        let repeats = recording.matches(repeat, REFERENCE_END_MS);
        let has_lost_things = has_lost_things(trials, trial)?;
        Ok(Reference {
            trials,
            trial,
            recording,
            witnesses,
            response,
            repeats,
            has_lost_things,
            player,
        })
    }

    /// The same way in with other controls, if the game answers them. It has been seen to repeat itself already.
    pub(super) fn with_controls(&self, controls: Controls) -> Needs<Option<Reference<'a>>> {
        let trial = self.trial.with_controls(controls);
        let (recording, unsteered) = (self.trials.get(trial)?, self.run(Change::NoControls)?);
        let movers = recording.series.iter().filter(|series| !series.flickers());
        let witnesses = movers.map(|series| Witness::of(series, unsteered)).collect();
        let answers = !recording.matches(unsteered, ANSWERED_MS);
        Ok(answers.then_some(Reference { trial, recording, witnesses, ..*self }))
    }

    pub(super) fn run(&self, change: Change) -> Needs<&'a Recording> {
        self.trials.get(self.trial.with(change))
    }

    pub(super) fn has_motion(&self) -> bool {
        self.witnesses.iter().any(|witness| witness.series.moves_during(&WATCHED))
    }
}
