//! One step forward through a lane's code, which may have to run the lane to find its line.

use crate::keys::choices;
use crate::sim::{LaneView, Line, Verb};
use crate::time::{Instant, Span};

/// How far one step looks: a loop may go a long time without an update.
const MOST_WAKES: u32 = 20_000;
const FURTHEST: Span = Span::HOUR;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepBy {
    Line,
    Update,
    Frame,
}

choices!(StepBy { "line" => StepBy::Line, "update" => StepBy::Update, "frame" => StepBy::Frame });

impl StepBy {
    pub(super) fn stops_at(self, line: &Line) -> bool {
        match self {
            StepBy::Line => true,
            StepBy::Update => line.verb == Verb::Update,
            StepBy::Frame => line.verb == Verb::Input,
        }
    }
}

pub(super) struct CodeStep {
    by: StepBy,
    started_at: Instant,
    /// The lines up to this time have been looked at, but for the newest `unseen`.
    seen_to: Instant,
    unseen: usize,
    wakes: u32,
}

pub(super) enum Next {
    /// So many lines before the newest.
    Stop(usize),
    RunTo(Instant),
}

impl CodeStep {
    /// From a cursor that stands `lines_back` before the newest line at `playhead`.
    pub(super) fn new(by: StepBy, playhead: Instant, lines_back: usize) -> CodeStep {
        CodeStep { by, started_at: playhead, seen_to: playhead, unseen: lines_back, wakes: 0 }
    }

    /// Looks at the lines that `lane` has run since the last call. `end` is that of the run.
    pub(super) fn look(&mut self, lane: &LaneView, end: Instant) -> Next {
        let newer = lane.lines().since(|line| line.at <= self.seen_to).len();
        let unseen = lane.lines().iter().rev().take(newer + std::mem::take(&mut self.unseen));
        if let Some(back) = unseen.enumerate().rfind(|(_, line)| self.by.stops_at(line)) {
            return Next::Stop(back.0);
        }
        let wake = lane.next_wake().min(end);
        (self.seen_to, self.wakes) = (lane.time(), self.wakes + 1);
        let is_far = self.wakes > MOST_WAKES || lane.time() - self.started_at > FURTHEST;
        // A visitor's code that has stopped has no next line, however long the other lanes run.
        if is_far || wake <= lane.time() || lane.ending().is_some() {
            Next::Stop(0)
        } else {
            Next::RunTo(wake)
        }
    }
}
