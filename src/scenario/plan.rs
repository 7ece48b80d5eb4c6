//! Everything that decides a run: its scenario and the changes made along the way.

use super::error::{Checked, refuse};
use super::{Key, Scenario};
use crate::lists::Lists;
use crate::time::Span;

const MOST_CHANGES: usize = 2000;
/// A dragged slider reports on every host frame; moves this close together become one change.
const MERGE_WITHIN: Span = Span::ms(120);

/// New values for a live key. They apply to work that starts after `at`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub at: Span,
    pub key: Key,
    pub values: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub base: Scenario,
    /// In order of time.
    pub changes: Vec<Change>,
}

impl From<Scenario> for Plan {
    fn from(base: Scenario) -> Plan {
        Plan { base, changes: Vec::new() }
    }
}

impl Plan {
    /// The scenario with every change up to `time` folded in.
    pub(crate) fn scenario_at(&self, time: Span) -> Scenario {
        let mut scenario = self.base.clone();
        for change in self.changes.iter().take_while(|change| change.at <= time) {
            scenario.set(change.key, change.values.clone());
        }
        scenario
    }

    /// This plan, going on as `next` from `time` and forgetting later changes.
    /// `None` if that needs more than live keys.
    pub(crate) fn continued(&self, time: Span, next: &Scenario) -> Checked<Option<Plan>> {
        let current = self.scenario_at(time);
        let differing =
            Key::ALL.iter().copied().filter(|&key| current.values(key) != next.values(key));
        let mut keys: Vec<Key> = differing.listed();
        // `loop` is spelled once or for every lane, depending on whether another list counts the lanes.
        keys.retain(|&key| {
            key != Key::Loop
                || (0..next.lanes()).any(|lane| current.given(key, lane) != next.given(key, lane))
        });
        if current.lanes() != next.lanes() || keys.iter().any(|key| !key.spec().live) {
            return Ok(None);
        }
        let mut plan = self.clone();
        plan.changes.retain(|change| change.at <= time);
        let at = plan
            .changes
            .last()
            .map(|last| last.at)
            .filter(|&at| time - at < MERGE_WITHIN)
            .unwrap_or(time);
        plan.changes.retain(|change| change.at < at || !keys.contains(&change.key));
        plan.changes.extend(keys.iter().map(|&key| Change {
            at,
            key,
            values: next.values(key).to_vec(),
        }));
        plan.checked().map(Some)
    }

    /// Refuses changes that are out of order or not live, or that leave a scenario beyond the limits.
    pub(crate) fn checked(mut self) -> Checked<Plan> {
        if self.changes.len() > MOST_CHANGES {
            refuse!("A run holds at most {0} changes. Start it again to make more.", MOST_CHANGES);
        }
        let lanes = self.base.lanes();
        for (i, change) in self.changes.iter().enumerate() {
            let in_order = self.changes.get(i + 1).is_none_or(|next| change.at <= next.at);
            if !in_order || !change.key.spec().live || ![0, 1, lanes].contains(&change.values.len())
            {
                refuse!("{0} cannot change in that way in mid-run.", change.key.name());
            }
        }
        if lanes > 1 && !self.changes.is_empty() {
            // A change may turn the only list into one value, so `loop` keeps the count of lanes.
            self.base.spread(Key::Loop, lanes);
        }
        Ok(self)
    }

    /// Checks the scenario that each change leaves. Changes made through [`Plan::continued`] have passed already.
    pub(crate) fn check_every_stage(&self) -> Checked<()> {
        let mut scenario = self.base.clone();
        for stage in self.changes.chunk_by(|a, b| a.at == b.at) {
            stage.iter().for_each(|change| scenario.set(change.key, change.values.clone()));
            super::limits::check(&scenario)?;
        }
        Ok(())
    }

    /// One lane's changes as plain values, with defaults filled in.
    pub(crate) fn changes_for(&self, lane: usize) -> Vec<(Span, Key, i64)> {
        let mut scenario = self.base.clone();
        let resolve = |change: &Change| {
            scenario.set(change.key, change.values.clone());
            let value = match scenario.given(change.key, lane) {
                super::UNSET => scenario.settings(lane).raw(change.key),
                value => value,
            };
            (change.at, change.key, value)
        };
        self.changes.iter().map(resolve).listed()
    }
}
