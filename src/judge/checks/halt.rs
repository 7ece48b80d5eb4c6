//! A game that has come to a halt by the end of a trial.

use super::machine::Obstacle;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::number::to_fixed;
use crate::words::say;

/// A halt is shown this long after it began.
const SHOWN_AFTER_MS: f64 = 1000.0;
/// A loop that stops within this many renders has hardly looped.
const FIRST_RENDERS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    /// It has asked for no further frame or timer.
    Loop,
    Game,
    Drawing,
}

impl Halt {
    /// What has halted, and when it last moved.
    pub(super) fn of(trial: &Trial) -> Option<(Halt, f64)> {
        let last_step_ms = trial.moves().next_back().map_or(0.0, |step| step.at);
        let last_render_ms = trial.renders.last().map_or(0.0, |render| render.at);
        let lately_ms = trial.machine.last_part().start;
        if trial.has_stopped {
            Some((Halt::Loop, last_step_ms.max(last_render_ms)))
        } else if last_step_ms < lately_ms {
            Some((Halt::Game, last_step_ms))
        } else {
            (last_render_ms < lately_ms).then_some((Halt::Drawing, last_render_ms))
        }
    }
}

/// For a trial with no obstacle that passes.
pub(super) fn halt(trial: &Trial) -> Option<Verdict<'_>> {
    let (halt, since_ms) = Halt::of(trial)?;
    let seconds = to_fixed(since_ms / 1000.0, 2);
    let place = match trial.machine.obstacle {
        Obstacle::SlowRender => say!("When a render takes 45 ms"),
        Obstacle::CoarseClock => say!("With a clock that counts whole milliseconds"),
        _ => say!("On a quick machine at {0} Hz", trial.machine.refresh_text()),
    };
    let finding = match halt {
        Halt::Loop => say!("{0}, the loop has stopped after {1} s.", place, seconds),
        Halt::Game => say!("{0}, the game stands still from {1} s on.", place, seconds),
        Halt::Drawing => say!("{0}, nothing is drawn from {1} s on.", place, seconds),
    };
    let verdict = Verdict::failed(trial, since_ms + SHOWN_AFTER_MS, finding);
    Some(if trial.draws_twice_a_refresh() {
        verdict.adding(start_once())
    } else if halt == Halt::Loop && trial.renders.len() <= FIRST_RENDERS {
        verdict
            .adding(say!("Ask for the next frame in every frame, with requestAnimationFrame."))
            .adding(unpressed(trial))
    } else if trial.machine.obstacle != Obstacle::None {
        verdict
    } else if since_ms > trial.machine.settled().start {
        verdict.adding(say!("If the game is over by then, keep it going while it is checked."))
    } else {
        verdict.adding(unpressed(trial))
    })
}

pub(super) fn start_once() -> String {
    say!(
        "It draws several times in one refresh. Start the loop once, and ask for one frame and draw once in each frame."
    )
}

/// Nothing, unless the code listens for input.
pub(super) fn unpressed(trial: &Trial) -> String {
    trial.awaited_input.as_ref().map_or_else(String::new, |event| {
        say!(
            "It listens for {0}, but nobody presses anything here. If it waits for the player on purpose, send it that event.",
            event
        )
    })
}
