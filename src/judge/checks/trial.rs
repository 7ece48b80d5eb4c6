//! One run of a visitor's loop on one test machine, and what it shows of the loop. Times are in milliseconds.

use super::machine::TestMachine;
use crate::judge::measures::{Sample, between, game_speed, motion_errors, rms};
use crate::sim::LaneView;
use crate::time::{Instant, Span};

/// A game is allowed its first second to settle.
pub(super) const SETTLED_MS: f64 = 1000.0;

pub(super) struct Trial {
    pub machine: TestMachine,
    /// When each update began, and its step.
    pub steps: Vec<Sample>,
    /// When each picture was shown, and the game time that it drew.
    pub pictures: Vec<Sample>,
    pub renders: u64,
    /// The code had nothing scheduled before the run's end.
    pub has_stopped: bool,
}

impl Trial {
    /// `lane` has run to the end of the machine's scenario, and has kept every frame.
    pub(super) fn of(machine: TestMachine, lane: &LaneView) -> Trial {
        let sample = |(at, span): (Instant, Span)| Sample { at: at.as_ms(), ms: span.as_ms() };
        let shown = lane.scanouts().iter().map(|scanout| (scanout.at, scanout.image.drawn));
        // The code runs ahead of the lane, so its call log goes on past the end.
        let is_in_run = |step: &Sample| step.at < machine.end_ms();
        Trial {
            machine,
            steps: lane.call_log().updates().map(sample).filter(is_in_run).collect(),
            pictures: shown.map(sample).collect(),
            renders: lane.stats().sums.frames,
            has_stopped: lane.ending().is_some(),
        }
    }

    pub(super) fn settled_steps(&self) -> &[Sample] {
        between(&self.steps, SETTLED_MS..f64::INFINITY)
    }

    pub(super) fn settled_pictures(&self) -> &[Sample] {
        between(&self.pictures, SETTLED_MS..f64::INFINITY)
    }

    /// Game time over real time.
    pub(super) fn speed(&self) -> f64 {
        game_speed(&self.steps, SETTLED_MS..self.machine.end_ms())
    }

    pub(super) fn judder_ms(&self) -> f64 {
        rms(motion_errors(self.settled_pictures()).map(|error| error.ms))
    }

    /// Whether every update has the same step.
    pub(super) fn has_fixed_step(&self) -> bool {
        let steps = self.settled_steps();
        steps.first().is_some_and(|first| steps.iter().all(|step| step.ms == first.ms))
    }

    /// Whether its updates come with the display's refreshes, as they do from `requestAnimationFrame`.
    pub(super) fn follows_display(&self) -> bool {
        let period = 1000.0 / self.machine.refresh_hz;
        let (mut frames, mut on_refresh, mut previous) = (0.0, 0.0, 0.0);
        for &Sample { at, .. } in &self.steps {
            // Updates within a frame follow each other closely, so only the first after a pause says when it came.
            if at >= SETTLED_MS && at - previous > 0.5 {
                frames += 1.0;
                on_refresh += f64::from((at - (at / period).round() * period).abs() < 0.001);
            }
            previous = at;
        }
        on_refresh > frames * 0.9
    }

    /// Whether it draws anything but the state after an update.
    pub(super) fn interpolates(&self) -> bool {
        let step_ms = self.steps.last().map_or(1.0, |step| step.ms);
        let mut steps_drawn = self.settled_pictures().iter().map(|picture| picture.ms / step_ms);
        steps_drawn.any(|steps| (steps - steps.round()).abs() > 0.01)
    }
}
