//! The checks `hitch`, `hidden-tab` and `lost-focus`: the game does not leap over an obstacle, and is itself after it.

use super::leap::{Outcome, outcome};
use super::pile_up::pile_up;
use super::recovery::{Recovery, afterwards, recovery};
use super::reference::{Reference, Response};
use super::speed::Speeds;
use super::trial::{Change, Needs, OBSTACLE_MS, Obstacle};
use super::verdict::{Shown, Verdict};
use crate::judge::thresholds::hitch::{GAME_AWAY_MS, GAME_LEAP_MS};
use crate::number::rounded;
use crate::words::say;

/// What a player might press, in a game that has paused itself or forgotten the keys that were down.
const RESUMES: [&str; 6] = ["held", "click", "KeyP", "Escape", "Space", "Enter"];

pub(super) fn survival<'a>(
    reference: &'a Reference<'a>,
    speeds: &Speeds,
    obstacle: Obstacle,
) -> Needs<Verdict> {
    let ms = obstacle.lasts_ms();
    let (event, limit_ms) = match obstacle {
        Obstacle::Hitch => (say!("After a hitch of {0} ms", ms), GAME_LEAP_MS),
        Obstacle::HiddenTab => (say!("After {0} s in another tab", seconds(ms)), GAME_AWAY_MS),
        Obstacle::LostFocus => (say!("After {0} s in another window", seconds(ms)), GAME_AWAY_MS),
    };
    let (change, recovered) = first_to_move(reference, obstacle)?;
    if matches!(recovered, Recovery::Untouched) {
        return Ok(Verdict::held(say!(
            "While another window has the focus, and afterwards, it goes on exactly as usual."
        )));
    }
    let (recovered, times) =
        (recovered.verdict(&event), OBSTACLE_MS - 300.0..afterwards(obstacle).end);
    // A game that leaps is level with the reference afterwards, so it is shown just before.
    let at_ms = if recovered.holds == Some(true) { obstacle.times().end - 10.0 } else { times.end };
    let run = reference.run(change)?;
    let lacks_clamp = obstacle != Obstacle::Hitch && leaps_at_hitch(reference, speeds)?;
    let leap = outcome(reference, speeds, run, obstacle, limit_ms, lacks_clamp);
    if let (&Outcome::Held(ms), Obstacle::HiddenTab) = (&leap, obstacle)
        && let Some((group, change)) = pile_up(reference, change, ms)?
    {
        let verdict = Verdict::failed(say!("{0}, several new things appear at once.", event))
            .adding(say!("A timer goes on in a hidden tab, while frames stop. Make them from the game's own time, in its update."))
            .about([group]);
        let shown = Shown { change, times, at_ms: afterwards(obstacle).start };
        return Ok(Verdict { shown: Some(shown), ..verdict });
    }
    let verdict = match leap {
        Outcome::WentOn if recovered.holds == Some(true) => {
            Verdict::held(say!("{0}, it runs at its usual speed.", event))
        }
        Outcome::WentOn | Outcome::Unknown if recovered.holds != Some(true) => recovered,
        leap => leap.verdict(reference, &event).and(recovered),
    };
    let pressed = match change {
        Change::Obstacle(_, Some("click")) => Some(say!("It was paused until a click.")),
        Change::Obstacle(_, Some(key)) if key != "held" => {
            Some(say!("It was paused until {0} was pressed.", key))
        }
        _ => None,
    };
    Ok(Verdict { shown: Some(Shown { change, times, at_ms }), ..verdict.adding(pressed) })
}

fn leaps_at_hitch<'a>(reference: &'a Reference<'a>, speeds: &Speeds) -> Needs<bool> {
    let run = reference.run(Change::Obstacle(Obstacle::Hitch, None))?;
    let leap = outcome(reference, speeds, run, Obstacle::Hitch, GAME_LEAP_MS, false);
    Ok(matches!(leap, Outcome::Leapt(..) | Outcome::Displaced(_)))
}

/// The trial in which the game goes on with the least help. No game pauses itself for a hitch.
pub(super) fn first_to_move<'a>(
    reference: &'a Reference<'a>,
    obstacle: Obstacle,
) -> Needs<(Change, Recovery<'a>)> {
    let resumes = RESUMES.map(Some).into_iter().filter(|_| obstacle != Obstacle::Hitch);
    let mut first = None;
    for resume in [None].into_iter().chain(resumes) {
        let change = Change::Obstacle(obstacle, resume);
        match recovery(reference, reference.run(change)?, obstacle) {
            // A player whose keys were forgotten may be all that there was to measure.
            recovered @ Recovery::Unknown if resume.is_none() => first = Some(recovered),
            Recovery::Still => {}
            recovered => return Ok((change, recovered)),
        }
    }
    Ok((Change::Obstacle(obstacle, None), first.unwrap_or(Recovery::Still)))
}

/// To the nearest 10 ms, which is as well as it is known.
fn seconds(ms: f64) -> String {
    rounded(ms / 1000.0, 2)
}

impl Outcome<'_> {
    /// `event` is the start of a sentence, such as "After a hitch".
    fn verdict(self, reference: &Reference, event: &str) -> Verdict {
        match self {
            Outcome::Held(ms) => Verdict::held(say!("{0}, it moves on by about {1} s.", event, seconds(ms))),
            Outcome::Leapt(ms, parts) => {
                Verdict::failed(say!("{0}, your game leaps {1} s ahead.", event, seconds(ms)))
                    .adding(say!(
                        "The player cannot react, and one long step can jump a wall. Clamp the elapsed time to 0.1 s before you use it."
                    ))
                    .about(parts)
            }
            Outcome::Mixed(parts) => {
                Verdict::untold(say!("{0}, some things seem to leap ahead with the clock, but the player was not seen to.", event))
                    .adding(say!(
                        "That does no harm if they are only scenery. If they can hit anything, move them by the clamped time."
                    ))
                    .about(parts)
            }
            Outcome::Displaced(parts) => {
                Verdict::untold(say!("{0}, some of what follows the player does not seem to be where a clamp would have left it.", event))
                    .adding(say!("A camera that eases can hide one long step. See that the elapsed time is clamped to 0.1 s."))
                    .about(parts)
            }
            Outcome::Stopped(parts) => {
                Verdict::untold(say!("{0}, the player or something that follows it has stopped short, so nothing shows how far your game has moved on.", event))
                    .adding(say!("One long step may have taken it into a wall. See that the elapsed time is clamped to 0.1 s."))
                    .about(parts)
            }
            Outcome::WentOn | Outcome::Unknown => {
                Verdict::untold(say!("{0}, nothing shows how far your game has moved on.", event))
                    .adding(match reference.response {
                        Response::Steered | Response::NotNeeded => say!("See for yourself that the elapsed time is clamped to 0.1 s."),
                        _ => reference.how_to_start(),
                    })
            }
        }
    }
}
