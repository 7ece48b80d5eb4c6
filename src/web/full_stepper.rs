//! What the full core's modules, the site and the command need of a stepper, and a plain figure does not.

use super::records::{declare, optional_to_js, to_js};
use super::simulation::JsSimulation;
use super::stepper::{JsStepper, forward};
use crate::refusal::Checked;
use crate::scenario::{lesson_in, pairs_without};
use crate::stepper::{Attributes, Dragged, LaneReadouts, Readouts, Shared, Stepper};
use wasm_bindgen::prelude::*;

forward! {
    fn seek_within_limits(ms: Option<f64>) -> Checked<()>;

    fn actions_offered() -> Vec<String>;
    fn has_failure() -> bool;
    fn show_failure();

    fn edit_in_seconds(key: &str, text: &str, lane: Option<usize>) -> Checked<()>;
    fn set_lanes(order: &[usize]) -> Checked<()>;
    fn redo_runs_on_change();
    fn keep_changes();
    fn record_frame(ms: f64) -> bool;
    fn set_blind(is_blind: bool);

    fn scenario() -> String;
    fn plan_text() -> String;
    fn notes() -> String;
    fn link() -> String;
    fn link_to_start() -> String;
    fn staged(name: &str) -> Option<String>;
    fn stage(name: &str, value: String) -> Checked<()>;

    fn require_picture() -> Checked<()>;
    fn svg(width: f64, palette: &str) -> Checked<String>;
    fn stretched_svg(width: f64, height: f64, palette: &str) -> Checked<String>;
    fn height(width: f64) -> f64;
    fn speed_at(ms: f64) -> f64;

    fn set_code(code: String);
    fn code() -> String;
    fn runs_code() -> bool;
    fn number_names() -> String;
    fn numbers() -> Vec<f64>;
}

declare!(Attributes, Dragged, LaneReadouts, Readouts, Shared);

#[wasm_bindgen(js_class = Stepper)]
impl JsStepper {
    pub fn from_link(link: &str) -> Checked<JsStepper> {
        Stepper::from_link(link).map(JsStepper)
    }

    pub fn take_over(handed: &str) -> Checked<JsStepper> {
        Stepper::take_over(handed).map(JsStepper)
    }

    pub fn copy(&self) -> JsStepper {
        JsStepper(self.0.copy())
    }

    pub fn simulation(&self, until_ms: f64) -> Checked<JsSimulation> {
        self.0.simulation(until_ms).map(JsSimulation)
    }

    #[wasm_bindgen(unchecked_return_type = "Dragged | undefined")]
    pub fn dragged_at(&self, width: f64, x: f64, y: f64) -> JsValue {
        optional_to_js(self.0.dragged_at(width, x, y))
    }

    #[wasm_bindgen(unchecked_return_type = "Readouts")]
    pub fn readouts(&self) -> JsValue {
        to_js(&self.0.readouts())
    }

    #[wasm_bindgen(unchecked_return_type = "Attributes")]
    pub fn attributes(&self) -> JsValue {
        to_js(&self.0.attributes())
    }

    #[wasm_bindgen(unchecked_return_type = "Shared")]
    pub fn shared(&self) -> JsValue {
        to_js(&self.0.shared())
    }
}

/// The id of the lesson that a scenario starts from.
#[wasm_bindgen]
pub fn lesson_of(scenario: &str) -> Checked<Option<String>> {
    Ok(lesson_in(scenario)?.map(String::from))
}

/// A scenario as it was given, less the pairs of `keys`.
#[wasm_bindgen]
pub fn scenario_without(scenario: &str, keys: Vec<String>) -> Checked<String> {
    pairs_without(scenario, &keys)
}
