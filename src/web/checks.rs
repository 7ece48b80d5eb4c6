//! The checks of a visitor's loop, for the script that runs their trials.

use super::records::{declare, to_js};
use super::simulation::JsSimulation;
use crate::judge::checks::{self, CheckResult, CheckResults, Suite};
use crate::refusal::ScenarioError;
use wasm_bindgen::prelude::*;

declare!(CheckResult, CheckResults);

/// Why code cannot be checked, as the cause of a `LoopError`.
#[wasm_bindgen]
pub enum MissingCall {
    Both = "no-calls",
    Update = "no-update",
    Render = "no-render",
}

#[wasm_bindgen]
pub struct CheckSuite(Suite);

#[wasm_bindgen]
impl CheckSuite {
    /// The `extra` checks, then the six standard ones without those to `skip`.
    #[wasm_bindgen(constructor)]
    pub fn new(extra: Vec<String>, skip: Vec<String>) -> Result<CheckSuite, ScenarioError> {
        Suite::new(&extra, &skip).map(CheckSuite)
    }

    pub fn titles(&self) -> Vec<String> {
        self.0.titles()
    }

    pub fn next_scenario(&self) -> Option<String> {
        self.0.next_scenario()
    }

    /// Takes the finished run of the next scenario, which must have kept its rows.
    pub fn record(&mut self, trial: &JsSimulation, awaited_input: Option<String>) {
        self.0.record(&trial.0.first_lane(), awaited_input);
    }

    pub fn is_near_real_time(&self) -> bool {
        self.0.is_near_real_time()
    }

    pub fn missing_call(&self) -> Option<MissingCall> {
        self.0.missing_call().map(|call| match call {
            checks::MissingCall::Both => MissingCall::Both,
            checks::MissingCall::Update => MissingCall::Update,
            checks::MissingCall::Render => MissingCall::Render,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "CheckResults")]
    pub fn results(&self) -> JsValue {
        to_js(&self.0.results())
    }
}
