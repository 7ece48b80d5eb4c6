//! What one rule makes of one trial, and the verdict that a check gives.

use super::trial::Trial;
use crate::judge::run::Topic;

/// Of two trials that are this close in severity, the first is shown.
const NEGLIGIBLE_SEVERITY: f64 = 1e-3;

pub(super) struct Verdict<'a> {
    pub holds: bool,
    /// The worst case, and the moment in it that shows most.
    pub trial: &'a Trial,
    pub at_ms: f64,
    /// What happened, with its figure, and after a failure what to change.
    pub detail: String,
    /// That of the verdict by which a figure best shows it.
    pub topic: &'static Topic,
}

impl<'a> Verdict<'a> {
    pub(super) fn held(trial: &'a Trial, at_ms: f64, detail: String) -> Verdict<'a> {
        let at_ms = at_ms.min(trial.machine.end_ms());
        Verdict { holds: true, trial, at_ms, detail, topic: &Topic::AUTO }
    }

    pub(super) fn failed(trial: &'a Trial, at_ms: f64, finding: String) -> Verdict<'a> {
        Verdict { holds: false, ..Verdict::held(trial, at_ms, finding) }
    }

    /// With one more sentence, unless that is empty.
    pub(super) fn adding(self, sentence: String) -> Verdict<'a> {
        Verdict { detail: format!("{} {sentence}", self.detail).trim().into(), ..self }
    }

    pub(super) fn about(self, topic: &'static Topic) -> Verdict<'a> {
        Verdict { topic, ..self }
    }

    /// Of two verdicts that must both hold, the first failure, or else all that was seen.
    pub(super) fn and(self, next: Verdict<'a>) -> Verdict<'a> {
        match (self.holds, next.holds) {
            (false, _) => self,
            (true, false) => next,
            (true, true) => self.adding(next.detail),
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

    pub(super) fn is_worse_than(&self, other: &Reading) -> bool {
        self.severity > other.severity + NEGLIGIBLE_SEVERITY || !self.holds() && other.holds()
    }

    pub(super) fn verdict_on(self, trial: &Trial) -> Verdict<'_> {
        match self.holds() {
            true => Verdict::held(trial, self.at_ms, self.summary.unwrap_or(self.finding)),
            false => Verdict::failed(trial, self.at_ms, self.finding).adding(self.advice),
        }
    }
}
