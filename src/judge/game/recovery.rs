//! Whether a game is itself again after an obstacle.

use super::pace::{Pace, around};
use super::recording::{Kind, Recording, Series};
use super::reference::{Reference, Witness};
use super::trial::{Obstacle, REFERENCE_END_MS};
use super::verdict::Verdict;
use super::warp::Warp;
use crate::judge::measures::{is_near, median};
use crate::judge::thresholds::too_slow::GAME_FAULT_SHARE;
use crate::number::{percent, rounded};
use crate::words::say;
use std::ops::Range;

pub(super) enum Recovery<'a> {
    /// It drew exactly what the reference drew.
    Untouched,
    Whole,
    /// At this speed.
    Off(f64, Vec<&'a Witness<'a>>),
    Redrawn,
    Threw(String),
    Still,
    Unknown,
}

/// After a key that resumes the game has had its effect.
pub(super) fn afterwards(obstacle: Obstacle) -> Range<f64> {
    obstacle.times().end + 200.0..obstacle.times().end + 1150.0
}

pub(super) fn recovery<'a>(
    reference: &'a Reference<'a>,
    run: &Recording,
    obstacle: Obstacle,
) -> Recovery<'a> {
    let (away, times) = (obstacle.times(), afterwards(obstacle));
    if let Some(error) = run.fatal_error() {
        return Recovery::Threw(error.into());
    }
    let is_same = run.matches(reference.recording, f64::INFINITY)
        && run.redrawn_ms == reference.recording.redrawn_ms;
    if obstacle == Obstacle::LostFocus && is_same {
        return Recovery::Untouched;
    }
    // The browser's own animations go on whatever the game does.
    let is_own = |witness: &&Witness| witness.is_full() && witness.series.kind != Kind::Animation;
    let has_own = reference.witnesses.iter().any(|witness| is_own(&witness));
    let witnesses = reference
        .witnesses
        .iter()
        .filter(|witness| is_own(witness) || !has_own && witness.series.kind != Kind::Population);
    let (mut still, mut on_time, mut off, mut unexplained) = (0, 0, Vec::new(), 0);
    for witness in witnesses {
        let Some(other) =
            run.find(&witness.series.id).filter(|it| it.life().end > times.start + 300.0)
        else {
            continue;
        };
        let anchors =
            |speed: f64| around(away.start..times.start + 200.0 * (speed - 1.0).max(0.0), 1.0);
        let went_on = obstacle == Obstacle::LostFocus && other.goes_on_during(&away);
        let should_move = witness.series.moves_during(&if went_on {
            times.clone()
        } else {
            away.start + 300.0..away.start + 1200.0
        });
        let pace =
            Pace::of(Warp::new(witness.series, other, &times, anchors), 2.0, witness.is_full());
        match if pace == Pace::Unexplained {
            top_speed(witness.series, other, &times)
        } else {
            pace
        } {
            Pace::OnTime(_) | Pace::Near(_) => on_time += 1,
            Pace::Off(speed) => off.push((witness, speed)),
            Pace::Unexplained => unexplained += 1,
            Pace::Unknown => still += usize::from(should_move && !other.moves_during(&times)),
        }
    }
    let is_doubled =
        |(witness, speed): &(&Witness, f64)| witness.is_full() && is_near(*speed, 2.0, 0.03);
    if off.len() > on_time + unexplained || off.iter().any(is_doubled) {
        let (parts, speeds): (Vec<_>, Vec<_>) = off.into_iter().unzip();
        Recovery::Off(median(&speeds), parts)
    } else if run.redraws_a_frame(&times) > reference.recording.redraws_a_frame(&times) + 0.5 {
        Recovery::Redrawn
    } else if still > (on_time + unexplained + off.len()) * 2 {
        Recovery::Still
    } else if on_time > off.len() {
        Recovery::Whole
    } else {
        Recovery::Unknown
    }
}

/// A player who has stopped and started again is behind the reference, but comes to the same top speed.
fn top_speed(reference: &Series, other: &Series, times: &Range<f64>) -> Pace {
    let fastest = |series: &Series, times: Range<f64>| {
        let starts =
            series.during(&(times.start..times.end - 200.0)).iter().map(|sample| sample.at);
        starts.map(|from| series.travel(&(from..from + 201.0))).fold(0.0, f64::max)
    };
    let speed = fastest(other, times.clone()) / fastest(reference, 0.0..REFERENCE_END_MS);
    if is_near(speed, 1.0, GAME_FAULT_SHARE) { Pace::OnTime(speed) } else { Pace::Unexplained }
}

impl Recovery<'_> {
    /// `event` is the start of a sentence, such as "After a hitch".
    pub(super) fn verdict(self, event: &str) -> Verdict {
        let start_once = || {
            say!(
                "A second loop is running. Start the loop only once, or cancel the old frame or timer before you start it again."
            )
        };
        match self {
            Recovery::Untouched | Recovery::Whole => Verdict::held(say!("It then runs at its usual speed.")),
            Recovery::Off(speed, parts) if speed > 1.0 => {
                let times = rounded(speed, 1);
                Verdict::failed(say!("{0}, your game runs {1} times too fast.", event, times)).about(parts).adding(
                    match is_near(speed, 2.0, 0.05) {
                        true => start_once(),
                        false => say!("It may be making up for the lost time. Drop that time, by clamping the elapsed time to 0.1 s."),
                    },
                )
            }
            Recovery::Off(speed, parts) => {
                Verdict::failed(say!("{0}, your game runs at {1} of its speed.", event, percent(speed)))
                    .adding(say!("Look for an average of frame times that the long frame has spoiled, and leave such frames out of it."))
                    .about(parts)
            }
            Recovery::Redrawn => {
                Verdict::failed(say!("{0}, your game draws each frame over again.", event)).adding(start_once())
            }
            Recovery::Threw(error) => {
                Verdict::failed(say!("{0}, your game throws an error and stops: {1}", event, error))
            }
            Recovery::Still => Verdict::untold(say!("{0}, your game stands still.", event)).adding(say!(
                "It may be paused, lost or stuck. Try it by hand, and see that it can go on."
            )),
            Recovery::Unknown => Verdict::untold(say!(
                "{0}, too little of your game moves as it did before to measure its speed.",
                event
            ))
            .adding(say!("Try it by hand, and see that it goes on at its usual speed.")),
        }
    }
}
