//! The check of the exercise in which a game must stay capped at 60 frames a second.

use super::check::Check;
use super::machine::{Absences, Obstacle, TestMachine};
use super::rules::displays;
use super::trial::Trial;
use super::verdict::Reading;
use crate::judge::measures::rate_during;
use crate::judge::run::Topic;
use crate::number::to_fixed;
use crate::words::say;

pub(super) static FRAME_CAP: Check = Check {
    id: "cap",
    title: || say!("Capped at 60 frames a second"),
    machines: |control| {
        let at_144 = TestMachine { refresh_hz: STORY_HZ, ..control.machine };
        [vec![at_144, at_144.with(Obstacle::HiddenTab(ABSENCE))], displays(control)].concat()
    },
    judge: |trials| {
        // The exercise tells of one display, so a fault there is shown before a worse one elsewhere.
        let told = rate(trials.own[0]).verdict_on(trials.own[0]);
        if told.holds { trials.worst_by(rate) } else { told }.about(&Topic::SMOOTHNESS)
    },
};

const STORY_HZ: f64 = 144.0;
const CAP_FPS: f64 = 60.0;
const TOLERANCE_FPS: f64 = 1.0;
#[allow(clippy::single_range_in_vec_init, reason = "it is a list of one absence")]
const ABSENCE: Absences = &[2000.0..7000.0];

fn rate(trial: &Trial) -> Reading {
    let (settled, return_ms) = (trial.machine.settled(), trial.machine.clear_ms());
    let times = return_ms.unwrap_or(settled.start)..settled.end;
    let drawn = rate_during(&trial.pictures, times);
    let wanted = CAP_FPS.min(trial.machine.refresh_hz);
    let (refresh, fps) = (trial.machine.refresh_text(), to_fixed(drawn, 1));
    Reading {
        severity: (drawn - wanted).abs() / TOLERANCE_FPS,
        at_ms: return_ms.map_or(trial.charts_full_ms(), |_| trial.machine.last_part().start),
        finding: match return_ms {
            Some(_) => say!("After a hidden tab, it draws {0} frames a second.", fps),
            None => say!("On a {0} Hz display, it draws {1} frames a second.", refresh, fps),
        },
        advice: if drawn < wanted {
            say!("Keep a deadline by the clock, and move it on by one interval each frame.")
        } else if return_ms.is_some() {
            say!("A deadline that is far behind the clock must be brought up to it.")
        } else {
            say!("The cap must stay: skip the callbacks that come too early.")
        },
        summary: Some(say!("From 60 to 240 Hz, it draws 60 frames a second, give or take one.")),
    }
}
