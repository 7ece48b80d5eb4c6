//! Keys that were given to no effect, or most likely to another than was meant.

use super::lane::{LaneSettings, lanes_of};
use super::model::Scenario;
use crate::builds::key_rules;
use crate::catalogue::keys;
use crate::keys::common::*;
use crate::keys::{Kind, Spec};
use crate::sim::Vsync;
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

fn remark(lane: &LaneSettings, key: &Spec) -> Option<String> {
    if *key == VSYNC.spec && lane.settings.get(&VSYNC) == Vsync::Every(3) {
        return Some(say!(
            "vsync=3 holds each frame for three refreshes. Triple buffering is buffers=3."
        ));
    }
    if *key == FPS.spec && lane.caps_at_refresh() {
        return Some(say!(
            "With fps=off, {0} still caps, at the display's rate. For no cap, use frame or variable.",
            lane.game_loop.name
        ));
    }
    key_rules().find_map(|rules| (rules.remark)(lane, key))
}

/// A sentence for each key that was given and that no lane reads, or that deserves a remark.
pub(crate) fn unread_keys(scenario: &Scenario) -> Vec<String> {
    let is_given = |key: &&Spec| match key.kind {
        Kind::List(list) => scenario.lists.has(list),
        _ => scenario.given.values(key).iter().any(Option::is_some),
    };
    let note = |key: &Spec| {
        let is_replaced = REPLACED_BY_FRAMES.contains(&key)
            || key_rules().any(|rules| rules.replaced_by_frames.contains(&key));
        if scenario.is_replay() && is_replaced {
            return Some(say!(
                "{0} is not read, because recorded frames take its place.",
                key.name
            ));
        }
        let mut readers = lanes_of(&scenario.given).filter(|lane| lane.uses(key));
        if readers.clone().next().is_some() {
            return readers.find_map(|lane| remark(&lane, key));
        }
        let reason = key_rules().find_map(|rules| (rules.explain_unread)(scenario, key));
        reason.or_else(|| {
            Some(say!("{0} is not read by any lane's loop, or by the scene.", key.name))
        })
    };
    keys().filter(is_given).filter_map(note).collect()
}
