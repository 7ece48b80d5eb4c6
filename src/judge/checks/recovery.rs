//! What every disturbance must end with: the game back at its own speed and frame rate, which the control shows.

use super::halt::{Halt, unpressed};
use super::machine::Obstacle;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::judge::measures::{game_speed, is_near};
use crate::number::to_fixed;
use crate::words::say;

/// The shares by which the speed and the frame rate may differ from the control's.
const SPEED_SHARE: f64 = 0.05;
const RATE_SHARE: f64 = 0.1;

/// The failure of a trial that does not end as the control does.
pub(super) fn relapse<'a>(trial: &'a Trial, control: &Trial) -> Option<Verdict<'a>> {
    let times = trial.machine.last_part();
    let [speed, own_speed] = [trial, control].map(|each| game_speed(&each.steps, times.clone()));
    let [rate, own_rate] = [trial, control].map(|each| each.render_rate(times.clone()));
    let is_absence =
        matches!(trial.machine.obstacle, Obstacle::HiddenTab(_) | Obstacle::OtherWindow(_));
    let after = occasion(trial.machine.obstacle);
    let halt = Halt::of(trial).map(|(halt, _)| halt);
    let (finding, advice) = match halt {
        Some(Halt::Loop) => (
            say!("{0}, the loop has stopped: it has asked for no frame or timer.", after),
            match is_absence {
                true => say!(
                    "If it stops when the player leaves, it must ask for a frame at the return."
                ),
                false => say!("Ask for the next frame in every frame, however long that was."),
            },
        ),
        Some(Halt::Game) => (
            say!("{0}, the game stands still.", after),
            match is_absence {
                true => say!("If it pauses when the player leaves, it must go on at the return."),
                false => String::new(),
            },
        ),
        Some(Halt::Drawing) => (say!("{0}, nothing more is drawn.", after), String::new()),
        None if !is_near(rate, own_rate, RATE_SHARE) => (
            say!(
                "{0}, it draws {1} times a second in place of {2}.",
                after,
                to_fixed(rate, 0),
                to_fixed(own_rate, 0)
            ),
            match rate > own_rate * (2.0 - RATE_SHARE)
                && rate > trial.machine.refresh_hz * (1.0 + RATE_SHARE)
            {
                true => say!(
                    "Another loop has been started beside the first. Cancel the frame or timer that is waiting before you ask for a new one."
                ),
                false => String::new(),
            },
        ),
        None if !is_near(speed / own_speed, 1.0, SPEED_SHARE) => (
            say!(
                "{0}, the game goes on at {1}% of real time in place of {2}%.",
                after,
                to_fixed(speed * 100.0, 0),
                to_fixed(own_speed * 100.0, 0)
            ),
            String::new(),
        ),
        None => return None,
    };
    let waiting = if halt.is_some() && is_absence { unpressed(trial) } else { String::new() };
    Some(Verdict::failed(trial, times.end, &[finding, advice, waiting]))
}

fn occasion(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Hitch { ms } => say!("After a hitch of {0} ms", to_fixed(ms, 0)),
        Obstacle::HiddenTab([_]) => say!("After the player has been to another tab"),
        Obstacle::HiddenTab(_) => say!("After the player has been to another tab twice"),
        Obstacle::OtherWindow(_) => say!("After the player has been to another window"),
        _ => say!("After the overload"),
    }
}
