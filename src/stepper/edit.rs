//! Changing a run while it plays. A refused change leaves the run as it was.

use super::playhead::Stepper;
use crate::keys::common::DURATION;
use crate::refusal::{Checked, ScenarioError, refuse};
use crate::scenario::{Act, Deed, LATEST, Plan, Scenario, split_pairs};
use crate::time::{Instant, Span};
use wasm_bindgen::prelude::wasm_bindgen;

const MICROSECOND: Span = Span(1000);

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
    /// As [`Stepper::edit`], for a whole scenario. One that scripts its changes, or did, is done over.
    pub fn replace(&mut self, scenario: &str) -> Result<(), ScenarioError> {
        let plan = Plan::parse(scenario)?;
        if !plan.has_script() && !self.plan.has_script() {
            return self.become_scenario(plan.base);
        }
        self.redo(plan);
        Ok(())
    }

    /// Plays `scenario` from the start, whatever was changed.
    pub fn reset(&mut self, scenario: &str) -> Result<(), ScenarioError> {
        self.load(Plan::parse(scenario)?, Instant::START);
        self.play();
        Ok(())
    }

    pub fn set_view(&mut self, pairs: &str) -> Result<(), ScenarioError> {
        let mut view = self.view.clone();
        for (key, value) in split_pairs(pairs)? {
            view.set(key, value)?;
        }
        (self.view, self.revision) = (view, self.revision.wrapping_add(1));
        self.rewind_if_logs_differ();
        self.work();
        Ok(())
    }

    /// The player does something now. A run that has ended goes on without end to show it.
    pub fn act(&mut self, action: &str) -> Result<(), ScenarioError> {
        let mut base = self.plan.base.clone();
        let act = Act { at: self.next_act(), deed: Deed::read(action)? };
        // The player takes over from a script, or from their own past after a rewind.
        let is_press = |act: &Act| matches!(act.deed, Deed::Press);
        let is_superseded = |old: &Act| old.at > act.at && is_press(old) == is_press(&act);
        base.lists_mut().acts.retain(|old| !is_superseded(old));
        if base.lists_mut().add_act(act).is_err() {
            refuse!("A run holds no more actions. Reset it to play on.");
        }
        if !base.is_replay() {
            base.given.set(&DURATION.spec, Vec::new());
        }
        self.rebase(base)?;
        self.rewind_if_logs_differ();
        self.work();
        (self.playing, self.inspected) = (true, None);
        Ok(())
    }
}

impl Stepper {
    /// When an action taken now happens. The lanes have already read their input up to the playhead.
    pub(super) fn next_act(&self) -> Instant {
        self.playhead.next().rounded_up(MICROSECOND).min(LATEST)
    }

    /// Goes on with the same lanes and changes, under `base`'s hitches and actions.
    pub(super) fn rebase(&mut self, base: Scenario) -> Checked<()> {
        self.set_plan(self.plan.rebased(base)?);
        self.run.set_workload(self.plan.base.workload());
        Ok(())
    }

    pub(super) fn become_scenario(&mut self, next: Scenario) -> Checked<()> {
        if next == self.current() {
            return Ok(());
        }
        let time = self.playhead;
        if self.has_ended() || self.redoes_runs && self.duration.is_some() {
            self.redo(self.plan.restarted(time, next));
        } else if time > Instant::START
            && let Some(plan) = self.plan.continued(time, &next)?
        {
            if let Some(plan) = self.plan.resumed(time, &next, &plan) {
                self.redo(plan);
            } else {
                // No lane is beyond the playhead, so nothing needs doing over.
                self.run.change(time, plan.last_configs().into_iter());
                self.set_plan(plan);
            }
        } else {
            self.load(self.plan.restarted(time, next), Instant::START);
        }
        Ok(())
    }

    /// Runs `plan` to the playhead, or from an end to its own end.
    fn redo(&mut self, plan: Plan) {
        let end = Instant::at(plan.base.duration().unwrap_or_default());
        self.load(plan, if self.has_ended() { end } else { self.playhead });
    }
}
