//! What the site and the command need of a stepper, and an embedded figure does not.

use super::playhead::Stepper;
use crate::draw::{WidestFont, svg};
use crate::json::Named;
use crate::record::record;
use crate::refusal::ScenarioError;
use crate::report::Simulation;
use crate::scenario::{MOST_FRAMES, print, unread_keys};
use crate::time::{Instant, Span};
use crate::view::Layout;
use crate::words::Joined;
use std::rc::Rc;
use wasm_bindgen::prelude::wasm_bindgen;

record! {
    /// A figure as it stands at the playhead, in canonical text.
    struct Attributes as "Attributes" {
        /// The keys that were given.
        scenario: Named<String>,
    }
}

record! {
    /// A figure as a tag or a link would give it.
    struct Shared as "Shared" {
        /// The keys that the run began with, and its `change`.
        run: Named<String>,
        view: Named<String>,
        /// The rest of what a link holds, its code apart.
        direction: Named<String>,
    }
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// For a figure under a text that describes one whole run, which a mix of two would contradict.
    pub fn redo_runs_on_change(&mut self) {
        self.redoes_runs = true;
    }

    /// Leaves out the lanes' names, verdicts and dots, for a blind test.
    pub fn set_blind(&mut self, is_blind: bool) {
        self.view.is_blind = is_blind;
    }

    /// As [`Stepper::edit`], for a step or a time as an engine writes it: a bare number is seconds.
    pub fn edit_in_seconds(
        &mut self,
        key: &str,
        text: &str,
        lane: Option<usize>,
    ) -> Result<(), ScenarioError> {
        self.become_scenario(self.current().edited_in_seconds(key, text, lane)?)
    }

    /// Keeps copies of the given lanes, in that order.
    pub fn set_lanes(&mut self, order: &[usize]) -> Result<(), ScenarioError> {
        self.become_scenario(self.current().with_lanes(order)?)?;
        let label = |&lane: &usize| self.view.labels.get(lane).cloned().unwrap_or_default();
        self.view.labels = order.iter().map(label).collect();
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }

    /// Adds one frame to a replay and moves to it. False once the recording is full.
    pub fn record_frame(&mut self, ms: f64) -> bool {
        let length = Span::from_ms(ms).max(Span::NANOSECOND);
        let duration = self.end().since_start() + length;
        if !(1..MOST_FRAMES).contains(&self.plan.base.lists.frame_ends.len())
            || duration > Span::HOUR
        {
            return false;
        }
        self.plan.base.lists_mut().add_frame(length);
        self.run.timing().record_frame(length);
        self.run.wake_call_logs();
        self.duration = Some(duration);
        self.run.set_history(self.history());
        self.go_to(self.end());
        true
    }

    /// The scenario at the playhead, in canonical form, with its script if it has one.
    pub fn scenario(&self) -> String {
        print(&self.plan.restarted(self.playhead, self.current()).pairs())
    }

    /// The report's notes, a line each.
    pub fn notes(&self) -> String {
        unread_keys(&self.current()).iter().joined("\n")
    }

    pub fn attributes(&self) -> Attributes {
        Attributes { scenario: Named(self.current().pairs()) }
    }

    pub fn shared(&self) -> Shared {
        Shared {
            run: Named(self.plan.pairs()),
            view: Named(self.view.pairs().into()),
            direction: Named(self.direction()),
        }
    }

    /// Seeks to `ms`, or to the outcome. Refuses if that is more work than a run with an end may be.
    pub fn seek_within_limits(&mut self, ms: Option<f64>) -> Result<(), ScenarioError> {
        let time = ms.map_or(self.outcome(), |ms| Instant::at(Span::from_ms(ms))).min(self.end());
        self.plan.work(Instant::START..time).check(time.since_start(), false)?;
        self.go_to(time);
        Ok(())
    }

    /// Refuses during a seek, when the lanes are not at one time.
    pub fn require_picture(&self) -> Result<(), ScenarioError> {
        self.check_arrived()
    }

    /// `palette` is a line for each ink, then the font family.
    pub fn svg(&self, width: f64, palette: &str) -> Result<String, ScenarioError> {
        self.stretched_svg(width, 0.0, palette)
    }

    /// As [`Stepper::svg`], with the stage grown until the picture is `height` tall.
    pub fn stretched_svg(
        &self,
        width: f64,
        height: f64,
        palette: &str,
    ) -> Result<String, ScenarioError> {
        self.check_arrived()?;
        let (colours, picture): (Vec<_>, _) = (palette.split('\n').collect(), self.picture());
        let layout = Layout::new(&picture, width).stretched(height);
        let canvas = layout.draw(Rc::new(WidestFont));
        Ok(svg(&canvas, &colours, colours.last().unwrap_or(&""), &self.describe()))
    }

    /// The picture's height at this width.
    pub fn height(&self, width: f64) -> f64 {
        Layout::new(&self.picture(), width).height()
    }

    /// The playback speed at a moment.
    pub fn speed_at(&self, ms: f64) -> f64 {
        self.speed_when(Instant::at(Span::from_ms(ms)))
    }

    /// The same run and view, paused at its start.
    pub fn copy(&self) -> Stepper {
        let mut copy = Stepper::start(self.plan.clone(), self.view.clone(), Instant::START);
        (copy.speed, copy.code_lane, copy.view.lit) = (self.speed, self.code_lane, None);
        copy.set_code(self.code.clone());
        copy
    }

    /// The run up to the playhead, to be done over with a row for each frame.
    pub fn simulation(&self) -> Result<Simulation, ScenarioError> {
        self.plan.work(Instant::START..self.playhead).check_table(self.playhead)?;
        let simulation = Simulation::until(self.plan.clone(), self.playhead, true);
        if self.runs_code() {
            simulation.expect_code();
        }
        Ok(simulation)
    }
}
