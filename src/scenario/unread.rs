//! Keys that were given to no effect, or most likely to another than was meant.

use super::lane::{LaneSettings, lanes_of};
use super::model::Scenario;
use crate::catalogue::keys;
use crate::keys::common::*;
use crate::keys::gpu::{GPU, OF_SWAP_CHAIN};
use crate::keys::{Kind, Spec};
use crate::sim::{HAS_GPU, Vsync};
use crate::words::say;

/// What a recording takes the place of.
static REPLACED_BY_FRAMES: &[&Spec] = &[
    &UPDATE.spec,
    &RENDER.spec,
    &CPU.spec,
    &JITTER.spec,
    &VSYNC.spec,
    &GPU.spec,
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
        let needs_gpu = HAS_GPU && OF_SWAP_CHAIN.contains(&key);
        if scenario.is_replay() && (needs_gpu || REPLACED_BY_FRAMES.contains(&key)) {
            return Some(say!(
                "{0} is not read, because recorded frames take its place.",
                key.name
            ));
        }
        let mut lanes = lanes_of(&scenario.given);
        if lanes.clone().any(|lane| lane.uses(key)) {
            let holds_three = |lane: LaneSettings| lane.settings.get(&VSYNC) == Vsync::Every(3);
            return (*key == VSYNC.spec && lanes.any(holds_three)).then(|| {
                say!("vsync=3 holds each frame for three refreshes. Triple buffering is buffers=3.")
            });
        }
        Some(match lanes.find(|lane| !lane.game_loop.is_visitors()).filter(|_| HAS_GPU) {
            Some(_) if needs_gpu && lanes_of(&scenario.given).all(|lane| lane.gpu().is_none()) => {
                say!("{0} is not read, because gpu is off.", key.name)
            }
            Some(_) if needs_gpu || *key == VSYNC.spec => {
                say!("{0} is not read in any lane's present mode.", key.name)
            }
            _ => say!("{0} is not read by any lane's loop, or by the scene.", key.name),
        })
    };
    keys().filter(is_given).filter_map(note).collect()
}
