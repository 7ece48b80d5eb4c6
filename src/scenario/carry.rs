//! Taking every change in mid-run along to a new run, for a page that lists the changes.

use super::limits::checked;
use super::model::Scenario;
use super::plan::{Change, Plan};
use crate::number::readable;
use crate::refusal::{Checked, refuse};
use crate::time::Instant;

impl Plan {
    /// A new run of `next`, which was edited at `time`, with the same changes. The edit alters the value that was
    /// in force then, whether that is a setting or a change. Refuses if a change no longer fits.
    pub(crate) fn carried_to(&self, time: Instant, next: Scenario) -> Checked<Plan> {
        let (mut base, mut changes) = (next.clone(), self.changes().to_vec());
        let passed = self.changes_by(time);
        for (place, Change { key, .. }) in passed.iter().enumerate() {
            base.given.set(key, self.base.given.values(key).to_vec());
            if passed[place + 1..].iter().all(|later| later.key != *key) {
                changes[place].values = next.given.values(key).to_vec();
            }
        }
        let end = next.duration().map_or(Instant::NEVER, Instant::at);
        if let Some(late) = changes.iter().find(|change| change.at > end) {
            refuse!(
                "{0} changes at {1}, after the run would end. Undo that change first, or use it from the start.",
                late.key.name,
                readable(late.at.since_start())
            );
        }
        base.count_lanes_by_loop(next.given.lanes());
        Plan::new(checked(base)?, changes)
    }

    /// This plan with copies of the given lanes, in that order. Each takes its part of every change along.
    pub(crate) fn with_lanes(&self, order: &[usize]) -> Checked<Plan> {
        let (base, mut changes) = (self.base.with_lanes(order)?, self.changes().to_vec());
        for Change { values, .. } in changes.iter_mut().filter(|change| change.values.len() > 1) {
            *values = order.iter().map(|&lane| values[lane]).collect();
        }
        Plan::new(base, changes)
    }
}
