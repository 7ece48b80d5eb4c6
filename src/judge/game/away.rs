//! The checks `hidden-tab` and `lost-focus`: the player goes away, and finds the game as they left it.

use super::leap::{Outcome, outcome};
use super::recovery::{Recovery, afterwards, recovery};
use super::reference::Reference;
use super::speed::Speeds;
use super::trial::{Change, Needs, OBSTACLE_MS, Obstacle};
use super::verdict::Verdict;
use crate::judge::thresholds::hitch::GAME_AWAY_MS;
use crate::words::say;

/// What a player might press, in a game that has paused itself or forgotten the keys that were down.
const RESUMES: [&str; 6] = ["held", "click", "KeyP", "Escape", "Space", "Enter"];

pub(super) fn away<'a>(
    reference: &'a Reference<'a>,
    speeds: &Speeds,
    obstacle: Obstacle,
) -> Needs<Verdict> {
    let seconds = obstacle.lasts_ms() / 1000.0;
    let event = match obstacle {
        Obstacle::LostFocus => say!("After {0} s in another window", seconds),
        _ => say!("After {0} s in another tab", seconds),
    };
    let untouched = Change::Obstacle(obstacle, None);
    if obstacle == Obstacle::LostFocus
        && reference.run(untouched)?.digest == reference.recording.digest
    {
        let twice = reference.run(untouched)?.redrawn_ms != reference.recording.redrawn_ms;
        if !twice {
            return Ok(Verdict::held(say!(
                "While another window has the focus, and afterwards, it goes on exactly as usual."
            )));
        }
    }
    let (change, recovered) = first_to_move(reference, obstacle)?;
    let recovered = recovered.verdict(&event);
    let verdict = match outcome(reference, speeds, reference.run(change)?, obstacle, GAME_AWAY_MS) {
        // It went on in plain sight, so there was nothing to leap over.
        Outcome::Unknown if obstacle == Obstacle::LostFocus && recovered.holds == Some(true) => {
            Verdict::held(say!("{0}, it runs at its usual speed.", event))
        }
        Outcome::Unknown if recovered.holds.is_none() => recovered,
        leap => leap.verdict(reference, &event).and(recovered),
    };
    let pressed = match change {
        Change::Obstacle(_, Some("click")) => Some(say!("It was paused until a click.")),
        Change::Obstacle(_, Some(key)) if key != "held" => {
            Some(say!("It was paused until {0} was pressed.", key))
        }
        _ => None,
    };
    Ok(verdict.adding(pressed).shown_by(change, OBSTACLE_MS - 300.0..afterwards(obstacle).end))
}

/// The trial in which the game goes on with the least help.
fn first_to_move<'a>(
    reference: &'a Reference<'a>,
    obstacle: Obstacle,
) -> Needs<(Change, Recovery<'a>)> {
    for resume in [None].into_iter().chain(RESUMES.map(Some)) {
        let change = Change::Obstacle(obstacle, resume);
        match recovery(reference, reference.run(change)?, obstacle) {
            Recovery::Still => {}
            recovered => return Ok((change, recovered)),
        }
    }
    Ok((Change::Obstacle(obstacle, None), Recovery::Still))
}
