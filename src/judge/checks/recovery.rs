//! What every disturbance must end with: the game back at its own speed and frame rate, which the control shows.

use super::halt::{Halt, unpressed};
use super::machine::Obstacle;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::judge::measures::{game_speed, is_near, rate_during};
use crate::judge::run::Topic;
use crate::number::to_fixed;
use crate::words::say;

/// The shares by which the speed, and the rates of renders and updates, may differ from the control's.
const SPEED_SHARE: f64 = 0.05;
const RATE_SHARE: f64 = 0.1;
/// A rate this many times the control's is that of two loops.
const DOUBLED: f64 = 1.9;

/// The failure of a trial that does not end as the control does.
pub(super) fn relapse<'a>(trial: &'a Trial, control: &Trial) -> Option<Verdict<'a>> {
    let (times, after) = (trial.machine.last_part(), occasion(trial.machine.obstacle));
    let failed = |finding| Verdict::failed(trial, times.end, finding);
    if let Some((halt, _)) = Halt::of(trial) {
        return Some(halted(halt, trial));
    }
    let both = [trial, control];
    let [speed, own_speed] = both.map(|each| game_speed(&each.steps, times.clone()));
    let [renders, own_renders] = both.map(|each| each.render_rate(times.clone()));
    let [updates, own_updates] = both.map(|each| rate_during(&each.steps, times.clone()));
    let if_doubled = |is_doubled: bool| match is_doubled {
        true => say!(
            "Another loop has been started beside the first. Cancel the frame or timer that is waiting before you ask for a new one."
        ),
        false => String::new(),
    };
    let whole = |value: f64| to_fixed(value, 0);
    if !is_near(renders, own_renders, RATE_SHARE) {
        let finding = say!(
            "{0}, it draws {1} times a second in place of {2}.",
            after,
            whole(renders),
            whole(own_renders)
        );
        let is_wasteful = renders > trial.machine.refresh_hz * (1.0 + RATE_SHARE);
        let verdict =
            failed(finding).adding(if_doubled(is_wasteful && renders > own_renders * DOUBLED));
        Some(if is_wasteful { verdict.about(&Topic::CPU) } else { verdict })
    } else if !is_near(speed / own_speed, 1.0, SPEED_SHARE) {
        Some(failed(late_return(trial).unwrap_or_else(|| {
            say!(
                "{0}, the game goes on at {1}% of real time in place of {2}%.",
                after,
                whole(speed * 100.0),
                whole(own_speed * 100.0)
            )
        })))
    } else if updates > own_updates * (1.0 + RATE_SHARE) + 1.0 {
        let finding = say!(
            "{0}, it updates {1} times a second in place of {2}.",
            after,
            whole(updates),
            whole(own_updates)
        );
        Some(failed(finding).adding(if_doubled(updates > own_updates * DOUBLED)))
    } else {
        None
    }
}

fn halted(halt: Halt, trial: &Trial) -> Verdict<'_> {
    let after = occasion(trial.machine.obstacle);
    let is_absence =
        matches!(trial.machine.obstacle, Obstacle::HiddenTab(_) | Obstacle::OtherWindow(_));
    let finding = match halt {
        Halt::Loop => say!("{0}, the loop has stopped: it has asked for no frame or timer.", after),
        Halt::Game => say!("{0}, the game stands still.", after),
        Halt::Drawing => say!("{0}, nothing more is drawn.", after),
    };
    let verdict = Verdict::failed(trial, trial.machine.end_ms(), finding);
    match (halt, is_absence) {
        (Halt::Loop, false) => {
            verdict.adding(say!("Ask for the next frame in every frame, however long that was."))
        }
        (_, false) => verdict,
        (Halt::Loop, true) => verdict
            .adding(say!(
                "If it stops when the player leaves, it must ask for a frame at the return, after cancelling any that is still waiting."
            ))
            .adding(unpressed(trial)),
        (_, true) => verdict
            .adding(say!("If it pauses when the player leaves, it must go on at the return."))
            .adding(unpressed(trial)),
    }
}

/// For a game that moves again, but not until it is being watched.
fn late_return(trial: &Trial) -> Option<String> {
    let clear_ms = trial.machine.clear_ms()?;
    let moved = trial.moves().find(|step| step.at >= clear_ms)?;
    (moved.at > trial.machine.last_part().start).then(|| {
        say!(
            "{0}, the game stands still for {1} s; the limit is 2. If that is a countdown, leave it out while the loop is checked.",
            occasion(trial.machine.obstacle),
            to_fixed((moved.at - clear_ms) / 1000.0, 1)
        )
    })
}

/// The start of a sentence.
pub(super) fn occasion(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Hitch { ms } => say!("After a hitch of {0} ms", to_fixed(ms, 0)),
        Obstacle::HiddenTab([_]) => say!("After the player has been to another tab"),
        Obstacle::HiddenTab(_) => say!("After the player has been to another tab twice"),
        Obstacle::OtherWindow(_) => say!("After the player has been to another window"),
        _ => say!("After the overload"),
    }
}
