//! Why no check of a game can pass, whatever its trials show.

use super::recording::Unseen;
use super::reference::{Reference, Response};
use super::trial::MEASURED;
use super::verdict::Verdict;
use crate::words::say;

impl Reference<'_> {
    pub(super) fn how_to_start(&self) -> String {
        match self.player.is_on_page {
            true => say!("Play until things are moving, and check it again from there."),
            false => say!(
                "Name the keys that start it with --press and those that move with --hold, or record your play on the page Your game for --inputs."
            ),
        }
    }

    pub(super) fn doubt(&self) -> Option<Verdict> {
        self.leaving().or_else(|| self.unseen()).or_else(|| self.lost()).or_else(|| self.unproven())
    }

    fn leaving(&self) -> Option<Verdict> {
        let (_, address) = self.recording.left.as_ref().filter(|(at, _)| *at < MEASURED.end)?;
        Some(match address.as_str() {
            "" => Verdict::untold(say!(
                "The page reloads or leaves before the game has been measured."
            ))
            .adding(say!(
                "If it does that when the game is lost, give input that keeps the game going."
            ))
            .adding(self.how_to_start()),
            _ => Verdict::untold(say!(
                "The page leaves for {0} before the game has been measured.",
                address
            ))
            .adding(say!("If the game is there, check that page.")),
        })
    }

    fn unseen(&self) -> Option<Verdict> {
        let by_hand = || {
            say!(
                "Its loop can still be tested by itself, with the page Your loop or looplab check loop.js."
            )
        };
        Some(match self.recording.unseen.first()? {
            Unseen::Worker => {
                Verdict::untold(say!("Part of the game runs in a worker, which keeps real time.")).adding(by_hand())
            }
            Unseen::Socket => {
                Verdict::untold(say!("The game follows a server, which keeps real time.")).adding(by_hand())
            }
            Unseen::Pixels => {
                Verdict::untold(say!("The game draws pixel by pixel, with putImageData, so what moves cannot be followed."))
                    .adding(by_hand())
            }
            Unseen::Frame => Verdict::untold(say!("The page shows another page in a frame, which is not followed."))
                .adding(say!("If the game is there, check that page.")),
            Unseen::Crowd => Verdict::untold(say!("The game draws more things in a frame than can be followed."))
                .adding(say!("Check a smaller level.")),
        })
    }

    fn lost(&self) -> Option<Verdict> {
        self.has_lost_things.then(|| {
            Verdict::untold(say!(
                "Some things that look alike change their order or their places in every frame, so they cannot be followed."
            ))
            .adding(say!("If they are sorted or scattered anew in each frame, turn that off for the check."))
        })
    }

    fn unproven(&self) -> Option<Verdict> {
        if !self.repeats {
            Some(Verdict::untold(say!("Two equal runs of the game drew different pictures, so runs cannot be compared.")).adding(
                say!("Look for something that keeps real time or differs each time, such as an answer from a server, and turn it off for the check."),
            ))
        } else if !self.has_motion() {
            Some(
                Verdict::untold(say!(
                    "Nothing that is drawn moves, so this may be a title screen."
                ))
                .adding(self.how_to_start()),
            )
        } else if self.response == Response::None {
            let none = match self.player.is_on_page {
                true => say!(
                    "If no input moves anything in this game, say that it takes none, and check it again."
                ),
                false => say!("If no input moves anything in this game, say so with --no-input."),
            };
            let reason = say!(
                "The keys and the pointer moved nothing while it was measured, so this may be a title screen."
            );
            Some(Verdict::untold(reason).adding(self.how_to_start()).adding(none))
        } else {
            None
        }
    }
}
