//! A capture's figures, and the parts of it that lanes can replay.

use crate::judge::capture::{
    self, Bottleneck, Comparison, ComparisonRow, Fact, Percentile, Replay, StretchSummary, Study,
};
use crate::scenario::MOST_FRAMES;
use crate::web::records::{declare, optional_to_js, to_js};
use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

declare!(Bottleneck, Comparison, ComparisonRow, Fact, Percentile, Replay, StretchSummary);

#[wasm_bindgen]
pub struct CaptureStudy(pub(super) Study);

// The statistics cross one by one, because a record would round them.
#[wasm_bindgen]
impl CaptureStudy {
    pub fn frame_ms(&self) -> Float64Array {
        self.0.frame_ms().into()
    }

    pub fn total_ms(&self) -> f64 {
        self.0.statistics.total_ms
    }

    pub fn mean_ms(&self) -> f64 {
        self.0.statistics.mean_ms
    }

    pub fn p99_ms(&self) -> f64 {
        self.0.statistics.p99_ms
    }

    pub fn one_percent_low_fps(&self) -> f64 {
        self.0.statistics.one_percent_low_fps
    }

    pub fn longest_ms(&self) -> f64 {
        self.0.statistics.longest_ms
    }

    pub fn worst_frames(&self) -> Vec<usize> {
        self.0.statistics.worst.clone()
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        self.0.refresh_hz()
    }

    pub fn summary(&self) -> String {
        self.0.summary()
    }

    #[wasm_bindgen(unchecked_return_type = "StretchSummary[]")]
    pub fn stretches(&self) -> JsValue {
        to_js(&self.0.stretches())
    }

    #[wasm_bindgen(unchecked_return_type = "Bottleneck | undefined")]
    pub fn bottleneck(&self) -> JsValue {
        optional_to_js(self.0.bottleneck())
    }

    #[wasm_bindgen(unchecked_return_type = "Fact[]")]
    pub fn facts(&self) -> JsValue {
        to_js(&self.0.facts())
    }

    #[wasm_bindgen(unchecked_return_type = "Comparison")]
    pub fn compared_with(&self, before: &CaptureStudy) -> JsValue {
        to_js(&Comparison::of(&before.0, &self.0))
    }

    #[wasm_bindgen(unchecked_return_type = "Replay")]
    pub fn replay_aimed_at(&self, frame: usize, to_wall_ms: f64) -> JsValue {
        to_js(&self.0.replay_aimed_at(frame, to_wall_ms))
    }

    /// It leaves room in the run for the made-up frame that starts it late.
    #[wasm_bindgen(unchecked_return_type = "Replay")]
    pub fn replay_of(&self, from: usize, to: usize) -> JsValue {
        to_js(&self.0.replay_of(from..to, MOST_FRAMES - 1))
    }

    #[wasm_bindgen(unchecked_return_type = "Replay")]
    pub fn widest_replay(&self) -> JsValue {
        to_js(&self.0.widest_replay(MOST_FRAMES))
    }
}

#[wasm_bindgen]
pub fn live_refresh_hz(frame_ms: &[f64]) -> f64 {
    capture::live_refresh_hz(frame_ms)
}

#[wasm_bindgen]
pub fn live_start(frame_ms: &[f64]) -> String {
    capture::live_start(frame_ms)
}
