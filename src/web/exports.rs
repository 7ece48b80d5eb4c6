//! The functions that scripts call, and how errors reach them.

use crate::refusal::{ScenarioError, near_miss, quoted, refuse};
use crate::scenario::refuse_nicknames;
use crate::words::set_translator;
use wasm_bindgen::prelude::*;

pub(super) fn named_error(name: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    error.set_name(name);
    error.into()
}

impl From<ScenarioError> for JsValue {
    fn from(error: ScenarioError) -> JsValue {
        named_error("ScenarioError", &error.0)
    }
}

/// Sends panics to the console. The page sees the trap that follows, and stops every figure.
#[wasm_bindgen]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Chooses the language of all text from here on: a map from English, or none for English.
#[wasm_bindgen]
pub fn speak(words: Option<js_sys::Map>) {
    set_translator(words.map(|words| {
        Box::new(move |english: &str| words.get(&english.into()).as_string()) as Box<_>
    }));
}

/// Refuses an attribute that must have been meant as one of those `known`, which spaces separate.
#[wasm_bindgen]
pub fn refuse_near_miss(name: &str, known: &str) -> Result<(), ScenarioError> {
    refuse_nicknames(name)?;
    if let Some(meant) = near_miss(name, &known.split(' ').collect::<Vec<_>>()) {
        refuse!("{0} is not an attribute of a figure. Did you mean {1}?", quoted(name), meant);
    }
    Ok(())
}
