//! The visitor's own code, and keeping the call logs of its lanes ahead of the playhead.

use super::playhead::Stepper;
use crate::scenario::{Delivery, Order, join_fields};
use crate::sim::Ending;
use crate::time::Span;
use crate::words::say;
use wasm_bindgen::prelude::wasm_bindgen;

/// Further than a hitch is aimed, which must be done at once.
const AHEAD: Span = Span::ms(4500);

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// What lanes with `loop=yours` run. The run so far is done over with it.
    pub fn set_code(&mut self, code: String) {
        let is_new = std::mem::replace(&mut self.code, code) != self.code;
        if is_new && self.run.call_logs().next().is_some() {
            self.load(self.plan.clone(), self.playhead);
        }
        self.revision += 1;
    }

    pub fn code(&self) -> String {
        self.code.clone()
    }

    /// Whether it has code, and a lane to run it.
    pub fn runs_code(&self) -> bool {
        !self.code.is_empty() && self.run.call_logs().next().is_some()
    }

    pub fn order(&self) -> Option<Order> {
        self.run.order((self.playhead + AHEAD).min(self.end()))
    }

    /// What the code's engine must know of the run.
    pub fn plan(&self) -> String {
        join_fields(&self.plan.fields())
    }

    pub fn deliver(
        &mut self,
        call_log: usize,
        edition: usize,
        batch: Vec<f64>,
        names: String,
        ending: Option<String>,
    ) {
        self.run.deliver(Delivery { call_log, edition, batch, names, ending });
    }

    /// The names of the code's top-level numbers, separated by spaces.
    pub fn number_names(&self) -> String {
        self.run.lane(self.code_lane).call_log().names.clone()
    }

    /// Their values at the cursor; NaN for one that is not a number there.
    pub fn numbers(&self) -> Vec<f64> {
        let lane = self.run.lane(self.code_lane);
        let line = lane.lines().iter().rev().nth(self.lines_back);
        lane.call_log().numbers_after(line.map_or(0, |line| line.calls_made)).to_vec()
    }
}

impl Stepper {
    /// Why the first lane whose code has stopped did so.
    pub(super) fn code_problem(&self) -> Option<String> {
        self.run.lanes().find_map(|lane| match lane.ending()? {
            Ending::Failed(message) => Some(message),
            Ending::NoCode => Some(say!(
                "A lane has loop=yours, but there is no code for it. Write some on the page Your loop, or put it in a script of type text/looplab inside the figure."
            )),
            Ending::Idle => None,
        })
    }
}
