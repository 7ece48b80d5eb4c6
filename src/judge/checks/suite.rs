//! One loop's way through some checks: which scenario to run next, and at the end the results.

use super::check::{Check, Trials};
use super::frame_cap::FRAME_CAP;
use super::machine::{TestMachine, USUAL};
use super::rules::STANDARD_CHECKS;
use super::trial::Trial;
use crate::record::record;
use crate::refusal::{Checked, choose, refuse};
use crate::sim::LaneView;
use crate::words::Joined;

/// Those that run only when they are asked for.
static EXTRA_CHECKS: [&Check; 1] = [&FRAME_CAP];

record! {
    struct CheckResult {
        id: String,
        title: String,
        ok: bool,
        /// What happened, with its figure, and after a failure what to change.
        detail: String,
        /// The worst case, and the moment in it that shows most.
        scenario: String,
        at_ms: f64,
    }
}

record! {
    struct CheckResults {
        checks: Vec<CheckResult>,
    }
}

/// What code that cannot be checked never calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MissingCall {
    Both,
    Update,
    Render,
}

pub(crate) struct Suite {
    checks: Vec<&'static Check>,
    /// A machine that several checks name is run only once.
    trials: Vec<Trial>,
}

impl Suite {
    /// The `extra` checks, then the six standard ones without those to `skip`. Both are lists of ids.
    pub(crate) fn new(extra: &[String], skip: &[String]) -> Checked<Suite> {
        let ids = STANDARD_CHECKS.each_ref().map(|check| check.id);
        if let Some(id) = skip.iter().find(|id| !ids.contains(&id.as_str())) {
            refuse!("skip: \"{0}\" is not a check. They are {1}.", id, ids.iter().joined(", "));
        }
        let mut checks = Vec::new();
        for id in extra {
            checks.push(EXTRA_CHECKS[choose("extra", id, &EXTRA_CHECKS.map(|check| check.id))?]);
        }
        checks.extend(STANDARD_CHECKS.iter().filter(|check| !skip.iter().any(|id| id == check.id)));
        if checks.is_empty() {
            refuse!("skip: that leaves no check to run.");
        }
        Ok(Suite { checks, trials: Vec::new() })
    }

    pub(crate) fn titles(&self) -> Vec<String> {
        self.checks.iter().map(|check| (check.title)()).collect()
    }

    /// There is none once every trial has been run, or the code is found to lack a call.
    pub(crate) fn next_scenario(&self) -> Option<String> {
        self.next_machine().map(|machine| machine.scenario())
    }

    /// Takes the lane that has run [`Suite::next_scenario`] to its end, and has kept every frame.
    pub(crate) fn record(&mut self, lane: &LaneView) {
        self.trials.extend(self.next_machine().map(|machine| Trial::of(machine, lane)));
    }

    pub(crate) fn missing_call(&self) -> Option<MissingCall> {
        let usual = self.trial_on(&USUAL)?;
        match (usual.steps.is_empty(), usual.renders == 0) {
            (true, true) => Some(MissingCall::Both),
            // An accumulator's first frame has no update, and may be its last. The checks will say that it stopped.
            (true, false) if !usual.has_stopped => Some(MissingCall::Update),
            (false, true) => Some(MissingCall::Render),
            _ => None,
        }
    }

    /// One for each check whose trials have all been run, in the reader's language.
    pub(crate) fn results(&self) -> CheckResults {
        let checks = self.checks.iter().filter_map(|check| self.result_of(check)).collect();
        CheckResults { checks }
    }

    fn result_of(&self, check: &Check) -> Option<CheckResult> {
        let own = check.machines.iter().map(|machine| self.trial_on(machine));
        let trials = Trials { own: own.collect::<Option<_>>()?, usual: self.trial_on(&USUAL)? };
        let verdict = (check.judge)(&trials);
        Some(CheckResult {
            id: check.id.into(),
            title: (check.title)(),
            ok: verdict.holds,
            detail: verdict.detail,
            scenario: verdict.trial.machine.scenario(),
            at_ms: verdict.at_ms,
        })
    }

    /// The usual machine comes first, because it shows whether the code can be checked at all.
    fn next_machine(&self) -> Option<TestMachine> {
        let named = self.checks.iter().flat_map(|check| check.machines);
        let untried = [&USUAL].into_iter().chain(named).find(|each| self.trial_on(each).is_none());
        untried.copied().filter(|_| self.missing_call().is_none())
    }

    fn trial_on(&self, machine: &TestMachine) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.machine == *machine)
    }
}
