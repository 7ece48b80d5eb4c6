//! The check of the exercise in which a game must stay capped at 60 frames a second.

use super::check::{Check, Trials, Verdict};
use super::machine::{TestMachine, USUAL};
use super::trial::SETTLED_MS;
use crate::judge::measures::{between, frame_rate};
use crate::number::to_fixed;
use crate::words::say;

pub(super) static FRAME_CAP: Check = Check {
    id: "cap",
    title: || say!("60 frames a second at 144 Hz"),
    machines: &[TestMachine { refresh_hz: 144.0, hidden: Some("5s@5s"), seconds: 15, ..USUAL }],
    judge,
};

const LEAST_FPS: f64 = 59.0;
const MOST_FPS: f64 = 61.0;
/// Pictures are counted for this long, once before the tab is hidden and once from its return.
const WINDOW_MS: f64 = 3000.0;
const RETURN_MS: f64 = 10_000.0;

fn judge<'a>(trials: &Trials<'a>) -> Verdict<'a> {
    let trial = trials.own[0];
    let fps_from = |ms| frame_rate(between(&trial.pictures, ms..ms + WINDOW_MS).len(), WINDOW_MS);
    let (before, after) = (fps_from(SETTLED_MS), fps_from(RETURN_MS));
    let is_right = |fps| (LEAST_FPS..=MOST_FPS).contains(&fps);
    let fps = to_fixed(before, 1);
    let detail = if before < LEAST_FPS {
        say!(
            "It draws {0} frames a second. Each frame comes a little late, and that is forgotten. Keep a deadline, and move it on by one interval each frame.",
            fps
        )
    } else if before > MOST_FPS {
        say!(
            "It draws {0} frames a second. The cap must stay: skip the callbacks that come too early.",
            fps
        )
    } else if is_right(after) {
        say!("It draws {0} frames a second.", fps)
    } else {
        say!(
            "After a hidden tab, it draws {0} frames a second. A deadline that is far behind the clock must be brought up to it.",
            to_fixed(after, 1)
        )
    };
    let at_ms = if is_right(before) { RETURN_MS + 2000.0 } else { SETTLED_MS + 1000.0 };
    Verdict { holds: is_right(before) && is_right(after), trial, at_ms, detail }
}
