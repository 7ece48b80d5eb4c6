//! What one check of a game finds.

use super::reference::Witness;
use super::trial::{Change, Controls};
use std::ops::Range;

/// More parts than this are not named or outlined.
const MOST_PARTS: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct Verdict {
    /// None if it could not be told.
    pub holds: Option<bool>,
    /// One sentence on what was seen.
    pub finding: String,
    /// What else was seen, and what to change or do.
    pub more: Vec<String>,
    /// The ids of the series that are off.
    pub series: Vec<String>,
    pub shown: Option<Shown>,
    /// Those that it was seen with, if they are not the reference's.
    pub controls: Option<Controls>,
}

/// The trial that shows a verdict, and when.
#[derive(Clone, Debug)]
pub(super) struct Shown {
    pub change: Change,
    pub times: Range<f64>,
    /// The moment that shows most.
    pub at_ms: f64,
}

impl Shown {
    /// Two runs have drifted well apart by then, and what is too fast has not yet left the screen.
    pub(super) fn drifting(change: Change, times: Range<f64>) -> Shown {
        Shown { change, at_ms: times.start + (times.end - times.start) * 0.6, times }
    }
}

impl Verdict {
    fn new(holds: Option<bool>, finding: String) -> Verdict {
        Verdict {
            holds,
            finding,
            more: Vec::new(),
            series: Vec::new(),
            shown: None,
            controls: None,
        }
    }

    pub(super) fn held(finding: String) -> Verdict {
        Verdict::new(Some(true), finding)
    }

    pub(super) fn failed(finding: String) -> Verdict {
        Verdict::new(Some(false), finding)
    }

    pub(super) fn untold(reason: String) -> Verdict {
        Verdict::new(None, reason)
    }

    pub(super) fn adding(mut self, sentence: impl Into<Option<String>>) -> Verdict {
        self.more.extend(sentence.into());
        self
    }

    /// What was measured best is named first, and of that what the player steers.
    pub(super) fn about<'a>(self, parts: impl IntoIterator<Item = &'a Witness<'a>>) -> Verdict {
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_by_key(|part| (!part.is_full(), !part.is_steered));
        let series = parts.iter().take(MOST_PARTS).map(|part| part.series.id.clone()).collect();
        Verdict { series, ..self }
    }

    pub(super) fn shown_by(self, change: Change, times: Range<f64>) -> Verdict {
        Verdict { shown: Some(Shown::drifting(change, times)), ..self }
    }

    /// Of two verdicts that must both hold: a failure, or else a doubt, or else all that was seen.
    pub(super) fn and(self, next: Verdict) -> Verdict {
        match (self.holds, next.holds) {
            (Some(true), Some(true)) => {
                Verdict { more: [self.more, vec![next.finding], next.more].concat(), ..self }
            }
            (Some(false), _) | (None, None | Some(true)) => self,
            _ => next,
        }
    }
}
