//! What to change. A cause is named only where the trials show it.

use super::check::Trials;
use super::halt::start_once;
use super::machine::Obstacle;
use super::trial::Trial;
use crate::judge::measures::{between, game_speed, is_near, relative_error, total};
use crate::judge::thresholds::too_slow;
use crate::number::to_fixed;
use crate::words::say;
use std::ops::Range;

/// A second keeps time if its game time is within this share of it. Long steps make that coarse.
const SECOND_SHARE: f64 = 0.25;
/// A loop that reaches this on some display is not capped below 30.
const NEARLY_30_FPS: f64 = 27.0;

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
            self.control.draws_twice_a_refresh().then(start_once)
        }
    }

    /// What the control shows to upset the game's time on every machine.
    fn cause_of_wrong_time(&self) -> Option<String> {
        self.root_cause().or_else(|| self.interlude())
    }

    /// For a game that keeps time on the control machine, but for a few seconds.
    fn interlude(&self) -> Option<String> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            self.control.seconds().partition(|second| keeps_time(self.control, second));
        let first = wrong.first().filter(|_| right.len() > wrong.len() * 2)?;
        Some(say!(
            "At 60 Hz it keeps time in most seconds, but not at about {0} s. If that is a pause or slow motion, leave it out while the loop is checked.",
            to_fixed(first.end / 1000.0, 0)
        ))
    }

    pub(super) fn keep_time(&self, trial: &Trial) -> String {
        if let Some(cause) = self.cause_of_wrong_time().or_else(|| slow_start(trial)) {
            cause
        } else if self.has_fixed_step() && trial.updates_on_timer() {
            format!("{} {}", leave_the_timer(), keep_the_remainder())
        } else if self.has_fixed_step() {
            keep_the_remainder()
        } else if let Some(ms) = self.ceiling_ms().filter(|ms| {
            trial.speed() < 1.0 && trial.settled_steps().iter().any(|step| step.ms == *ms)
        }) {
            say!(
                "No step is longer than {0} ms. Clamp the elapsed time no lower than 0.1 s.",
                to_fixed(ms, 1)
            )
        } else {
            say!(
                "The steps do not add up to the time that has passed. Read the clock once in each frame, and pass the whole difference in seconds."
            )
        }
    }

    /// The longest step of all, if it is under 0.1 s and comes so often that it must be a limit.
    fn ceiling_ms(&self) -> Option<f64> {
        let steps = || self.all.iter().flat_map(Trial::settled_steps).map(|step| step.ms);
        let longest = steps().reduce(f64::max).filter(|ms| *ms < 100.0)?;
        let is_lost_there = |trial: &Trial| {
            let steps = trial.settled_steps();
            let at_ceiling = steps.iter().filter(|step| step.ms == longest).count();
            at_ceiling * 2 > steps.len() && trial.update_interval_ms() > longest + 1.0
        };
        self.all.iter().any(is_lost_there).then_some(longest)
    }

    pub(super) fn keep_time_when_slow(&self, trial: &Trial) -> String {
        let catches_up = trial.settled_steps().len() * 2 > trial.settled_pictures().len() * 3;
        if self.has_fixed_step() && catches_up && self.cause_of_wrong_time().is_none() {
            say!(
                "Keep the remainder from frame to frame, and let one frame catch up on at least 0.1 s."
            )
        } else {
            self.keep_time(trial)
        }
    }

    pub(super) fn move_evenly(&self, trial: &Trial) -> String {
        if let Some(cause) = self.cause_of_wrong_time() {
            cause
        } else if trial.renders_on_timer() || trial.updates_on_timer() {
            leave_the_timer()
        } else if relative_error(trial.speed(), 1.0) > too_slow::CHECK_SHARE {
            mend_the_speed()
        } else if trial.starts_frames_late() {
            say!(
                "Its frames start late in a refresh, so some miss the next. Ask for each frame from the one before, with no timer between."
            )
        } else if !self.has_fixed_step() {
            say!("Move by exactly the time between the timestamps of the frames that are drawn.")
        } else if !trial.alphas.is_empty() {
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

    pub(super) fn skip_time_away(&self, trial: &Trial) -> String {
        self.root_cause().unwrap_or_else(|| match trial.machine.obstacle {
            _ if self.control.speed() > 2.0 => mend_the_speed(),
            Obstacle::OtherWindow(_) => {
                say!("It plays the time for which it was paused. Drop that time when it goes on.")
            }
            _ => say!("Clamp the elapsed time, to 0.1 s say, so that the time away is not played."),
        })
    }

    pub(super) fn draw_more(&self, trial: &Trial) -> String {
        let rate = |each: &Trial| each.render_rate(each.machine.settled());
        let share = |each: &Trial| rate(each) / each.machine.refresh_hz;
        if trial.renders_on_timer() {
            leave_the_timer()
        } else if self.own.iter().all(|each| is_near(share(each), share(trial), 0.05))
            && share(trial) < 0.9
        {
            say!("It leaves out the same share of frames on every display. Draw in each one.")
        } else if self.own.iter().all(|each| rate(each) < NEARLY_30_FPS) {
            say!("If it has a cap, set that no lower than 30.")
        } else if rate(trial) < NEARLY_30_FPS {
            say!(
                "If it has a cap, a frame that comes a hair early is skipped, and waits a whole refresh. Keep a deadline, move it on by one interval for each frame drawn, and let a frame be 1 ms early."
            )
        } else {
            String::new()
        }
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

fn keeps_time(trial: &Trial, second: &Range<f64>) -> bool {
    is_near(total(between(&trial.steps, second.clone())), 1000.0, SECOND_SHARE)
}

/// For a game that is at the wrong speed only in its first seconds.
fn slow_start(trial: &Trial) -> Option<String> {
    let seconds: Vec<_> = trial.seconds().collect();
    let wrong = seconds.iter().take_while(|second| !keeps_time(trial, second)).count();
    // The second after the last wrong one may be partly wrong too.
    let rest = seconds.get(wrong + 1..).filter(|rest| wrong > 0 && rest.len() >= 2)?;
    let from_ms = rest[0].start;
    let is_right = relative_error(game_speed(&trial.steps, from_ms..trial.machine.end_ms()), 1.0)
        <= too_slow::CHECK_SLOW_MACHINE_SHARE;
    is_right.then(|| {
        say!(
            "It keeps time from {0} s on, and only its first frames do not. Some engines hold those back on purpose.",
            to_fixed(from_ms / 1000.0, 0)
        )
    })
}

pub(super) fn draw_once(trial: &Trial) -> String {
    if trial.renders_on_timer() { leave_the_timer() } else { start_once() }
}

fn mend_the_speed() -> String {
    say!("The game's speed is wrong there too: mend that first.")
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
