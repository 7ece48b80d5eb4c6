//! What to change. A cause is named only where the trials show it.

use super::check::Trials;
use super::trial::Trial;
use crate::judge::measures::relative_error;
use crate::judge::thresholds::too_slow;
use crate::words::say;

/// Renders for each refresh, from which animation frames alone cannot explain them.
const DOUBLED: f64 = 1.5;

impl Trials<'_> {
    /// Whether every update has the same step, on every machine.
    fn has_fixed_step(&self) -> bool {
        let mut steps = self.all.iter().flat_map(Trial::settled_steps);
        steps.next().is_some_and(|first| steps.all(|step| step.ms == first.ms))
    }

    /// A fault that breaks several rules, and that makes any other advice useless.
    fn root_cause(&self) -> Option<String> {
        let speed = self.control.speed();
        if speed > 500.0 && speed < 2000.0 {
            Some(say!(
                "The game is about 1,000 times too fast. Did you pass milliseconds? lab.update takes seconds."
            ))
        } else if speed > 0.0005 && speed < 0.002 {
            Some(say!(
                "The game is about 1,000 times too slow. Is the time divided by 1,000 twice?"
            ))
        } else if speed < 0.0 {
            Some(say!("The steps are negative. Take the earlier time from the later."))
        } else {
            doubled_frames(self.control)
        }
    }

    pub(super) fn keep_time(&self, trial: &Trial) -> String {
        self.root_cause().unwrap_or_else(|| match (self.has_fixed_step(), trial.updates_on_timer()) {
            (true, true) => format!("{} {}", leave_the_timer(), keep_the_remainder()),
            (true, false) => keep_the_remainder(),
            (false, _) => say!(
                "Pass all the time that has elapsed since the last frame, in seconds. Clamp it no lower than 0.1 s."
            ),
        })
    }

    pub(super) fn keep_time_when_slow(&self, trial: &Trial) -> String {
        let catches_up = trial.settled_steps().len() * 2 > trial.settled_pictures().len() * 3;
        if self.has_fixed_step() && catches_up && self.root_cause().is_none() {
            say!(
                "Keep the remainder from frame to frame, and let one frame catch up on at least 0.1 s."
            )
        } else {
            self.keep_time(trial)
        }
    }

    pub(super) fn move_evenly(&self, trial: &Trial) -> String {
        if let Some(cause) = self.root_cause() {
            cause
        } else if trial.renders_on_timer() || trial.updates_on_timer() {
            leave_the_timer()
        } else if relative_error(trial.speed(), 1.0) > too_slow::CHECK_SHARE {
            say!("The game's speed is wrong there too: mend that first.")
        } else if !self.has_fixed_step() {
            say!("Move by exactly the time between the timestamps of the frames that are drawn.")
        } else if trial.gives_alpha {
            say!(
                "Check alpha: it should be the time left over after the updates, divided by the step."
            )
        } else {
            say!(
                "Draw between the last two updates: lab.render(lag / step), with lag the time left over."
            )
        }
    }

    pub(super) fn shorten_steps(&self) -> String {
        self.root_cause().unwrap_or_else(|| match self.has_fixed_step() {
            true => say!("A long step can jump a wall, and every step is this long. Use a shorter one."),
            false => say!(
                "A long step can jump a wall. Clamp the elapsed time to 0.1 s, or spend it in several steps."
            ),
        })
    }

    pub(super) fn skip_time_away(&self) -> String {
        self.root_cause().unwrap_or_else(|| match self.control.speed() > 2.0 {
            true => say!("The game's speed is wrong there too: mend that first."),
            false => {
                say!("Clamp the elapsed time, to 0.1 s say, so that the time away is not played.")
            }
        })
    }

    pub(super) fn keep_drawing(&self, trial: &Trial, is_spiral: bool) -> String {
        self.root_cause().unwrap_or_else(|| {
            if is_spiral {
                say!(
                    "Each frame leaves the next more to do: the spiral of death. Clamp the elapsed time, or limit the updates in a frame."
                )
            } else if trial.updates_on_timer() && !trial.renders_on_timer() {
                say!("Updates take all the time. Run them in the callback that renders, and limit their number.")
            } else {
                say!("Updates take all the time. Limit how many run before each render.")
            }
        })
    }
}

pub(super) fn draw_once(trial: &Trial) -> String {
    if trial.renders_on_timer() {
        leave_the_timer()
    } else {
        doubled_frames(trial).unwrap_or_default()
    }
}

pub(super) fn draw_more(trial: &Trial) -> String {
    if trial.renders_on_timer() {
        leave_the_timer()
    } else {
        say!("Draw in every animation frame, or cap the rate no lower than 30.")
    }
}

fn doubled_frames(trial: &Trial) -> Option<String> {
    let is_doubled =
        trial.render_rate(trial.machine.settled()) >= trial.machine.refresh_hz * DOUBLED;
    (is_doubled && !trial.renders_on_timer()).then(|| {
        say!(
            "It draws several times in one refresh. Start the loop once, and ask for one frame and draw once in each frame."
        )
    })
}

fn keep_the_remainder() -> String {
    say!(
        "Add up the time that has elapsed, run one update for each whole step in it, and keep the remainder."
    )
}

fn leave_the_timer() -> String {
    say!(
        "A timer counts whole milliseconds, and keeps no pace with the display. Run the loop from requestAnimationFrame."
    )
}
