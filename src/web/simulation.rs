//! A run that is not drawn. Each method is described where `crate::Simulation` has it.

use crate::refusal::Checked;
use crate::report::Simulation;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = Simulation)]
pub struct JsSimulation(pub(super) Simulation);

#[wasm_bindgen(js_class = Simulation)]
impl JsSimulation {
    pub fn of(scenario: &str, rows: bool) -> Checked<JsSimulation> {
        Simulation::of(scenario, rows).map(JsSimulation)
    }

    pub fn advance(&mut self) -> bool {
        self.0.advance()
    }

    pub fn take_rows(&mut self) -> String {
        self.0.take_rows()
    }

    pub fn report(&self) -> String {
        self.0.report()
    }

    pub fn expect_code(&self) -> bool {
        self.0.expect_code()
    }
}
