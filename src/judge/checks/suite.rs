//! One loop's way through some checks: which scenario to run next, and at the end the results.

use super::check::{Check, Trials};
use super::frame_cap::FRAME_CAP;
use super::halt::halt;
use super::machine::{CONTROL, TestMachine};
use super::rules::STANDARD_CHECKS;
use super::trial::Trial;
use crate::record::record;
use crate::refusal::{Checked, choose, refuse};
use crate::sim::LaneView;
use crate::words::{Joined, say};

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
        /// The value of a figure's `verdict` that shows it best.
        topic: String,
    }
}

record! {
    struct CheckResults {
        checks: Vec<CheckResult>,
        /// What even a pass does not tell.
        unchecked: String,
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

    /// There is none once every trial has been run, or the control has shown that no other is of use.
    pub(crate) fn next_scenario(&self) -> Option<String> {
        self.next_machine().map(|machine| machine.scenario())
    }

    /// Takes the lane that has run [`Suite::next_scenario`] to its end, and has kept every frame.
    /// `awaited_input` is an event of the player's that the code listens for.
    pub(crate) fn record(&mut self, lane: &LaneView, awaited_input: Option<String>) {
        let trial = self.next_machine().map(|machine| Trial::of(machine, lane, awaited_input));
        self.trials.extend(trial);
    }

    pub(crate) fn missing_call(&self) -> Option<MissingCall> {
        let first = self.trials.first()?;
        match (first.steps.is_empty(), first.renders.is_empty()) {
            (true, true) => Some(MissingCall::Both),
            // An accumulator's first frame has no update, and may be its last. The checks will say that it stopped.
            (true, false) if !first.has_stopped => Some(MissingCall::Update),
            (false, true) => Some(MissingCall::Render),
            _ => None,
        }
    }

    /// Whether the game ran at anything like real time in the first trial.
    pub(crate) fn is_near_real_time(&self) -> bool {
        self.trials.first().is_some_and(|trial| (0.5..2.0).contains(&trial.speed()))
    }

    /// One for each check whose trials have all been run, in the reader's language.
    pub(crate) fn results(&self) -> CheckResults {
        CheckResults {
            checks: self.checks.iter().filter_map(|check| self.result_of(check)).collect(),
            unchecked: say!(
                "Only the loop is checked, in short runs with no key pressed. How your game uses the step or alpha is not seen."
            ),
        }
    }

    fn result_of(&self, check: &Check) -> Option<CheckResult> {
        let control = self.trial_on(&self.control_machine())?;
        // A game that halts with nothing in its way cannot be seen to survive anything.
        let verdict = halt(control).or_else(|| {
            let machines = (check.machines)(control);
            let own = machines.iter().map(|machine| self.trial_on(machine));
            Some((check.judge)(&Trials {
                own: own.collect::<Option<_>>()?,
                control,
                all: &self.trials,
            }))
        })?;
        Some(CheckResult {
            id: check.id.into(),
            title: (check.title)(),
            ok: verdict.holds,
            detail: verdict.detail,
            scenario: verdict.trial.machine.scenario(),
            at_ms: verdict.at_ms,
            topic: verdict.topic.name.into(),
        })
    }

    /// The control comes first, because the other machines are fitted to what it shows.
    fn next_machine(&self) -> Option<TestMachine> {
        if self.missing_call().is_some() {
            return None;
        }
        let Some(control) = self.trial_on(&self.control_machine()) else {
            return Some(self.control_machine());
        };
        let mut named = self.checks.iter().flat_map(|check| (check.machines)(control));
        named.find(|machine| self.trial_on(machine).is_none()).filter(|_| halt(control).is_none())
    }

    /// If the first trial shows that the game starts seconds late, the control is run again with that allowed for.
    fn control_machine(&self) -> TestMachine {
        let first_move = self.trials.first().and_then(|trial| trial.moves().next());
        let first_move_ms = first_move.map_or(0.0, |step| step.at);
        TestMachine { start_ms: (first_move_ms / 1000.0).round() * 1000.0, ..CONTROL }
    }

    fn trial_on(&self, machine: &TestMachine) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.machine == *machine)
    }
}
