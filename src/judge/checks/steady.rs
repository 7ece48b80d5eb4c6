//! The rules for a machine that stays as it is: the game's speed, and how its pictures come. Times are in milliseconds.

use super::advice::draw_once;
use super::check::Trials;
use super::machine::Obstacle;
use super::trial::Trial;
use super::verdict::Reading;
use crate::judge::measures::{between, first_largest, motion_errors, relative_error};
use crate::judge::thresholds::{stutter, too_slow};
use crate::number::{grouped, to_fixed};
use crate::words::say;

/// Below the rate of a film, motion is not seen as smooth.
const LEAST_FPS: f64 = 24.0;
const MOST_RENDERS_A_REFRESH: f64 = 1.1;
/// From 0 to 1 blends the last two states, and up to 2 draws a step ahead. Rounding is allowed a little more.
const ALPHAS: std::ops::Range<f64> = -0.1..2.1;

pub(super) fn speed(trial: &Trial, trials: &Trials) -> Reading {
    let (error, percent) = (relative_error(trial.speed(), 1.0), speed_percent(trial));
    let bound_percent = (error * 1000.0).ceil().max(1.0) / 10.0;
    Reading {
        severity: error / too_slow::CHECK_SHARE,
        at_ms: trial.charts_full_ms(),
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

pub(super) fn judder(trial: &Trial, trials: &Trials) -> Reading {
    let judder_ms = trial.judder_ms();
    let judder = to_fixed(judder_ms, 2);
    // Of equal errors, a late one is shown.
    let (early, late): (Vec<_>, Vec<_>) = motion_errors(trial.settled_pictures())
        .partition(|error| error.at < trial.charts_full_ms());
    Reading {
        severity: judder_ms / stutter::CHECK_JUDDER_MS,
        at_ms: trial.worst_of(late.into_iter().chain(early)).at,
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

pub(super) fn fewest_pictures(trial: &Trial, trials: &Trials) -> Reading {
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
        advice: trials.draw_more(trial),
        summary: Some(say!("It shows at least {0} frames a second.", fps)),
    }
}

pub(super) fn most_renders(trial: &Trial) -> Reading {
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

pub(super) fn speed_on_slow_machine(trial: &Trial, trials: &Trials) -> Reading {
    Reading {
        severity: relative_error(trial.speed(), 1.0) / too_slow::CHECK_SLOW_MACHINE_SHARE,
        at_ms: trial.charts_full_ms(),
        finding: say!(
            "When a render takes 45 ms, the game runs at {0}% of real time.",
            speed_percent(trial)
        ),
        advice: trials.keep_time_when_slow(trial),
        summary: None,
    }
}

pub(super) fn wildest_alpha(trial: &Trial) -> Reading {
    let (middle, reach) = ((ALPHAS.start + ALPHAS.end) / 2.0, (ALPHAS.end - ALPHAS.start) / 2.0);
    let settled = trial.alphas.iter().filter(|(at, _)| *at >= trial.machine.settled().start);
    let wildest = first_largest(settled, |(_, alpha)| (alpha - middle).abs());
    let (at_ms, alpha) = wildest.copied().unwrap_or((0.0, middle));
    Reading {
        severity: (alpha - middle).abs() / reach,
        at_ms,
        finding: say!(
            "On a {0} Hz display, alpha reaches {1}; it should be from 0 to 1, or up to 2 to draw ahead.",
            trial.machine.refresh_text(),
            to_fixed(alpha, 2)
        ),
        advice: say!("Run an update for each whole step that is owed, and no more."),
        summary: Some(String::new()),
    }
}

fn speed_percent(trial: &Trial) -> String {
    let speed = trial.speed();
    if speed >= 10.0 { grouped(speed * 100.0) } else { to_fixed(speed * 100.0, 1) }
}
