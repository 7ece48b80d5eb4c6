//! What the playground and the command need of a stepper, and an embedded figure does not.

use super::Stepper;
use crate::lists::Lists;
use crate::scenario::{Key, MOST_FRAMES, Scenario, ScenarioError};
use crate::time::Span;
use crate::view::svg;
use wasm_bindgen::prelude::wasm_bindgen;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Plays `scenario` from the start, whatever was changed.
    pub fn reset(&mut self, scenario: &str) -> Result<(), ScenarioError> {
        self.load(Scenario::parse(scenario)?.into(), Span::ZERO);
        self.play();
        Ok(())
    }

    /// Keeps copies of the given lanes, in that order.
    pub fn set_lanes(&mut self, order: &[usize]) -> Result<(), ScenarioError> {
        self.become_scenario(self.current().with_lanes(order)?)
    }

    /// Adds one frame to a replay and moves to it. False once the recording is full.
    pub fn record_frame(&mut self, ms: f64) -> bool {
        let (length, recorded) =
            (Span::from_ms(ms).max(Span(1)), self.plan.base.values(Key::Frames).len());
        if !(1..MOST_FRAMES).contains(&recorded) || self.end() + length > Span::secs(3600) {
            return false;
        }
        self.plan.base.record_frame(length);
        self.run.workload.record_frame(length);
        self.duration = Some(self.end() + length);
        self.run.set_history(self.view.history(self.duration));
        self.go_to(self.end());
        true
    }

    /// The scenario at the playhead, in canonical form.
    pub fn scenario(&self) -> String {
        self.current().to_string()
    }

    /// Seeks to `ms`, or to the outcome, all at once. Refuses if that is too much work.
    pub fn finish_at(&mut self, ms: Option<f64>) -> Result<(), ScenarioError> {
        let time = ms.map_or(self.outcome(), Span::from_ms).min(self.end());
        self.plan.base.check_work(time, false)?;
        self.go_to(time);
        self.finish_seek();
        Ok(())
    }

    /// `palette` is a line for each ink, then the font family.
    pub fn svg(&mut self, width: f64, palette: &str) -> String {
        self.finish_seek();
        let (picture, colours) = (self.picture(), palette.split('\n').listed());
        let layout = picture.layout(width);
        svg(
            &picture.draw(&layout),
            &layout,
            &colours,
            colours.last().unwrap_or(&""),
            &self.describe(),
        )
    }

    /// The JSON of the report up to the playhead, with a row for each frame.
    pub fn report_with_rows(&self) -> Result<String, ScenarioError> {
        crate::run_to(&self.plan, self.playhead, true)
    }
}
