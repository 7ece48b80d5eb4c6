//! What a check is, and how a rule about one trial gives a verdict on several.

use super::machine::TestMachine;
use super::trial::{SETTLED_MS, Trial};
use crate::number::to_fixed;
use crate::words::say;

/// Of two trials that are this close in severity, the first is shown.
const NEGLIGIBLE_SEVERITY: f64 = 1e-3;

pub(super) struct Check {
    pub id: &'static str,
    pub title: fn() -> String,
    pub machines: &'static [TestMachine],
    pub judge: for<'a> fn(&Trials<'a>) -> Verdict<'a>,
}

/// All that a check may look at.
pub(super) struct Trials<'a> {
    /// One for each of its machines, in their order.
    pub own: Vec<&'a Trial>,
    /// On the usual machine.
    pub usual: &'a Trial,
}

pub(super) struct Verdict<'a> {
    pub holds: bool,
    /// The worst case, and the moment in it that shows most.
    pub trial: &'a Trial,
    pub at_ms: f64,
    /// What happened, with its figure, and after a failure what to change.
    pub detail: String,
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
}

impl<'a> Trials<'a> {
    /// The verdict on the trial that is worst by `rule`. A loop that has stopped fails by any rule.
    pub(super) fn worst_by(&self, rule: impl Fn(&Trial) -> Reading) -> Verdict<'a> {
        if let Some(trial) = self.own.iter().find(|trial| trial.has_stopped) {
            return stopped(trial);
        }
        let readings = self.own.iter().map(|&trial| (trial, rule(trial)));
        let (trial, reading) = readings
            .reduce(|worst, next| if next.1.is_worse_than(&worst.1) { next } else { worst })
            .expect("every check has a machine");
        let holds = reading.holds();
        let detail = if holds {
            reading.summary.unwrap_or(reading.finding)
        } else {
            format!("{} {}", reading.finding, self.wrong_unit().unwrap_or(reading.advice))
        };
        Verdict { holds, trial, at_ms: reading.at_ms.min(trial.machine.end_ms()), detail }
    }

    /// Milliseconds in place of seconds break every rule, and no other advice would help.
    fn wrong_unit(&self) -> Option<String> {
        let speed = self.usual.speed();
        (speed > 500.0 && speed < 2000.0).then(|| {
            say!("The game is about 1,000 times too fast. Did you pass milliseconds? lab.update takes seconds.")
        })
    }
}

fn stopped(trial: &Trial) -> Verdict<'_> {
    let last_ms = trial.pictures.last().map_or(0.0, |picture| picture.at);
    let end_ms = trial.machine.end_ms();
    let (at_ms, detail) = if trial.machine.hidden.is_some() && last_ms > SETTLED_MS {
        let detail = say!(
            "The loop has stopped, and does not start again when the tab is back. Ask for a frame once document.hidden is false."
        );
        (end_ms, detail)
    } else {
        let detail = say!(
            "The loop has stopped after {0} s. Ask for the next frame in every frame, with requestAnimationFrame.",
            to_fixed(last_ms / 1000.0, 2)
        );
        (end_ms.min(last_ms + SETTLED_MS), detail)
    };
    Verdict { holds: false, trial, at_ms, detail }
}
