//! What one rule makes of one trial, and the verdict that a check gives.

use super::trial::Trial;

/// Of two trials that are this close in severity, the first is shown.
const NEGLIGIBLE_SEVERITY: f64 = 1e-3;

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

    pub(super) fn is_worse_than(&self, other: &Reading) -> bool {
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
