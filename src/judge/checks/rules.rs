//! The six checks that every loop is put through: each one's machines, when it holds, and what it says.

use super::advice::{draw_more, draw_once};
use super::check::{Check, Trials};
use super::machine::{Absences, Obstacle, TestMachine};
use super::trial::Trial;
use super::verdict::{Reading, Verdict};
use crate::judge::measures::{
    Sample, between, first_largest, gaps, motion_errors, peak, relative_error, total,
};
use crate::judge::thresholds::{hitch, stutter, too_slow};
use crate::number::{grouped, to_fixed, within};
use crate::words::say;

pub(super) static STANDARD_CHECKS: [Check; 6] = [
    Check {
        id: "speed",
        title: || say!("Same speed on every display"),
        machines: displays,
        judge: |trials| trials.worst_by(|trial| speed(trial, trials)),
    },
    Check {
        id: "smooth",
        title: || say!("Smooth"),
        machines: |control| [displays(control), meeting(control, [Obstacle::CoarseClock])].concat(),
        judge: |trials| {
            let even = trials.worst_by(|trial| judder(trial, trials));
            even.and(trials.worst_by(fewest_pictures)).and(trials.worst_by(most_renders))
        },
    },
    Check {
        id: "slow-machine",
        title: || say!("Keeps time on a slow machine"),
        machines: |control| meeting(control, [Obstacle::SlowRender]),
        judge: |trials| trials.worst_by(|trial| speed_on_slow_machine(trial, trials)),
    },
    Check {
        id: "hitch",
        title: || say!("Survives a hitch"),
        // A loop may skip a very long frame, and still take a shorter one in one step.
        machines: |control| meeting(control, [500.0, 150.0].map(|ms| Obstacle::Hitch { ms })),
        judge: |trials| {
            trials.worst_by(|trial| longest_step(trial, trials)).and(trials.recovery(recovered()))
        },
    },
    Check {
        id: "hidden-tab",
        title: || say!("Survives a hidden tab"),
        machines: |control| {
            let (tab, window) = (Obstacle::HiddenTab, Obstacle::OtherWindow);
            meeting(control, [tab(LONG_ABSENCE), tab(SHORT_ABSENCES), window(SHORT_ABSENCES)])
        },
        judge: |trials| {
            let seen =
                say!("After each switch of tab or window, its speed and frame rate are as before.");
            leap_on_return(trials).and(trials.recovery(seen))
        },
    },
    Check {
        id: "overload",
        title: || say!("Survives overload"),
        machines: |control| meeting(control, [overload_for(control)]),
        judge: |trials| {
            let drawing = trials.worst_by(|trial| longest_freeze(trial, trials));
            drawing.and(rush_after_overload(trials)).and(trials.recovery(recovered()))
        },
    },
];

const REFRESH_RATES: [f64; 8] = [30.0, 59.94, 60.0, 75.0, 120.0, 144.0, 165.0, 240.0];
#[allow(clippy::single_range_in_vec_init, reason = "it is a list of one absence")]
const LONG_ABSENCE: Absences = &[2000.0..32_000.0];
const SHORT_ABSENCES: Absences = &[2000.0..2500.0, 3000.0..3500.0];

/// In an overload, an update costs this many times the real time that it usually stands for, within these bounds.
const OVERLOAD: f64 = 1.5;
const OVERLOAD_UPDATE_MS: [f64; 2] = [0.3, 300.0];

/// Below the rate of a film, motion is not seen as smooth.
const LEAST_FPS: f64 = 24.0;
const MOST_RENDERS_A_REFRESH: f64 = 1.1;
/// The most game time that may pass in the 2 s after the tab is back.
const LONGEST_LEAP_MS: f64 = 5000.0;
/// The most game time that may be made up after an overload.
const LONGEST_RUSH_MS: f64 = 1000.0;
/// A whole second without a new picture fails.
const LONGEST_FREEZE_MS: f64 = 999.999;

/// This long after it has settled a figure's charts have filled, so a fault that is always there is shown then.
const CHARTS_FILL_MS: f64 = 1000.0;
/// A single bad frame is shown this long after it began, when its effect is on the screen.
const AFTERMATH_MS: f64 = 40.0;

pub(super) fn displays(control: &Trial) -> Vec<TestMachine> {
    REFRESH_RATES.map(|refresh_hz| TestMachine { refresh_hz, ..control.machine }).into()
}

fn meeting<const N: usize>(control: &Trial, obstacles: [Obstacle; N]) -> Vec<TestMachine> {
    obstacles.map(|obstacle| control.machine.with(obstacle)).into()
}

/// One cost for all would not overload a loop with a long step, and would crush one with a short step.
fn overload_for(control: &Trial) -> Obstacle {
    let (times, [least, most]) = (control.machine.settled(), OVERLOAD_UPDATE_MS);
    let usual_ms = (times.end - times.start) / control.settled_steps().len() as f64;
    Obstacle::Overload {
        update_ms: (within(usual_ms * OVERLOAD, least, most) * 10.0).round() / 10.0,
    }
}

pub(super) fn charts_full_ms(trial: &Trial) -> f64 {
    trial.machine.settled().start + CHARTS_FILL_MS
}

fn recovered() -> String {
    say!("Afterwards its speed and frame rate are as before.")
}

fn speed(trial: &Trial, trials: &Trials) -> Reading {
    let (error, percent) = (relative_error(trial.speed(), 1.0), speed_percent(trial));
    let bound_percent = (error * 1000.0).ceil().max(1.0) / 10.0;
    Reading {
        severity: error / too_slow::CHECK_SHARE,
        at_ms: charts_full_ms(trial),
        finding: if trials.own.iter().all(|other| speed_percent(other) == percent) {
            say!("On every display, the game runs at {0}% of real time.", percent)
        } else {
            let refresh = trial.machine.refresh_text();
            say!("On a {0} Hz display, the game runs at {1}% of real time.", refresh, percent)
        },
        advice: trials.keep_time(trial),
        summary: Some(say!(
            "From 30 to 240 Hz, game time is within {0}% of real time.",
            to_fixed(bound_percent, 1)
        )),
    }
}

fn judder(trial: &Trial, trials: &Trials) -> Reading {
    let judder_ms = trial.judder_ms();
    let judder = to_fixed(judder_ms, 2);
    // Of equal errors, a late one is shown.
    let (early, late): (Vec<_>, Vec<_>) =
        motion_errors(trial.settled_pictures()).partition(|error| error.at < charts_full_ms(trial));
    Reading {
        severity: judder_ms / stutter::CHECK_JUDDER_MS,
        at_ms: worst_of(trial, late.into_iter().chain(early)).at,
        finding: if trial.machine.obstacle == Obstacle::CoarseClock {
            say!(
                "With a clock that counts whole milliseconds, judder is {0} ms; the limit is 2.",
                judder
            )
        } else {
            let refresh = trial.machine.refresh_text();
            say!("On a {0} Hz display, judder is {1} ms; the limit is 2.", refresh, judder)
        },
        advice: trials.move_evenly(trial),
        summary: Some(say!("From 30 to 240 Hz, judder is at most {0} ms.", judder)),
    }
}

/// The second of a trial in which `size` is largest, as its end and that size.
fn worst_second(trial: &Trial, size: impl Fn(std::ops::Range<f64>) -> f64) -> (f64, f64) {
    let sizes = trial.seconds().map(|second| (second.end, size(second)));
    first_largest(sizes, |(_, size)| *size).unwrap_or_default()
}

fn fewest_pictures(trial: &Trial) -> Reading {
    let (at_ms, less) =
        worst_second(trial, |second| -(between(&trial.pictures, second).len() as f64));
    let (refresh, fps) = (trial.machine.refresh_text(), to_fixed(-less, 0));
    Reading {
        severity: LEAST_FPS / -less,
        at_ms,
        finding: say!(
            "On a {0} Hz display, it shows {1} frames in a second; the least is 24.",
            refresh,
            fps
        ),
        advice: draw_more(trial),
        summary: Some(say!("It shows at least {0} frames a second.", fps)),
    }
}

fn most_renders(trial: &Trial) -> Reading {
    let (at_ms, rate) = worst_second(trial, |second| trial.render_rate(second));
    Reading {
        severity: rate / trial.machine.refresh_hz / MOST_RENDERS_A_REFRESH,
        at_ms,
        finding: say!(
            "On a {0} Hz display, it draws {1} times in a second, and what is not shown is wasted.",
            trial.machine.refresh_text(),
            to_fixed(rate, 0)
        ),
        advice: draw_once(trial),
        summary: Some(say!("It draws no more often than the display can show.")),
    }
}

fn speed_on_slow_machine(trial: &Trial, trials: &Trials) -> Reading {
    Reading {
        severity: relative_error(trial.speed(), 1.0) / too_slow::CHECK_SLOW_MACHINE_SHARE,
        at_ms: charts_full_ms(trial),
        finding: say!(
            "When a render takes 45 ms, the game runs at {0}% of real time.",
            speed_percent(trial)
        ),
        advice: trials.keep_time_when_slow(trial),
        summary: None,
    }
}

fn longest_step(trial: &Trial, trials: &Trials) -> Reading {
    let step = worst_of(trial, trial.settled_steps().iter().copied());
    let hitch_ms = if let Obstacle::Hitch { ms } = trial.machine.obstacle { ms } else { 0.0 };
    Reading {
        severity: step.ms.abs() / hitch::CHECK_STEP_MS,
        at_ms: step.at + AFTERMATH_MS,
        finding: say!(
            "With a hitch of {0} ms, the longest step is {1} ms; the limit is 110.",
            to_fixed(hitch_ms, 0),
            to_fixed(step.ms, 1)
        ),
        advice: trials.shorten_steps(),
        summary: None,
    }
}

fn leap_on_return<'a>(trials: &Trials<'a>) -> Verdict<'a> {
    let trial = trials.own[0];
    let times = trial.machine.clear_ms().unwrap_or_default()..trial.machine.last_part().start;
    let leap_ms = total(between(&trial.steps, times.clone()));
    let first_picture = between(&trial.pictures, times.start + 1.0..f64::INFINITY).first();
    let reading = Reading {
        severity: leap_ms.abs() / LONGEST_LEAP_MS,
        at_ms: first_picture.map_or(times.start, |picture| picture.at) + AFTERMATH_MS,
        finding: say!(
            "In the 2 s after 30 s away, the game moves on by {0} s; the limit is 5.",
            to_fixed(leap_ms / 1000.0, 1)
        ),
        advice: trials.skip_time_away(),
        summary: None,
    };
    reading.verdict_on(trial)
}

fn longest_freeze(trial: &Trial, trials: &Trials) -> Reading {
    let (times, pictures) = (trial.machine.settled(), trial.settled_pictures());
    // A loop that has stopped is not frozen by its updates, and the rule of recovery tells of it.
    let end = (!trial.has_stopped).then_some(times.end);
    let shown = pictures.iter().map(|picture| picture.at);
    let waits = gaps([times.start].into_iter().chain(shown).chain(end));
    let freeze = worst_of(trial, waits.iter().copied());
    // The first wait is only a part of one, so the second is the first that can be compared.
    let is_spiral = waits.len() > 2 && freeze.ms > waits[1].ms * 2.0;
    let update_ms = match trial.machine.obstacle {
        Obstacle::Overload { update_ms } => update_ms,
        _ => 0.0,
    };
    let updates = between(&trial.steps, freeze.at..freeze.at + freeze.ms).len() as f64;
    let is_updating = updates * update_ms > freeze.ms / 2.0;
    Reading {
        severity: freeze.ms / LONGEST_FREEZE_MS,
        at_ms: freeze.at + freeze.ms,
        finding: say!(
            "When an update takes {0} ms, the screen goes {1} s without a new picture; the limit is 1.",
            to_fixed(update_ms, 1),
            to_fixed(freeze.ms / 1000.0, 2)
        ),
        advice: if is_updating { trials.keep_drawing(trial, is_spiral) } else { String::new() },
        summary: None,
    }
}

/// Game time that is made up once the machine is quick again, beyond what the loop plays anyway.
fn rush_after_overload<'a>(trials: &Trials<'a>) -> Verdict<'a> {
    let trial = trials.own[0];
    let (clear_ms, end_ms) = (trial.machine.clear_ms().unwrap_or_default(), trial.machine.end_ms());
    // The frame that is under way still belongs to the overload.
    let from_ms =
        between(&trial.renders, clear_ms..end_ms).first().map_or(end_ms, |render| render.at);
    let [played_ms, usual_ms] =
        [trial, trials.control].map(|each| total(between(&each.steps, from_ms..end_ms)));
    let rush_ms = ((played_ms - usual_ms) / trials.control.speed()).max(0.0);
    let reading = Reading {
        severity: rush_ms / LONGEST_RUSH_MS,
        at_ms: from_ms + CHARTS_FILL_MS / 2.0,
        finding: say!(
            "When the overload ends, the game makes up {0} s; the limit is 1.",
            to_fixed(rush_ms / 1000.0, 1)
        ),
        advice: say!(
            "It fast-forwards through the time that it could not play. When a frame runs out of updates, drop what is left."
        ),
        summary: None,
    };
    reading.verdict_on(trial)
}

/// If all are zero, the start of what is judged stands for them.
fn worst_of(trial: &Trial, samples: impl IntoIterator<Item = Sample>) -> Sample {
    peak(samples).unwrap_or(Sample { at: trial.machine.settled().start, ms: 0.0 })
}

fn speed_percent(trial: &Trial) -> String {
    let speed = trial.speed();
    if speed >= 10.0 { grouped(speed * 100.0) } else { to_fixed(speed * 100.0, 1) }
}
