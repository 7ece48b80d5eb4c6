//! The six checks that every loop is put through: each one's machines, when it holds, and what it says.

use super::check::{Check, Reading};
use super::machine::{TestMachine, USUAL};
use super::trial::{SETTLED_MS, Trial};
use crate::judge::measures::{Sample, between, gaps, motion_errors, peak, relative_error, total};
use crate::judge::thresholds::{hitch, stutter, too_slow};
use crate::number::{grouped, to_fixed};
use crate::words::say;

pub(super) static STANDARD_CHECKS: [Check; 6] = [
    Check {
        id: "speed",
        title: || say!("Same speed on every display"),
        machines: &DISPLAYS,
        judge: |trials| trials.worst_by(|trial| speed(trial, &trials.own)),
    },
    Check {
        id: "smooth",
        title: || say!("Smooth"),
        machines: &DISPLAYS_AND_A_COARSE_CLOCK,
        judge: |trials| trials.worst_by(smoothness),
    },
    Check {
        id: "slow-machine",
        title: || say!("Keeps time on a slow machine"),
        machines: &[TestMachine { render: "45ms", ..USUAL }],
        judge: |trials| trials.worst_by(speed_on_slow_machine),
    },
    Check {
        id: "hitch",
        title: || say!("Survives a hitch"),
        machines: &[TestMachine { hitch: Some("500ms@2s"), seconds: 5, ..USUAL }],
        judge: |trials| trials.worst_by(longest_step),
    },
    Check {
        id: "hidden-tab",
        title: || say!("Survives a hidden tab"),
        machines: &[TestMachine { hidden: Some("30s@2s"), seconds: 34, ..USUAL }],
        judge: |trials| trials.worst_by(leap_on_return),
    },
    Check {
        id: "overload",
        title: || say!("Survives overload"),
        machines: &[TestMachine { update: "25ms", seconds: 20, ..USUAL }],
        judge: |trials| trials.worst_by(longest_freeze),
    },
];

const DISPLAYS: [TestMachine; 8] = [
    TestMachine { refresh_hz: 30.0, ..USUAL },
    TestMachine { refresh_hz: 59.94, ..USUAL },
    USUAL,
    TestMachine { refresh_hz: 75.0, ..USUAL },
    TestMachine { refresh_hz: 120.0, ..USUAL },
    TestMachine { refresh_hz: 144.0, ..USUAL },
    TestMachine { refresh_hz: 165.0, ..USUAL },
    TestMachine { refresh_hz: 240.0, ..USUAL },
];

const DISPLAYS_AND_A_COARSE_CLOCK: [TestMachine; DISPLAYS.len() + 1] = {
    let mut machines = [TestMachine { clock: Some("1ms"), ..USUAL }; DISPLAYS.len() + 1];
    machines.split_at_mut(DISPLAYS.len()).0.copy_from_slice(&DISPLAYS);
    machines
};

/// When the hidden tab comes back, and the most game time that may pass from then on.
const RETURN_MS: f64 = 32_000.0;
const LONGEST_LEAP_MS: f64 = 5000.0;
/// A whole second without a new picture fails.
const LONGEST_FREEZE_MS: f64 = 999.999;

/// By this time a figure's charts have filled, so a fault that is always there is shown then.
const CHARTS_FULL_MS: f64 = 2000.0;
/// A single bad frame is shown this long after it began, when its effect is on the screen.
const AFTERMATH_MS: f64 = 40.0;

fn speed(trial: &Trial, all: &[&Trial]) -> Reading {
    let (error, percent) = (relative_error(trial.speed(), 1.0), speed_percent(trial));
    let bound_percent = (error * 1000.0).ceil().max(1.0) / 10.0;
    Reading {
        severity: error / too_slow::CHECK_SHARE,
        at_ms: CHARTS_FULL_MS,
        finding: if all.iter().all(|other| speed_percent(other) == percent) {
            say!("On every display, the game runs at {0}% of real time.", percent)
        } else {
            let refresh = trial.machine.refresh_text();
            say!("On a {0} Hz display, the game runs at {1}% of real time.", refresh, percent)
        },
        advice: if trial.follows_display() {
            follow_the_clock(trial)
        } else {
            format!("{} {}", leave_the_timer(), follow_the_clock(trial))
        },
        summary: Some(say!(
            "From 30 to 240 Hz, game time is within {0}% of real time.",
            to_fixed(bound_percent, 1)
        )),
    }
}

fn smoothness(trial: &Trial) -> Reading {
    let judder_ms = trial.judder_ms();
    let judder = to_fixed(judder_ms, 2);
    // Of equal errors, a late one is shown.
    let (early, late): (Vec<_>, Vec<_>) =
        motion_errors(trial.settled_pictures()).partition(|error| error.at < CHARTS_FULL_MS);
    Reading {
        severity: judder_ms / stutter::CHECK_JUDDER_MS,
        at_ms: worst_of(late.into_iter().chain(early)).at,
        finding: if trial.machine.clock.is_some() {
            say!(
                "With a clock that counts whole milliseconds, judder is {0} ms; the limit is 2.",
                judder
            )
        } else {
            let refresh = trial.machine.refresh_text();
            say!("On a {0} Hz display, judder is {1} ms; the limit is 2.", refresh, judder)
        },
        advice: move_evenly(trial),
        summary: Some(say!("From 30 to 240 Hz, judder is at most {0} ms.", judder)),
    }
}

fn speed_on_slow_machine(trial: &Trial) -> Reading {
    let catches_up = trial.settled_steps().len() * 2 > trial.settled_pictures().len() * 3;
    Reading {
        severity: relative_error(trial.speed(), 1.0) / too_slow::CHECK_SLOW_MACHINE_SHARE,
        at_ms: CHARTS_FULL_MS,
        finding: say!(
            "When a render takes 45 ms, the game runs at {0}% of real time.",
            speed_percent(trial)
        ),
        advice: if trial.has_fixed_step() && catches_up {
            say!(
                "Keep the remainder from frame to frame, and let one frame catch up on at least 0.1 s."
            )
        } else {
            follow_the_clock(trial)
        },
        summary: None,
    }
}

fn longest_step(trial: &Trial) -> Reading {
    let step = worst_of(trial.settled_steps().iter().copied());
    Reading {
        severity: step.ms / hitch::CHECK_STEP_MS,
        at_ms: step.at + AFTERMATH_MS,
        finding: say!(
            "With a hitch of 500 ms, the longest step is {0} ms; the limit is 110.",
            to_fixed(step.ms, 1)
        ),
        advice: if trial.has_fixed_step() {
            say!("A long step can jump a wall, and every step is this long. Use a shorter one.")
        } else {
            say!(
                "A long step can jump a wall. Clamp the elapsed time to 0.1 s, or spend it in several steps."
            )
        },
        summary: None,
    }
}

fn leap_on_return(trial: &Trial) -> Reading {
    let leap_ms = total(between(&trial.steps, RETURN_MS..f64::INFINITY));
    let first_picture = between(&trial.pictures, RETURN_MS + 1.0..f64::INFINITY).first();
    Reading {
        severity: leap_ms / LONGEST_LEAP_MS,
        at_ms: first_picture.map_or(RETURN_MS, |picture| picture.at) + AFTERMATH_MS,
        finding: say!(
            "In the 2 s after 30 s away, the game moves on by {0} s; the limit is 5.",
            to_fixed(leap_ms / 1000.0, 1)
        ),
        advice: say!("Clamp the elapsed time, to 0.1 s say, so that the time away is not played."),
        summary: None,
    }
}

fn longest_freeze(trial: &Trial) -> Reading {
    let shown = trial.settled_pictures().iter().map(|picture| picture.at);
    let waits = gaps([SETTLED_MS].into_iter().chain(shown).chain([trial.machine.end_ms()]));
    let freeze = worst_of(waits.iter().copied());
    // The first wait is only a part of one, so the second is the first that can be compared.
    let is_spiral = waits.len() > 2 && freeze.ms > waits[1].ms * 2.0;
    Reading {
        severity: freeze.ms / LONGEST_FREEZE_MS,
        at_ms: freeze.at + freeze.ms,
        finding: say!(
            "When an update takes 25 ms, the screen goes {0} s without a new picture; the limit is 1.",
            to_fixed(freeze.ms / 1000.0, 2)
        ),
        advice: if is_spiral {
            say!(
                "Each frame leaves the next more to do: the spiral of death. Clamp the elapsed time, or limit the updates in a frame."
            )
        } else {
            say!(
                "Updates take all the time. Limit how many run before each render, and run them in the callback that renders."
            )
        },
        summary: None,
    }
}

/// If all are zero, the start of what is judged stands for them.
fn worst_of(samples: impl IntoIterator<Item = Sample>) -> Sample {
    peak(samples).unwrap_or(Sample { at: SETTLED_MS, ms: 0.0 })
}

fn speed_percent(trial: &Trial) -> String {
    let speed = trial.speed();
    if speed >= 10.0 { grouped(speed * 100.0) } else { to_fixed(speed * 100.0, 1) }
}

fn follow_the_clock(trial: &Trial) -> String {
    if trial.has_fixed_step() {
        say!(
            "Add up the time that has elapsed, run one update for each whole step in it, and keep the remainder."
        )
    } else {
        say!(
            "Pass all the time that has elapsed since the last frame, in seconds. Clamp it no lower than 0.1 s."
        )
    }
}

fn leave_the_timer() -> String {
    say!(
        "A timer counts whole milliseconds, and keeps no pace with the display. Run the loop from requestAnimationFrame."
    )
}

fn move_evenly(trial: &Trial) -> String {
    if !trial.follows_display() {
        leave_the_timer()
    } else if relative_error(trial.speed(), 1.0) > too_slow::CHECK_SHARE {
        say!("The game's speed is wrong there too: mend that first.")
    } else if !trial.has_fixed_step() {
        say!("Draw in requestAnimationFrame, and move by exactly the time between its timestamps.")
    } else if trial.interpolates() {
        say!("Check alpha: it should be the time left over after the updates, divided by the step.")
    } else {
        say!(
            "Draw between the last two updates: lab.render(lag / step), with lag the time left over."
        )
    }
}
