//! What a check is, and how rules about single trials give one verdict on several.

use super::halt::halt;
use super::machine::TestMachine;
use super::recovery::relapse;
use super::trial::Trial;
use super::verdict::{Reading, Verdict};

pub(super) struct Check {
    pub id: &'static str,
    pub title: fn() -> String,
    /// Is given the trial on the control machine.
    pub machines: fn(&Trial) -> Vec<TestMachine>,
    pub judge: for<'a> fn(&Trials<'a>) -> Verdict<'a>,
}

/// All that a check may look at.
pub(super) struct Trials<'a> {
    /// One for each of its machines, in their order.
    pub own: Vec<&'a Trial>,
    pub control: &'a Trial,
    /// Those of every check.
    pub all: &'a [Trial],
}

impl<'a> Trials<'a> {
    /// The verdict on the trial that is worst by `rule`. A game that has come to a halt fails by any rule.
    pub(super) fn worst_by(&self, rule: impl Fn(&Trial) -> Reading) -> Verdict<'a> {
        let lasting = self.own.iter().filter(|trial| trial.machine.clear_ms().is_none());
        if let Some(halted) = lasting.copied().find_map(halt) {
            return halted;
        }
        let readings = self.own.iter().map(|&trial| (trial, rule(trial)));
        let (trial, reading) = readings
            .reduce(|worst, next| if next.1.is_worse_than(&worst.1) { next } else { worst })
            .expect("every check has a machine");
        reading.verdict_on(trial)
    }

    /// Whether each trial ends with the game as it is on the control machine. If so, that is what is `seen`.
    pub(super) fn recovery(&self, seen: String) -> Verdict<'a> {
        let trial = self.own[0];
        let held = Verdict::held(trial, trial.machine.end_ms(), seen);
        self.own.iter().find_map(|trial| relapse(trial, self.control)).unwrap_or(held)
    }
}
