//! The wasm exports beside `Stepper`, and the canvas renderer.

mod canvas;
#[cfg(feature = "tools")]
mod catalogue;

pub use canvas::Renderer;

use crate::scenario::{Key, ScenarioError, nearest, normalised};
use crate::words::set_translator;
use wasm_bindgen::prelude::*;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();

fn named_error(name: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    error.set_name(name);
    error.into()
}

impl From<ScenarioError> for JsValue {
    fn from(error: ScenarioError) -> JsValue {
        named_error("ScenarioError", &error.0)
    }
}

#[cfg(feature = "tools")]
impl From<crate::CaptureError> for JsValue {
    fn from(error: crate::CaptureError) -> JsValue {
        named_error("CaptureError", &error.0)
    }
}

/// Sends panics to the console. The page sees the trap that follows, and stops every figure.
#[wasm_bindgen]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn simulate(scenario: &str, rows: bool) -> Result<String, ScenarioError> {
    crate::simulate(scenario, rows)
}

/// Chooses the language of all text from here on: a map from English, or none for English.
#[wasm_bindgen]
pub fn speak(words: Option<js_sys::Map>) {
    set_translator(words.map(|words| {
        Box::new(move |english: &str| words.get(&english.into()).as_string()) as Box<_>
    }));
}

/// Whether an attribute is so close to a key that it must have been meant as one.
#[wasm_bindgen]
pub fn resembles_key(name: &str) -> bool {
    let mut names = Key::names();
    names.push("lesson");
    nearest(&normalised(name), &names).1 <= name.len().min(6) / 3
}
