//! The check `hitch`: one long frame does not throw the game ahead.

use super::leap::{Outcome, outcome};
use super::recovery::{afterwards, recovery};
use super::reference::Reference;
use super::speed::Speeds;
use super::trial::{Change, Needs, OBSTACLE_MS, Obstacle};
use super::verdict::Verdict;
use crate::judge::thresholds::hitch::GAME_LEAP_MS;
use crate::number::rounded;
use crate::words::say;

pub(super) fn hitch<'a>(reference: &'a Reference<'a>, speeds: &Speeds) -> Needs<Verdict> {
    let (obstacle, change) = (Obstacle::Hitch, Change::Obstacle(Obstacle::Hitch, None));
    let run = reference.run(change)?;
    let event = say!("After a hitch of {0} ms", obstacle.lasts_ms());
    let leap = outcome(reference, speeds, run, obstacle, GAME_LEAP_MS).verdict(reference, &event);
    let verdict = leap.and(recovery(reference, run, obstacle).verdict(&event));
    Ok(verdict.shown_by(change, OBSTACLE_MS - 300.0..afterwards(obstacle).end))
}

/// To the nearest 10 ms, which is as well as it is known.
fn seconds(ms: f64) -> String {
    rounded(ms / 1000.0, 2)
}

impl Outcome<'_> {
    /// `event` is the start of a sentence, such as "After a hitch".
    pub(super) fn verdict(self, reference: &Reference, event: &str) -> Verdict {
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
                Verdict::untold(say!("{0}, some things leap ahead with the clock, but the player was not seen to.", event))
                    .adding(say!(
                        "That does no harm if they are only scenery. If they can hit anything, move them by the clamped time."
                    ))
                    .about(parts)
            }
            Outcome::Unknown => {
                Verdict::untold(say!("{0}, nothing shows how far your game has moved on.", event))
                    .adding(reference.how_to_start())
            }
        }
    }
}
