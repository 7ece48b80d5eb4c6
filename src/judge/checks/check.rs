//! What a check is, and how rules about single trials give one verdict on several.

use super::halt::halt;
use super::machine::TestMachine;
use super::recovery::relapse;
use super::trial::Trial;

/// Of two trials that are this close in severity, the first is shown.
const NEGLIGIBLE_SEVERITY: f64 = 1e-3;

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

pub(super) struct Verdict<'a> {
    pub holds: bool,
    /// The worst case, and the moment in it that shows most.
    pub trial: &'a Trial,
    pub at_ms: f64,
    /// What happened, with its figure, and after a failure what to change.
    pub detail: String,
}

impl<'a> Verdict<'a> {
    pub(super) fn failed(trial: &'a Trial, at_ms: f64, sentences: &[String]) -> Verdict<'a> {
        let said: Vec<&str> =
            sentences.iter().map(String::as_str).filter(|s| !s.is_empty()).collect();
        let at_ms = at_ms.min(trial.machine.end_ms());
        Verdict { holds: false, trial, at_ms, detail: said.join(" ") }
    }

    /// Of two verdicts that must both hold, the first failure, or else all that was seen.
    pub(super) fn and(self, next: Verdict<'a>) -> Verdict<'a> {
        match (self.holds, next.holds) {
            (false, _) => self,
            (true, false) => next,
            (true, true) => Verdict { detail: format!("{} {}", self.detail, next.detail), ..self },
        }
    }
}

/// How one trial went by one rule.
pub(super) struct Reading {
    /// The figure as a share of what is allowed, so the rule holds up to 1.
    pub severity: f64,
    /// The moment that shows it.
    pub at_ms: f64,
    /// What happened, with its figure.
    pub finding: String,
    /// What to change, if the rule does not hold.
    pub advice: String,
    /// For a rule with several machines: what to say if even this trial holds.
    pub summary: Option<String>,
}

impl Reading {
    fn holds(&self) -> bool {
        self.severity <= 1.0
    }

    fn is_worse_than(&self, other: &Reading) -> bool {
        self.severity > other.severity + NEGLIGIBLE_SEVERITY || !self.holds() && other.holds()
    }

    pub(super) fn verdict_on(self, trial: &Trial) -> Verdict<'_> {
        if !self.holds() {
            return Verdict::failed(trial, self.at_ms, &[self.finding, self.advice]);
        }
        let at_ms = self.at_ms.min(trial.machine.end_ms());
        Verdict { holds: true, trial, at_ms, detail: self.summary.unwrap_or(self.finding) }
    }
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
        let held = Verdict { holds: true, trial, at_ms: trial.machine.end_ms(), detail: seen };
        self.own.iter().find_map(|trial| relapse(trial, self.control)).unwrap_or(held)
    }
}
