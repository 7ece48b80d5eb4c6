//! Changes that are written into a scenario, as `change=1s:render:48ms 2s:cpu:50%`.

use super::grammar::{CHANGE, key_named, parse_pairs, split_pairs};
use super::lists::{print_instant, read_instant};
use super::model::Scenario;
use super::plan::{Change, Plan};
use super::values::{print_lanes, read_lanes};
use crate::keys::{Kind, Spec};
use crate::refusal::{Checked, normalised, quoted, refuse};
use crate::time::Instant;
use crate::words::Joined;

impl Change {
    pub(super) fn read(text: &str, is_scripted: bool) -> Checked<Change> {
        let [at, name, values] = text.split(':').collect::<Vec<_>>()[..] else {
            refuse!(
                "change: {0} should be a time, a key and a value, as in 2s:render:20ms.",
                quoted(text)
            );
        };
        let (key, at) = (key_named(CHANGE, name)?, read_instant(CHANGE, at)?);
        // A list is never live, which the plan will say.
        let values =
            if let Kind::List(_) = key.kind { Vec::new() } else { read_lanes(key, values)? };
        Ok(Change { at, key, values, is_scripted })
    }

    pub(super) fn print(&self) -> String {
        let Change { at, key, values, .. } = self;
        format!("{}:{}:{}", print_instant(*at), key.name, print_lanes(key, values))
    }
}

/// Values may hold spaces (`20 ms`), so only a word with a colon begins a change.
fn entries(text: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for word in text.split(char::is_whitespace).filter(|word| !word.is_empty()) {
        match entries.last_mut().filter(|_| !word.contains(':')) {
            Some(entry) => *entry += word,
            None => entries.push(word.into()),
        }
    }
    entries
}

impl Plan {
    pub(crate) fn parse(text: &str) -> Checked<Plan> {
        let (mut pairs, mut changes) = (Vec::new(), Vec::<Change>::new());
        for (name, value) in split_pairs(text)? {
            if normalised(name) != CHANGE {
                pairs.push((name, value));
                continue;
            }
            for entry in entries(value) {
                let change = Change::read(entry.trim_end_matches(','), true)?;
                changes.insert(changes.partition_point(|other| other.at <= change.at), change);
            }
        }
        let last = changes.last().map_or(Instant::START, |change| change.at);
        let plan = Plan::new(parse_pairs(&pairs)?, changes)?;
        plan.check_within(CHANGE, last)?;
        Ok(plan)
    }

    fn end(&self) -> Instant {
        self.base.duration().map_or(Instant::NEVER, Instant::at)
    }

    /// `subject` is what a refusal calls the place where `time` was found.
    pub(crate) fn check_within(&self, subject: &str, time: Instant) -> Checked<()> {
        if time > self.end() {
            refuse!(
                "{0}: {1} is after the run's end, at {2}.",
                subject,
                print_instant(time),
                print_instant(self.end())
            );
        }
        Ok(())
    }

    /// What [`Plan::parse`] reads as this run.
    pub(crate) fn pairs(&self) -> Vec<(&'static str, String)> {
        let (mut pairs, changes) = (self.base.pairs(), self.changes_by(self.end()));
        if !changes.is_empty() {
            pairs.push((CHANGE, changes.iter().map(Change::print).joined(" ")));
        }
        pairs
    }

    pub(crate) fn has_script(&self) -> bool {
        self.changes().iter().any(|change| change.is_scripted)
    }

    /// The scripted changes of the keys that have not been set by hand, whether so far or on the way to `next`.
    fn script_left(&self, time: Instant, next: &Scenario) -> Vec<Change> {
        let (current, lanes) = (self.given_at(time), next.given.lanes());
        let is_left = |key: &Spec| {
            current.spread(key, lanes) == next.given.spread(key, lanes)
                && self.changes().iter().all(|change| change.is_scripted || change.key != key)
        };
        self.changes()
            .iter()
            .filter(|change| change.is_scripted && is_left(change.key))
            .cloned()
            .collect()
    }

    /// A new run of `next`, which was edited at `time`. What is left of the script goes along, if it still fits.
    pub(crate) fn restarted(&self, time: Instant, next: Scenario) -> Plan {
        let (mut base, script) = (next.clone(), self.script_left(time, &next));
        for change in &script {
            base.given.set(change.key, self.base.given.values(change.key).to_vec());
        }
        let has_same_lanes = |plan: &Plan| plan.base.given.lanes() == next.given.lanes();
        Plan::new(base, script).ok().filter(has_same_lanes).unwrap_or_else(|| next.into())
    }

    /// `continued`, with what is left of this plan's script after `time`. `None` if there is nothing to add.
    /// If it `keeps_all`, the edit cancels no later change.
    pub(crate) fn resumed(
        &self,
        time: Instant,
        next: &Scenario,
        continued: &Plan,
        keeps_all: bool,
    ) -> Option<Plan> {
        let left = if keeps_all { self.changes().to_vec() } else { self.script_left(time, next) };
        let mut changes = continued.changes().to_vec();
        changes.extend(left.into_iter().filter(|change| change.at > time));
        let has_more = changes.len() > continued.changes().len();
        has_more.then(|| Plan::new(self.base.clone(), changes).ok())?
    }
}
