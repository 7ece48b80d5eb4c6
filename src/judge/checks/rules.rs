//! The six checks that every loop is put through: each one's machines, and the rules that it must hold there.

use super::check::Check;
use super::disturbed::{leap_on_return, longest_freeze, longest_step, rush_after_overload};
use super::machine::{Absences, Obstacle, TestMachine};
use super::steady::{
    fewest_pictures, judder, most_renders, speed, speed_on_slow_machine, wildest_alpha,
};
use super::trial::Trial;
use super::verdict::Reading;
use crate::judge::run::Topic;
use crate::number::{to_fixed, within};
use crate::words::say;

pub(super) static STANDARD_CHECKS: [Check; 6] = [
    Check {
        id: "speed",
        title: || say!("Same speed on every display"),
        machines: displays,
        judge: |trials| {
            trials.worst_by(|trial| speed(trial, trials)).adding(late_start(trials.control))
        },
    },
    Check {
        id: "smooth",
        title: || say!("Smooth"),
        machines: |control| [displays(control), meeting(control, [Obstacle::CoarseClock])].concat(),
        judge: |trials| {
            let even = trials.worst_by(|trial| judder(trial, trials));
            let often = trials.worst_by(|trial| fewest_pictures(trial, trials));
            let seen =
                even.and(often).and(trials.worst_by(wildest_alpha)).about(&Topic::SMOOTHNESS);
            seen.and(trials.worst_by(most_renders).about(&Topic::CPU))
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
            let long = meeting(control, [tab(LONG_ABSENCE), window(MIDDLING_ABSENCE)]);
            [long, meeting(control, [tab(SHORT_ABSENCES), window(SHORT_ABSENCES)])].concat()
        },
        judge: |trials| {
            let leap = trials.worst_by(|trial| leap_on_return(trial, trials));
            let step = trials.worst_by(|trial| Reading {
                summary: Some(String::new()),
                ..longest_step(trial, trials)
            });
            leap.and(step).and(trials.recovery(recovered()))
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
/// The loop may go on running behind another window, so this is shorter, to save time.
#[allow(clippy::single_range_in_vec_init, reason = "it is a list of one absence")]
const MIDDLING_ABSENCE: Absences = &[2000.0..12_000.0];
const SHORT_ABSENCES: Absences = &[2000.0..2500.0, 3000.0..3500.0];

/// In an overload, an update costs this many times the real time that it usually stands for, within these bounds.
const OVERLOAD: f64 = 1.5;
const OVERLOAD_UPDATE_MS: [f64; 2] = [0.3, 300.0];

pub(super) fn displays(control: &Trial) -> Vec<TestMachine> {
    REFRESH_RATES.map(|refresh_hz| TestMachine { refresh_hz, ..control.machine }).into()
}

fn meeting<const N: usize>(control: &Trial, obstacles: [Obstacle; N]) -> Vec<TestMachine> {
    obstacles.map(|obstacle| control.machine.with(obstacle)).into()
}

/// One cost for all would not overload a loop with a long step, and would crush one with a short step.
fn overload_for(control: &Trial) -> Obstacle {
    let (usual_ms, [least, most]) = (control.update_interval_ms(), OVERLOAD_UPDATE_MS);
    Obstacle::Overload {
        update_ms: (within(usual_ms * OVERLOAD, least, most) * 10.0).round() / 10.0,
    }
}

fn late_start(control: &Trial) -> String {
    match control.machine.start_ms {
        0.0 => String::new(),
        ms => say!(
            "The game began to move after about {0} s, and is judged from then.",
            to_fixed(ms / 1000.0, 0)
        ),
    }
}

fn recovered() -> String {
    say!("Afterwards its speed and frame rate are as before.")
}
