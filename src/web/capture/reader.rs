//! From a file's bytes to its frames and their statistics.

use super::study::CaptureStudy;
use crate::capture::{Capture, CaptureError, CaptureReader};
use crate::judge::capture::{Measured, Study};
use crate::web::exports::named_error;
use js_sys::{Array, Float64Array, Object, Reflect};
use wasm_bindgen::prelude::*;

impl From<CaptureError> for JsValue {
    fn from(error: CaptureError) -> JsValue {
        let thrown = named_error("CaptureError", &error.message);
        // Setting a field of a new object cannot fail.
        let choices = error.choices.into_iter().map(|(option, value)| {
            let choice = Object::new();
            let _ = Reflect::set(&choice, &option.into(), &value.into());
            choice
        });
        let _ = Reflect::set(&thrown, &"choices".into(), &choices.collect::<Array>());
        thrown
    }
}

#[wasm_bindgen(js_name = CaptureReader)]
pub struct JsCaptureReader(CaptureReader);

#[wasm_bindgen(js_class = CaptureReader)]
impl JsCaptureReader {
    #[wasm_bindgen(constructor)]
    pub fn new(
        format: &str,
        column: &str,
        unit: &str,
        stream: &str,
    ) -> Result<JsCaptureReader, CaptureError> {
        CaptureReader::new(format, column, unit, stream).map(JsCaptureReader)
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), CaptureError> {
        self.0.push(bytes)
    }

    pub fn finish(&mut self) -> Result<ParsedCapture, CaptureError> {
        self.0.finish().map(ParsedCapture)
    }
}

#[wasm_bindgen]
pub struct ParsedCapture(Capture);

#[wasm_bindgen]
impl ParsedCapture {
    pub fn restored(saved: &[u8]) -> Result<ParsedCapture, CaptureError> {
        Capture::restored(saved).map(ParsedCapture)
    }

    pub fn about(&self) -> String {
        self.0.about()
    }

    pub fn frame_ms(&self) -> Float64Array {
        self.0.frame_ms.as_slice().into()
    }

    pub fn measure(self) -> MeasuredCapture {
        MeasuredCapture(Measured::of(self.0))
    }
}

#[wasm_bindgen]
pub struct MeasuredCapture(Measured);

#[wasm_bindgen]
impl MeasuredCapture {
    pub fn study(self) -> CaptureStudy {
        CaptureStudy(Study::of(self.0))
    }
}

#[wasm_bindgen]
impl CaptureStudy {
    /// For [`ParsedCapture::restored`].
    pub fn saved(&self) -> Vec<u8> {
        self.0.capture.saved()
    }
}
