//! Keys that were given to no effect.

use super::lane::lanes_of;
use super::model::Scenario;
use crate::catalogue::keys;
use crate::keys::common::*;
use crate::keys::{Kind, Spec};
use crate::words::say;

/// What a recording takes the place of.
static REPLACED_BY_FRAMES: &[&Spec] = &[
    &UPDATE.spec,
    &RENDER.spec,
    &CPU.spec,
    &JITTER.spec,
    &VSYNC.spec,
    &HITCH.spec,
    &HIDDEN.spec,
    &LOAD.spec,
    &TIMER.spec,
    &RENDER_THREAD.spec,
    &SCRIPTS.spec,
    &CALL_COST.spec,
];

/// A sentence for each key that was given and that no lane reads.
pub(crate) fn unread_keys(scenario: &Scenario) -> Vec<String> {
    let is_given = |key: &&Spec| match key.kind {
        Kind::List(list) => scenario.lists.has(list),
        _ => !scenario.given.values(key).is_empty(),
    };
    let note = |key: &Spec| {
        if scenario.is_replay() && REPLACED_BY_FRAMES.contains(&key) {
            return Some(say!(
                "{0} is not read, because recorded frames take its place.",
                key.name
            ));
        }
        let is_read = lanes_of(&scenario.given).any(|lane| lane.uses(key));
        (!is_read).then(|| say!("{0} is not read by any lane's loop, or by the scene.", key.name))
    };
    keys().filter(is_given).filter_map(note).collect()
}
