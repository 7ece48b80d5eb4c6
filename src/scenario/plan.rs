//! Everything that decides a run: its scenario and the changes made along the way.

use super::lane::{LaneSettings, lanes_of, run_loops};
use super::limits::checked;
use super::model::Scenario;
use super::values::MOST_LANES;
use super::work::Work;
use crate::builds::key_rules;
use crate::catalogue::{LOOP, keys};
use crate::keys::{Given, Lanes, Spec};
use crate::refusal::{Checked, refuse};
use crate::sim::{LaneConfig, NodeSetup, Recording, Run};
use crate::time::Instant;
use std::ops::Range;
use std::rc::Rc;

const MOST_CHANGES: usize = 2000;

/// New values for a live key. They apply to work that starts after `at`.
#[derive(Clone)]
pub(crate) struct Change {
    pub at: Instant,
    pub key: &'static Spec,
    pub values: Lanes,
    /// An author wrote it into the scenario, so it outlasts a reader's edits to other keys.
    pub is_scripted: bool,
}

#[derive(Clone)]
pub(crate) struct Plan {
    pub base: Scenario,
    /// In order of time.
    changes: Vec<Change>,
}

impl From<Scenario> for Plan {
    fn from(base: Scenario) -> Plan {
        Plan { base, changes: Vec::new() }
    }
}

impl Plan {
    /// Refuses changes that are out of order or not live, or that leave a scenario beyond the limits.
    pub(crate) fn new(base: Scenario, changes: Vec<Change>) -> Checked<Plan> {
        let plan = Plan::trusting(base, changes)?;
        for (_, scenario) in plan.stages().skip(1) {
            if let Some(key) = needs_new_start(&plan.base.given, &checked(scenario)?.given) {
                refuse!("{0} cannot change in that way in mid-run.", key.name);
            }
        }
        Ok(plan)
    }

    /// As [`Plan::new`], for changes that are known to keep within the limits.
    fn trusting(mut base: Scenario, mut changes: Vec<Change>) -> Checked<Plan> {
        if changes.len() > MOST_CHANGES {
            refuse!("A run holds at most {0} changes. Start it again to make more.", MOST_CHANGES);
        }
        let (lanes, first) = (base.given.lanes(), LaneSettings::new(&base.given, 0));
        for (i, change) in changes.iter().enumerate() {
            let in_order = changes.get(i + 1).is_none_or(|next| change.at <= next.at);
            if !first.is_live(change.key) {
                refuse!(
                    "{0} cannot change in mid-run. Only live keys can, such as render, cpu and tick.",
                    change.key.name
                );
            }
            if ![0, 1, lanes].contains(&change.values.len()) {
                refuse!(
                    "{0} cannot change to {1} values. Give one, or one for each lane of {2}.",
                    change.key.name,
                    change.values.len(),
                    lanes
                );
            }
            if !in_order {
                refuse!("{0} cannot change in that way in mid-run.", change.key.name);
            }
        }
        if first.scene.swaps_loops() {
            // The loops go on counting the lanes, as below.
            for change in changes.iter_mut().filter(|change| *change.key == LOOP.spec) {
                change.values.resize(lanes, change.values.first().copied().flatten());
            }
        }
        if lanes > 1 && !changes.is_empty() {
            // A change may turn the only list into one value.
            base.count_lanes_by_loop(lanes);
        }
        Ok(Plan { base, changes })
    }

    /// The same changes on another scenario with the same lanes.
    pub(crate) fn rebased(&self, base: Scenario) -> Checked<Plan> {
        Plan::trusting(checked(base)?, self.changes.clone())
    }

    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Lets every change outlast edits to other keys.
    pub(crate) fn script_changes(&mut self) {
        self.changes.iter_mut().for_each(|change| change.is_scripted = true);
    }

    /// Those made at or before `time`.
    pub(crate) fn changes_by(&self, time: Instant) -> &[Change] {
        &self.changes[..self.changes.partition_point(|change| change.at <= time)]
    }

    /// The values with every change up to `time` folded in.
    pub(crate) fn given_at(&self, time: Instant) -> Given {
        let mut given = self.base.given.clone();
        self.changes_by(time)
            .iter()
            .for_each(|change| given.set(change.key, change.values.clone()));
        given
    }

    /// The scenario as it stands at `time`.
    pub(crate) fn scenario_at(&self, time: Instant) -> Scenario {
        Scenario { given: self.given_at(time), lists: self.base.lists.clone() }.tidied()
    }

    /// The base, and then the scenario that each moment's changes leave.
    fn stages(&self) -> impl Iterator<Item = (Instant, Scenario)> {
        let mut scenario = self.base.clone();
        let later = self.changes.chunk_by(|a, b| a.at == b.at).map(move |changes| {
            changes.iter().for_each(|change| scenario.given.set(change.key, change.values.clone()));
            (changes[0].at, scenario.clone())
        });
        std::iter::once((Instant::START, self.base.clone())).chain(later)
    }

    /// This plan until `time`, going on as `next` and forgetting later changes. `None` if that needs
    /// more than live keys.
    pub(crate) fn continued(&self, time: Instant, next: &Scenario) -> Checked<Option<Plan>> {
        let (current, lanes) = (self.given_at(time), next.given.lanes());
        let differs = |key: &&Spec| current.spread(key, lanes) != next.given.spread(key, lanes);
        let keys: Vec<&'static Spec> = keys().filter(differs).collect();
        if current.lanes() != lanes
            || self.base.lists != next.lists
            || needs_new_start(&current, &next.given).is_some()
            || !keys.iter().all(|key| LaneSettings::new(&current, 0).is_live(key))
        {
            return Ok(None);
        }
        // No work has started since a change at this very instant, so a new one can take its place.
        let stands = |change: &&Change| change.at < time || !keys.contains(&change.key);
        let mut changes: Vec<Change> =
            self.changes_by(time).iter().filter(stands).cloned().collect();
        let change = |&key| Change {
            at: time,
            key,
            values: next.given.values(key).to_vec(),
            is_scripted: false,
        };
        changes.extend(keys.iter().map(change));
        Plan::trusting(self.base.clone(), changes).map(Some)
    }

    pub(crate) fn work(&self, stretch: Range<Instant>) -> Work {
        let (mut work, mut stages) = (Work::default(), self.stages().peekable());
        while let Some((from, scenario)) = stages.next() {
            let until = stages.peek().map_or(Instant::NEVER, |(next, _)| *next);
            let part = from.max(stretch.start)..until.min(stretch.end);
            if !part.is_empty() {
                work.add(&scenario, part);
            }
        }
        work
    }

    /// Calls `each` with the time of each moment's changes, the values that they leave, and for each
    /// lane the last time that a key which it reads took a new value.
    fn follow_changes(&self, each: &mut dyn FnMut(Instant, &Given, &[Instant])) {
        let mut given = self.base.given.clone();
        let mut since = vec![Instant::START; given.lanes()];
        for changes in self.changes.chunk_by(|a, b| a.at == b.at) {
            for Change { at, key, values, .. } in changes {
                let value_in =
                    |lane: LaneSettings| lane.uses(key).then(|| lane.settings.value(key));
                let before: Vec<_> = lanes_of(&given).map(value_in).collect();
                given.set(key, values.clone());
                for (index, lane) in lanes_of(&given).enumerate() {
                    if value_in(lane) != before[index] {
                        since[index] = *at;
                    }
                }
            }
            each(changes[0].at, &given, &since);
        }
    }

    /// Each node's config after the last change.
    pub(crate) fn last_configs(&self) -> Vec<LaneConfig> {
        let (last, mut configs) = (self.changes.last().map(|change| change.at), Vec::new());
        self.follow_changes(&mut |at, given, since| {
            if Some(at) == last {
                configs = configs_of(given, since);
            }
        });
        configs
    }

    /// Its lanes at the start.
    pub(crate) fn start(&self, recording: Recording) -> Run {
        let nodes = LaneSettings::new(&self.base.given, 0).nodes();
        Run::new(self.setups(), nodes, self.base.workload(), recording)
    }

    /// Of each node, lane by lane.
    pub(crate) fn setups(&self) -> Vec<NodeSetup> {
        let mut setups: Vec<NodeSetup> =
            configs_of(&self.base.given, &[Instant::START; MOST_LANES])
                .into_iter()
                .map(|config| NodeSetup {
                    game_loop: Rc::new(run_loops),
                    config,
                    changes: Vec::new(),
                })
                .collect();
        self.follow_changes(&mut |at, given, since| {
            for (setup, config) in setups.iter_mut().zip(configs_of(given, since)) {
                setup.changes.push((at, config));
            }
        });
        setups
    }
}

/// A live key that has been changed in a way that no lane can follow.
fn needs_new_start(before: &Given, after: &Given) -> Option<&'static Spec> {
    lanes_of(before).zip(lanes_of(after)).find_map(|(before, after)| {
        key_rules().find_map(|rules| (rules.needs_new_start)(&before, &after))
    })
}

fn configs_of(given: &Given, since: &[Instant]) -> Vec<LaneConfig> {
    let mut configs = Vec::new();
    lanes_of(given).zip(since).for_each(|(lane, &since)| lane.add_configs(since, &mut configs));
    configs
}
