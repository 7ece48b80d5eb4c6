//! How fast one series runs in a trial, against the reference.

use super::events::repeats_at;
use super::recording::{Kind, Series};
use super::reference::{WATCHED, Witness};
use super::trial::{CONTROLS_MS, MEASURED, REFERENCE_HZ};
use super::warp::{FITS, FITS_SHARPLY, Warp};
use crate::judge::measures::is_near;
use crate::judge::thresholds::too_slow::{GAME_FAULT_SHARE, GAME_SHARE};
use crate::number::within;
use std::ops::Range;

/// An engine that smooths its steps, or a press that waits for a frame, puts a run this far out.
pub(super) const SLACK_MS: f64 = 100.0;
/// How much is fitted of something that comes late.
const SHORTEST_FIT_MS: f64 = 120.0;
const LONGEST_FIT_MS: f64 = 800.0;
const FEWEST_MOVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pace {
    OnTime(f64),
    /// Too far from 1 to pass, and too near to fail.
    Near(f64),
    Off(f64),
    /// It does not do what it did in the reference, at any speed.
    Unexplained,
    /// It stood still, or moved too little to tell one speed from another.
    Unknown,
}

impl Pace {
    pub(super) fn speed(self) -> Option<f64> {
        match self {
            Pace::OnTime(speed) | Pace::Near(speed) | Pace::Off(speed) => Some(speed),
            _ => None,
        }
    }

    /// Whether it is that of something that moves by the same amount in each frame.
    pub(super) fn is_by_frame(self, hz: f64) -> bool {
        matches!(self, Pace::Off(speed) if is_near(speed, hz / REFERENCE_HZ, GAME_SHARE))
    }

    /// A pass needs a fit that would have been clearly worse at the `suspected` speed.
    pub(super) fn of(
        warp: Option<Warp<impl Fn(f64) -> Range<f64>>>,
        suspected: f64,
        is_free: bool,
    ) -> Pace {
        let Some(warp) = warp else { return Pace::Unknown };
        let (on_time, suspect) =
            (warp.near(1.0, GAME_SHARE * 0.8), warp.near(suspected, GAME_SHARE * 0.8));
        let free = || {
            let nearby = warp.near(on_time.speed, GAME_FAULT_SHARE * 2.0);
            if nearby.residual.min(suspect.residual) < 0.03 { nearby } else { warp.best() }
        };
        let any = is_free.then(free).filter(|fit| {
            fit.residual <= FITS_SHARPLY
                && fit.residual * 2.0 + 0.005 < on_time.residual
                && fit.is_clearly_better_than(suspect)
        });
        match any {
            Some(fit) if is_near(fit.speed, 1.0, GAME_SHARE) => Pace::OnTime(fit.speed),
            Some(fit) if is_near(fit.speed, 1.0, GAME_FAULT_SHARE) => Pace::Near(fit.speed),
            Some(fit) => Pace::Off(fit.speed),
            None if on_time.residual.min(suspect.residual) > FITS => Pace::Unexplained,
            None if on_time.is_clearly_better_than(suspect) => Pace::OnTime(on_time.speed),
            None if suspect.is_clearly_better_than(on_time) => Pace::Off(suspect.speed),
            None => Pace::Unknown,
        }
    }
}

impl Witness<'_> {
    /// Whether any speed that fits it can be believed.
    ///
    /// What came after the switch may be another thing in another run. A count, or a sprite's picture, changes so
    /// seldom that a timer's rounding shifts it. Those can show only that they keep time, or that they go by frame.
    pub(super) fn is_full(&self) -> bool {
        let steps = self.series.steps(&WATCHED).len();
        self.series.is_rooted()
            && match self.series.kind {
                Kind::Position | Kind::Animation => steps >= 3,
                Kind::Look => steps >= 40,
                Kind::Count | Kind::Population => false,
            }
    }

    /// The pace that fits the whole of what it does on another display.
    pub(super) fn fitted_pace(&self, other: &Series, hz: f64) -> Pace {
        let (reference, by_frame) = (self.series, hz / REFERENCE_HZ);
        match reference.kind {
            Kind::Population => return Pace::Unknown,
            Kind::Position if self.is_fleeting() => return Pace::Unknown,
            Kind::Count if reference.steps(&WATCHED).len() < 30 => {
                return pace_of_events(reference, other, by_frame);
            }
            _ => {}
        }
        if !reference.is_rooted() || !other.is_rooted() || !reference.moves_during(&WATCHED) {
            return pace_from_first_move(reference, other, by_frame);
        }
        if self.is_full() && self.is_stuck(other) {
            return Pace::Off(0.0);
        }
        // The switch and the press of the controls both count as a start, so the anchor is between what they give.
        let fit = |times: Range<f64>, is_free: bool| {
            let anchors = |speed: f64| {
                around(times.start * speed.min(1.0)..times.start * speed.max(1.0), speed)
            };
            Pace::of(Warp::new(reference, other, &times, anchors), by_frame, is_free)
        };
        // In a brief move, one frame more or less would look like another speed.
        let steps = other.steps(&MEASURED);
        let is_long =
            steps.first().zip(steps.last()).is_some_and(|(first, last)| last.at - first.at > 250.0);
        let mut pace = fit(MEASURED, self.is_full() && is_long);
        // A bounce that comes a frame later can change all that follows, so shorter stretches are tried too.
        if pace == Pace::Unexplained {
            pace = known(fit(CONTROLS_MS..CONTROLS_MS + 600.0, false)).unwrap_or(pace);
        }
        if pace == Pace::Unknown || pace == Pace::Unexplained && !self.is_steered {
            pace = known(fit(0.0..CONTROLS_MS, false)).unwrap_or(pace);
        }
        pace
    }

    /// It comes or goes, and makes few moves. It may be neighbours that were taken for one thing, a place further in each frame.
    fn is_fleeting(&self) -> bool {
        let life = self.series.life();
        !(self.series.is_rooted() && life.end >= WATCHED.end)
            && self.series.steps(&life).len() < FEWEST_MOVES
    }

    /// A step that is rounded down to nothing stops a thing for good.
    fn is_stuck(&self, other: &Series) -> bool {
        let lasts = other.life().end >= MEASURED.end - SLACK_MS;
        lasts
            && !other.moves_during(&(1.0..MEASURED.end))
            && self.series.steps(&WATCHED).len() >= 30
    }
}

fn pace_of_events(reference: &Series, other: &Series, by_frame: f64) -> Pace {
    match repeats_at(reference, other, [1.0, by_frame]) {
        Some([true, false]) => Pace::OnTime(1.0),
        Some([false, true]) => Pace::Off(by_frame),
        Some([false, false]) => Pace::Unexplained,
        _ => Pace::Unknown,
    }
}

/// For what comes, or starts to move, some time after the switch.
fn pace_from_first_move(reference: &Series, other: &Series, by_frame: f64) -> Pace {
    let motion = |series: &Series| {
        let steps = series.steps(&(0.0..series.life().end));
        Some(steps.first()?.at..steps.last()?.at)
    };
    let Some((usual, own)) = motion(reference).zip(motion(other)) else {
        return Pace::Unknown;
    };
    // If the game is lost soon after, the reference shows only the start of what a faster one does.
    let shown_ms = (usual.end - usual.start) / by_frame.max(1.0);
    let times = own.start..own.start + within(shown_ms, SHORTEST_FIT_MS, LONGEST_FIT_MS);
    let warp = Warp::new(reference, other, &times, |speed| around(usual.start..usual.start, speed));
    Pace::of(warp, by_frame, false)
}

fn known(pace: Pace) -> Option<Pace> {
    pace.speed().map(|_| pace)
}

pub(super) fn around(times: Range<f64>, speed: f64) -> Range<f64> {
    let slack_ms = SLACK_MS * speed.max(1.0);
    times.start - slack_ms..times.end + slack_ms
}
