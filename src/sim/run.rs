//! All the lanes of a plan, kept at one playhead.

use super::lane::Lane;
use super::log::Recording;
use super::workload::Workload;
use crate::lists::Lists;
use crate::scenario::Plan;
use crate::time::Span;
use std::rc::Rc;

const SHORTEST_SLICE: Span = Span::ms(2);
const LONGEST_SLICE: Span = Span::ms(500);
/// A slice that takes less effort than this is doubled.
const SLICE_EFFORT: u64 = 4000;

pub(crate) struct Run {
    pub lanes: Vec<Lane>,
    pub workload: Rc<Workload>,
    /// How far every lane has got.
    pub time: Span,
}

impl Run {
    pub(crate) fn new(plan: &Plan, recording: Recording) -> Run {
        let workload = Rc::new(Workload::new(&plan.base));
        let lanes =
            (0..plan.base.lanes()).map(|i| Lane::new(plan, i, &workload, recording, Vec::new()));
        Run { lanes: lanes.listed(), workload, time: Span::ZERO }
    }

    /// Goes back to `time` or earlier, to go on from there under `plan`, which must agree with the
    /// old one until then. A future cannot be copied, so each loop starts afresh on a checkpoint.
    pub(crate) fn rewind(&mut self, time: Span, plan: &Plan, recording: Recording) {
        self.workload = Rc::new(Workload::new(&plan.base));
        for (i, lane) in self.lanes.iter_mut().enumerate() {
            *lane =
                Lane::new(plan, i, &self.workload, recording, lane.take_checkpoints_until(time));
        }
        self.time = self.lanes.iter().map(|lane| lane.read().state.now).min().unwrap_or_default();
    }

    /// Changes how far back the logs reach, from now on.
    pub(crate) fn set_history(&mut self, history: Span) {
        self.lanes.iter().for_each(|lane| lane.set_history(history));
    }

    /// Moves towards `target` in slices, until it is reached or `fuel` is used up.
    pub(crate) fn advance(&mut self, target: Span, mut fuel: u64) {
        let mut slice = SHORTEST_SLICE * 8;
        loop {
            self.time = target.min(self.time + slice);
            let effort: u64 = self.lanes.iter_mut().map(|lane| lane.advance(self.time) + 1).sum();
            fuel = fuel.saturating_sub(effort);
            if self.time == target || fuel == 0 {
                return;
            }
            slice = (if effort < SLICE_EFFORT { slice * 2 } else { slice / 2 })
                .clamp(SHORTEST_SLICE, LONGEST_SLICE);
        }
    }
}
