//! Changing a run while it plays. A refused change leaves the run as it was.

use super::{Stepper, recording};
use crate::scenario::{Checked, Key, Plan, Scenario, ScenarioError, Unit, split_pairs};
use crate::sim::Run;
use crate::time::Span;
use crate::view::varying_keys;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
impl Stepper {
    /// Sets `key=value` pairs for one lane, or for all. Live keys change from the playhead on; any
    /// other starts the run again. At the end of a run, the whole of it is done over to the same end.
    pub fn edit(&mut self, pairs: &str, lane: Option<usize>) -> Result<(), ScenarioError> {
        self.become_scenario(self.current().edited(pairs, lane)?)
    }
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// As [`Stepper::edit`], for a whole scenario.
    pub fn replace(&mut self, scenario: &str) -> Result<(), ScenarioError> {
        self.become_scenario(Scenario::parse(scenario)?)
    }

    /// Starts again from 0 with the settings that hold at the playhead.
    pub fn restart(&mut self) {
        self.load(self.current().into(), Span::ZERO);
    }

    pub fn set_view(&mut self, pairs: &str) -> Result<(), ScenarioError> {
        let mut view = self.view.clone();
        for (key, value) in split_pairs(pairs)? {
            view.set(key, value)?;
        }
        let before = recording(&std::mem::replace(&mut self.view, view), self.duration);
        if recording(&self.view, self.duration) != before {
            self.lines_back = 0;
            self.replay();
        }
        Ok(())
    }

    /// The player does something now. A run that has ended goes on without end to show it.
    pub fn act(&mut self, action: &str) -> Result<(), ScenarioError> {
        let mut plan = self.plan.clone();
        // Just after the playhead: the lanes have already read their input up to it.
        let at = self.playhead.whole(Span(1000)) + Span(1000);
        plan.base =
            appended(&plan.base, Key::Actions, &format!("{action}@{}", Unit::Time.print(at.0)))?;
        if plan.base.values(Key::Frames).is_empty() {
            plan.base = plan.base.edited("duration=default", None)?;
        }
        self.revise(plan.checked()?);
        self.playing = true;
        Ok(())
    }
}

/// `scenario` with one more entry in a shared list.
pub(super) fn appended(scenario: &Scenario, key: Key, entry: &str) -> Checked<Scenario> {
    let before = if scenario.values(key).is_empty() {
        String::new()
    } else {
        key.print(scenario.values(key)) + ","
    };
    scenario.edited(&format!("{}={before}{entry}", key.name()), None)
}

impl Stepper {
    pub(super) fn become_scenario(&mut self, next: Scenario) -> Checked<()> {
        if next == self.current() {
            return Ok(());
        }
        if self.has_ended() {
            let end = next.duration().unwrap_or_default();
            self.load(next.into(), end);
        } else if let Some(plan) =
            self.plan.continued(self.playhead, &next)?.filter(|_| self.playhead > Span::ZERO)
        {
            self.revise(plan);
        } else {
            self.load(next.into(), Span::ZERO);
        }
        Ok(())
    }

    /// Takes a plan that has the same past as the current one.
    pub(super) fn revise(&mut self, plan: Plan) {
        self.duration = plan.base.duration();
        self.plan = plan;
        self.lines_back = 0;
        self.replay();
    }

    pub(super) fn load(&mut self, plan: Plan, playhead: Span) {
        self.duration = plan.base.duration();
        self.run = Run::new(&plan, recording(&self.view, self.duration));
        self.varying = varying_keys(&plan);
        self.code_lane = self.code_lane.min(plan.base.lanes() - 1);
        self.plan = plan;
        self.inspected = None;
        self.furthest = Span::ZERO;
        self.go_to(playhead);
    }
}
