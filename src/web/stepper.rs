//! The stepper as every build exports it. Each method is described where `crate::Stepper` has it.

use super::records::{declare, optional_to_js, to_js};
use crate::refusal::Checked;
use crate::stepper::{self, Stepper};
use std::ops::{Deref, DerefMut};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = Stepper)]
pub struct JsStepper(pub(super) Stepper);

impl Deref for JsStepper {
    type Target = Stepper;

    fn deref(&self) -> &Stepper {
        &self.0
    }
}

impl DerefMut for JsStepper {
    fn deref_mut(&mut self) -> &mut Stepper {
        &mut self.0
    }
}

/// Exports methods of the stepper whose arguments and results need no converting.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        #[wasm_bindgen(js_class = Stepper)]
        impl JsStepper {
            $(pub fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
                self.0.$name($($argument),*)
            })*
        }
    };
}
pub(super) use forward;

forward! {
    fn advance(timestamp_ms: f64) -> bool;
    fn play();
    fn pause();
    fn playhead() -> f64;
    fn is_seeking() -> bool;
    fn seek_on() -> bool;
    fn stop_seeking();
    fn open_at(text: &str) -> Checked<()>;
    fn moment(subject: &str, text: &str) -> Checked<f64>;
    fn show_outcome();
    fn step_refresh(forward: bool);
    fn step_code(by: &str, forward: bool) -> Checked<()>;
    fn next_incident();
    fn restart_clock();
    fn set_speed(speed: Option<f64>) -> Checked<()>;
    fn release();
    fn hand_over() -> String;

    fn edit(pairs: &str, lane: Option<usize>) -> Checked<()>;
    fn replace(scenario: &str) -> Checked<()>;
    fn reset(scenario: &str) -> Checked<()>;
    fn act(action: &str) -> Checked<()>;
    fn cause_hitch() -> Checked<()>;

    fn set_view(pairs: &str) -> Checked<()>;
    fn set_labels(list: &str) -> Checked<()>;
    fn light(mark: Option<String>) -> Checked<()>;
    fn check_mark(mark: &str) -> Checked<()>;
    fn set_code_lane(lane: usize) -> Checked<()>;
    fn set_cursor(text: &str) -> Checked<()>;
    fn inspect_at(width: f64, x: f64, y: f64);
    fn inspect_next(frames: i8, lanes: i8);
    fn describe() -> String;
    fn doing(lane: usize) -> Option<String>;
}

declare!(
    stepper::Cursor,
    stepper::LaneSnapshot,
    stepper::Progress,
    stepper::Setting,
    stepper::Snapshot,
    stepper::Tip,
    stepper::Transport,
);

#[wasm_bindgen(js_class = Stepper)]
impl JsStepper {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Checked<JsStepper> {
        Stepper::new(scenario).map(JsStepper)
    }

    #[wasm_bindgen(js_name = seek)]
    pub fn try_seek(&mut self, ms: f64) -> Checked<()> {
        self.0.try_seek(ms)
    }

    #[wasm_bindgen(js_name = report)]
    pub fn report_promptly(&mut self) -> Checked<String> {
        self.0.report_promptly()
    }

    #[wasm_bindgen(unchecked_return_type = "Transport")]
    pub fn transport(&self) -> JsValue {
        to_js(&self.0.transport())
    }

    #[wasm_bindgen(unchecked_return_type = "Snapshot")]
    pub fn snapshot(&self) -> JsValue {
        to_js(&self.0.snapshot())
    }

    #[wasm_bindgen(unchecked_return_type = "Cursor | undefined")]
    pub fn cursor(&self) -> JsValue {
        optional_to_js(self.0.cursor())
    }

    #[wasm_bindgen(unchecked_return_type = "Tip | undefined")]
    pub fn inspected(&self, width: f64) -> JsValue {
        optional_to_js(self.0.inspected(width))
    }
}
