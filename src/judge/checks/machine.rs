//! The simulated machines that a loop is tried on.

use crate::number::rounded;
use crate::words::Joined;
use std::ops::Range;

/// A game is allowed its first second to settle.
const SETTLING_MS: f64 = 1000.0;
/// After a disturbance the game has this long to recover, and is then watched for as long again.
const RECOVERY_MS: f64 = 2000.0;
const HITCH_AT_MS: f64 = 2000.0;
const OVERLOAD_ENDS_MS: f64 = 20_000.0;
const DISPLAY_TRIAL_MS: f64 = 10_000.0;
/// As long as the longest of the other trials.
const CONTROL_MS: f64 = 36_000.0;

/// A quick machine, with one thing in the loop's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TestMachine {
    pub refresh_hz: f64,
    pub obstacle: Obstacle,
    /// Every time is put off by this, for code that starts late.
    pub start_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    None,
    CoarseClock,
    SlowRender,
    Hitch { ms: f64 },
    HiddenTab(Absences),
    OtherWindow(Absences),
    Overload { update_ms: f64 },
}

/// When the player is away, in ms.
pub(super) type Absences = &'static [Range<f64>];

/// The control has nothing in its way. It shows the loop's own speed and frame rate.
pub(super) const CONTROL: TestMachine =
    TestMachine { refresh_hz: 60.0, obstacle: Obstacle::None, start_ms: 0.0 };

impl TestMachine {
    pub(super) fn with(self, obstacle: Obstacle) -> TestMachine {
        TestMachine { obstacle, ..self }
    }

    pub(super) fn scenario(&self) -> String {
        let time = |ms: f64| format!("{}s", rounded((self.start_ms + ms) / 1000.0, 3));
        let list = |absences: Absences| {
            let entry = |away: &Range<f64>| {
                format!("{}s@{}", rounded((away.end - away.start) / 1000.0, 3), time(away.start))
            };
            absences.iter().map(entry).joined(",")
        };
        let quick = "update=0.2ms render=1ms";
        let settings = match self.obstacle {
            Obstacle::None => quick.into(),
            Obstacle::CoarseClock => format!("{quick} clock=1ms"),
            Obstacle::SlowRender => "update=0.2ms render=45ms".into(),
            Obstacle::Hitch { ms } => {
                format!("{quick} hitch={}ms@{}", rounded(ms, 0), time(HITCH_AT_MS))
            }
            Obstacle::HiddenTab(absences) => format!("{quick} hidden={}", list(absences)),
            Obstacle::OtherWindow(absences) => format!("{quick} unfocused={}", list(absences)),
            Obstacle::Overload { update_ms } => format!(
                "update={}ms render=1ms change={}:update:0.2ms",
                rounded(update_ms, 1),
                time(OVERLOAD_ENDS_MS)
            ),
        };
        let (refresh, duration) = (self.refresh_text(), time(self.end_ms() - self.start_ms));
        format!("loop=yours refresh={refresh}Hz {settings} duration={duration}")
    }

    pub(super) fn refresh_text(&self) -> String {
        rounded(self.refresh_hz, 2)
    }

    /// The part of the run that is judged.
    pub(super) fn settled(&self) -> Range<f64> {
        self.start_ms + SETTLING_MS..self.end_ms()
    }

    /// When the obstacle is gone, if it is one that passes.
    pub(super) fn clear_ms(&self) -> Option<f64> {
        let ms = match self.obstacle {
            Obstacle::None | Obstacle::CoarseClock | Obstacle::SlowRender => return None,
            Obstacle::Hitch { ms } => HITCH_AT_MS + ms,
            Obstacle::HiddenTab(absences) | Obstacle::OtherWindow(absences) => absences.last()?.end,
            Obstacle::Overload { .. } => OVERLOAD_ENDS_MS,
        };
        Some(self.start_ms + ms)
    }

    /// By this last part of the run, the game should have recovered from whatever was in its way.
    pub(super) fn last_part(&self) -> Range<f64> {
        self.end_ms() - RECOVERY_MS..self.end_ms()
    }

    pub(super) fn end_ms(&self) -> f64 {
        let is_control = TestMachine { start_ms: 0.0, ..*self } == CONTROL;
        let length_ms = if is_control { CONTROL_MS } else { DISPLAY_TRIAL_MS };
        self.clear_ms().map_or(self.start_ms + length_ms, |clear| clear + RECOVERY_MS * 2.0)
    }
}
