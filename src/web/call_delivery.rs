//! The exports by which a script brings a run the calls of a visitor's code.

use super::records::{declare, optional_to_js};
use super::simulation::JsSimulation;
use super::stepper::JsStepper;
use crate::scenario::{CallBatch, CallRequest};
use wasm_bindgen::prelude::*;

declare!(CallRequest);

/// The script takes a stepper and a simulation alike, so both have the same methods.
macro_rules! takes_calls {
    ($($wrapper:ident as $class:ident),*) => {$(
        #[wasm_bindgen(js_class = $class)]
        impl $wrapper {
            pub fn plan(&self) -> String {
                self.0.plan()
            }

            #[wasm_bindgen(unchecked_return_type = "CallRequest | undefined")]
            pub fn order(&self) -> JsValue {
                optional_to_js(self.0.order())
            }

            pub fn deliver(
                &self,
                call_log: usize,
                edition: usize,
                batch: Vec<f64>,
                names: String,
                ending: Option<String>,
            ) {
                self.0.deliver(CallBatch { call_log, edition, batch, names, ending });
            }
        }
    )*};
}

takes_calls!(JsStepper as Stepper, JsSimulation as Simulation);
