//! The machines that a game is run on, and when things happen there. Times are in milliseconds since the switch.

use super::recording::Recording;
use crate::record::record;
use std::ops::Range;

pub(super) const REFERENCE_HZ: f64 = 60.0;
/// A fault is told of the first of these that shows it.
pub(super) const OTHER_DISPLAYS: [f64; 3] = [144.0, 240.0, 30.0];

/// Every display has a refresh just after this. By then an engine that smooths its steps has got used to the display.
pub(super) const CONTROLS_MS: f64 = 499.0;
pub(super) const MEASURED: Range<f64> = CONTROLS_MS..1700.0;
/// From just before a refresh of every fast display.
pub(super) const RELEASED: Range<f64> = 999.0..MEASURED.end;
/// The reference lasts longer, so that a game which runs too fast, or leaps ahead, can be found in it.
pub(super) const REFERENCE_END_MS: f64 = 4800.0;
/// Just after a refresh, and while the player is still on the move.
pub(super) const OBSTACLE_MS: f64 = 605.0;
/// From the end of an obstacle to the end of its trial.
const AFTERWARDS_MS: f64 = 1200.0;

/// How the presses that get past the menus are timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    Usual,
    /// For a game with a splash screen or a countdown.
    Slow,
    /// For one that is soon lost.
    Quick,
    /// For one that starts by itself, and is soon lost. Some engines have not yet settled by then.
    Early,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Controls {
    /// The keys that move are held, and so is Space, for a jump or a shot.
    Usual,
    /// Only the first, for a game that the second pauses.
    Held,
    /// The keys for up, and the pointer.
    Other,
    /// The keys for left and down.
    Reverse,
}

/// A way into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Approach {
    pub start: Start,
    pub controls: Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Hitch,
    HiddenTab,
    LostFocus,
}

impl Obstacle {
    pub(super) fn lasts_ms(self) -> f64 {
        match self {
            Obstacle::Hitch => 500.0,
            Obstacle::HiddenTab => 3000.0,
            // The game may go on meanwhile, and the reference must have room for twice its speed afterwards.
            Obstacle::LostFocus => 1500.0,
        }
    }

    /// It ends just before a refresh.
    pub(super) fn times(self) -> Range<f64> {
        OBSTACLE_MS..OBSTACLE_MS + self.lasts_ms() - 6.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    /// The reference, which picks the series that the others report.
    Nothing,
    /// The reference again.
    Repeat,
    /// The reference, with other random numbers from the switch on.
    Reseeded,
    NoControls,
    NoInput,
    Display(f64),
    /// The held keys are let go, on this display.
    Released(f64),
    /// With what the player presses afterwards, to get the game going again.
    Obstacle(Obstacle, Option<&'static str>),
    /// A hidden tab, with no controls.
    HiddenUnsteered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trial {
    pub approach: Approach,
    pub change: Change,
}

record! {
    /// A trial, for the script that runs it.
    struct GameTrial {
        start: String,
        /// Whether the presses of the start are given, and not only waited for.
        is_started: bool,
        controls: Option<String>,
        controls_ms: f64,
        release_ms: Option<f64>,
        refresh_hz: f64,
        is_reseeded: bool,
        obstacle: Option<String>,
        obstacle_from_ms: f64,
        obstacle_until_ms: f64,
        /// After the obstacle: `held` for the held keys again, `click`, or the code of a key.
        resume: Option<String>,
        end_ms: f64,
        /// The ids of the series to report. The reference has none, and picks them.
        series: Option<Vec<String>>,
    }
}

impl Change {
    pub(super) fn refresh_hz(self) -> f64 {
        if let Change::Display(hz) | Change::Released(hz) = self { hz } else { REFERENCE_HZ }
    }

    /// The same input at 60 Hz, with nothing in the way.
    pub(super) fn undone(self) -> Change {
        match self {
            Change::Released(_) => Change::Released(REFERENCE_HZ),
            Change::HiddenUnsteered => Change::NoControls,
            _ => Change::Nothing,
        }
    }
}

impl Trial {
    pub(super) fn with(self, change: Change) -> Trial {
        Trial { change, ..self }
    }

    pub(super) fn with_controls(self, controls: Controls) -> Trial {
        Trial { approach: Approach { controls, ..self.approach }, ..self }
    }

    pub(super) fn described(self, series: Option<Vec<String>>) -> GameTrial {
        let Approach { start, controls } = self.approach;
        let is_unsteered =
            matches!(self.change, Change::NoControls | Change::NoInput | Change::HiddenUnsteered);
        let (obstacle, resume) = match self.change {
            Change::Obstacle(obstacle, resume) => (Some(obstacle), resume),
            Change::HiddenUnsteered => (Some(Obstacle::HiddenTab), None),
            _ => (None, None),
        };
        let times = obstacle.map_or(0.0..0.0, Obstacle::times);
        GameTrial {
            start: ["usual", "slow", "quick", "early"][start as usize].into(),
            is_started: self.change != Change::NoInput,
            controls: (!is_unsteered)
                .then(|| ["usual", "held", "other", "reverse"][controls as usize].into()),
            controls_ms: CONTROLS_MS,
            release_ms: matches!(self.change, Change::Released(_)).then_some(RELEASED.start),
            refresh_hz: self.change.refresh_hz(),
            is_reseeded: self.change == Change::Reseeded,
            obstacle: obstacle.map(|it| ["hitch", "hidden-tab", "lost-focus"][it as usize].into()),
            obstacle_from_ms: times.start,
            obstacle_until_ms: times.end,
            resume: resume.map(String::from),
            end_ms: match self.change {
                // What comes late is measured on the two displays that cost least.
                Change::Display(200.0..) | Change::Released(_) => MEASURED.end + 2.0,
                Change::Obstacle(Obstacle::Hitch, _) => times.end + AFTERWARDS_MS,
                // Runs of one length can be compared whole.
                _ => REFERENCE_END_MS + 2.0,
            },
            series,
        }
    }
}

/// The trials that have been run so far.
#[derive(Default)]
pub(super) struct Trials(pub Vec<(Trial, Recording)>);

/// A judge that lacks a trial answers with that trial, and is asked again when it has been run.
pub(super) type Needs<T> = Result<T, Trial>;

impl Trials {
    pub(super) fn get(&self, trial: Trial) -> Needs<&Recording> {
        self.0.iter().find(|(run, _)| *run == trial).map(|(_, recording)| recording).ok_or(trial)
    }
}
