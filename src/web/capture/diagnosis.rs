//! The diagnosis of a capture, for the script that runs its trials.

use super::study::CaptureStudy;
use crate::judge::capture::{
    Advice, AdviceTrial, AdvisedFinding, Change, Diagnosed, Diagnosis, FrameRange, Lane,
    LaneOutcome, LaneSetting, SafeWalls,
};
use crate::refusal::Checked;
use crate::scenario::MOST_LANES;
use crate::stepper::{LaneSnapshot, Stepper};
use crate::web::records::{declare, optional_to_js, to_js};
use wasm_bindgen::prelude::*;

declare!(Advice, AdviceTrial, AdvisedFinding, Change, Diagnosed, FrameRange, SafeWalls);

#[wasm_bindgen]
extern "C" {
    /// One lane of a report.
    #[wasm_bindgen(
        typescript_type = "Record<'frames' | 'updates' | 'mostUpdates' | 'longestStepMs' | 'discardedMs' | 'judderMs', number>"
    )]
    pub type LaneReport;

    #[wasm_bindgen(method, getter)]
    fn frames(lane: &LaneReport) -> f64;
    #[wasm_bindgen(method, getter)]
    fn updates(lane: &LaneReport) -> f64;
    #[wasm_bindgen(method, getter = mostUpdates)]
    fn most_updates(lane: &LaneReport) -> f64;
    #[wasm_bindgen(method, getter = longestStepMs)]
    fn longest_step_ms(lane: &LaneReport) -> f64;
    #[wasm_bindgen(method, getter = discardedMs)]
    fn discarded_ms(lane: &LaneReport) -> f64;
    #[wasm_bindgen(method, getter = judderMs)]
    fn judder_ms(lane: &LaneReport) -> f64;
}

#[wasm_bindgen]
pub struct CaptureDiagnosis(Diagnosis);

#[wasm_bindgen]
impl CaptureDiagnosis {
    /// `settings` is the scenario of the lanes, without frames. `preset_loops` are loops that it may have without anyone
    /// having chosen them.
    #[wasm_bindgen(constructor)]
    pub fn new(
        study: &CaptureStudy,
        settings: &str,
        preset_loops: Option<String>,
        to_wall_ms: Option<f64>,
    ) -> Checked<CaptureDiagnosis> {
        let stepper = Stepper::new(settings)?;
        let is_chosen = stepper.attributes().scenario.0.iter().any(|(key, value)| {
            *key == "tick" || *key == "loop" && Some(value) != preset_loops.as_ref()
        });
        let lanes: Vec<_> = stepper.snapshot().lanes.into_iter().map(lane_of).collect();
        let may_add_lane = lanes.len() < MOST_LANES;
        Ok(CaptureDiagnosis(Diagnosis::of(&study.0, lanes, is_chosen, may_add_lane, to_wall_ms)))
    }

    #[wasm_bindgen(unchecked_return_type = "AdviceTrial | undefined")]
    pub fn next_trial(&self) -> JsValue {
        optional_to_js(self.0.next_trial())
    }

    pub fn record(&mut self, lanes: Vec<LaneReport>) {
        self.0.record(lanes.iter().map(outcome_of).collect());
    }

    #[wasm_bindgen(unchecked_return_type = "Diagnosed")]
    pub fn result(&self) -> JsValue {
        to_js(self.0.result())
    }
}

fn lane_of(LaneSnapshot { name, settings, .. }: LaneSnapshot) -> Lane {
    let settings = settings.0.into_iter().map(|(key, setting)| LaneSetting {
        key,
        text: setting.text,
        amount: setting.amount,
        is_read: setting.used,
        engine_label: Some(setting.label).filter(|label| *label != setting.plain_label),
    });
    Lane { name, settings: settings.collect() }
}

fn outcome_of(lane: &LaneReport) -> LaneOutcome {
    LaneOutcome {
        frames: lane.frames(),
        updates: lane.updates(),
        most_updates: lane.most_updates(),
        longest_step_ms: lane.longest_step_ms(),
        discarded_ms: lane.discarded_ms(),
        judder_ms: lane.judder_ms(),
    }
}
