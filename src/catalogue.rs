//! The one list of loops, scenes and keys.

use crate::keys::common::*;
use crate::keys::gpu::*;
use crate::keys::{Choice, Key, Spec};
use crate::loops::engines::*;
use crate::loops::*;
use crate::scenes::*;
use std::sync::LazyLock;

pub(crate) const LOOPS: &[&LoopKind] = &[
    &frame::LOOP,
    &variable::LOOP,
    &capped::LOOP,
    &substep::LOOP,
    &semi_fixed::LOOP,
    &catch_up::LOOP,
    &interpolate::LOOP,
    &extrapolate::LOOP,
    &inverted_sleep::LOOP,
    &raf_cap::LOOP,
    &raf_deadline::LOOP,
    &snap::LOOP,
    &smooth::LOOP,
    &unity::LOOP,
    &godot::LOOP,
    &bevy::LOOP,
    &monogame::LOOP,
    &phaser::LOOP,
    &mainloop::LOOP,
    &pixi::LOOP,
    &matter::LOOP,
    #[cfg(feature = "full")]
    &yours::LOOP,
];

pub(crate) const SCENES: &[&SceneKind] = &[
    &race::SCENE,
    &wall::SCENE,
    &jump::SCENE,
    #[cfg(feature = "full")]
    &camera::SCENE,
    &input::SCENE,
    #[cfg(feature = "full")]
    &lifecycle::SCENE,
    #[cfg(feature = "full")]
    &steering::SCENE,
    #[cfg(feature = "full")]
    &crowd::SCENE,
    #[cfg(feature = "full")]
    &runner::SCENE,
];

/// Lets a key choose among the entries of a list, by name.
macro_rules! chosen_by_name {
    ($kind:ty, $list:ident) => {
        impl Choice for &'static $kind {
            const WORDS: &[&str] = &{
                let (mut names, mut place) = ([""; $list.len()], 0);
                while place < names.len() {
                    names[place] = $list[place].name;
                    place += 1;
                }
                names
            };
            const ALL: &[Self] = $list;
        }

        impl PartialEq for $kind {
            fn eq(&self, other: &$kind) -> bool {
                self.name == other.name
            }
        }
    };
}

chosen_by_name!(LoopKind, LOOPS);
chosen_by_name!(SceneKind, SCENES);

pub(crate) static LOOP: Key<&LoopKind> =
    Key::choice("loop", "Loop", "catch-up").help("The game loop. It is live in the runner.");
pub(crate) static SCENE: Key<&SceneKind> =
    Key::choice("scene", "Scene", "race").shared().help("The game that every lane plays.");

/// Every key, under its heading in the sandbox and the reference page. The order is that of canonical text.
pub(crate) static GROUPS: &[(&str, &[&Spec])] = &[
    ("Run", &[&SCENE.spec, &DURATION.spec, &SEED.spec]),
    (
        "Loop",
        &[
            &LOOP.spec,
            &FPS.spec,
            &TICK.spec,
            &CLAMP.spec,
            &MAX_STEPS.spec,
            &SUBSTEPS.spec,
            &TIME_SCALE.spec,
        ],
    ),
    ("Machine", &[&UPDATE.spec, &RENDER.spec, &CPU.spec, &JITTER.spec]),
    ("Display", &[&REFRESH.spec, &VSYNC.spec]),
    #[cfg(feature = "full")]
    ("GPU", &[&GPU.spec, &PRESENT.spec, &BUFFERS.spec, &IN_FLIGHT.spec, &VRR.spec, &WAIT.spec]),
    (
        "Workload",
        &[&HITCH.spec, &HIDDEN.spec, &LOAD.spec, &FRAMES.spec, &PRESS_EVERY.spec, &ACTIONS.spec],
    ),
    (
        "System",
        &[
            &TIMER.spec,
            &CLOCK.spec,
            &NOISE.spec,
            &INPUT.spec,
            &INPUT_DELAY.spec,
            &RENDER_THREAD.spec,
            &SCRIPTS.spec,
            &CALL_COST.spec,
        ],
    ),
    ("Scene", race::SCENE.keys),
    ("Scene", wall::SCENE.keys),
    ("Scene", jump::SCENE.keys),
    #[cfg(feature = "full")]
    ("Scene", camera::SCENE.keys),
    #[cfg(feature = "full")]
    ("Scene", steering::SCENE.keys),
    #[cfg(feature = "full")]
    ("Scene", crowd::SCENE.keys),
    #[cfg(feature = "full")]
    ("Scene", lifecycle::SCENE.keys),
];

/// Scenes share some keys, which are listed where they first appear.
static KEYS: LazyLock<Vec<&Spec>> = LazyLock::new(|| {
    let mut keys = Vec::new();
    for &key in GROUPS.iter().flat_map(|(_, keys)| *keys) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
});

/// Each key once, in canonical order.
pub(crate) fn keys() -> impl Iterator<Item = &'static Spec> + Clone {
    KEYS.iter().copied()
}

/// Whether a lane with this loop and scene makes any use of `key`. One that none claims is the machine's.
pub(crate) fn is_used(key: &Spec, game_loop: &LoopKind, scene: &SceneKind) -> bool {
    if game_loop.is_visitors() && [&VSYNC.spec, &RENDER_THREAD.spec].contains(&key) {
        return false;
    }
    let mut claims = LOOPS.iter().map(|kind| kind.reads).chain(SCENES.iter().map(|kind| kind.keys));
    game_loop.reads.contains(&key)
        || scene.keys.contains(&key)
        || !claims.any(|keys| keys.contains(&key))
}

/// The scenes' own actions.
pub(crate) fn actions() -> impl Iterator<Item = &'static ActionKind> {
    SCENES.iter().flat_map(|scene| scene.actions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::Value;

    #[test]
    fn every_key_that_a_loop_or_scene_names_is_listed_once() {
        let named = LOOPS.iter().flat_map(|kind| kind.reads);
        for key in named.chain(SCENES.iter().flat_map(|kind| kind.keys)) {
            assert!(keys().any(|listed| listed == *key), "{}", key.name);
        }
        for key in keys() {
            assert_eq!(keys().filter(|other| other.name == key.name).count(), 1, "{}", key.name);
            assert!(key.may_be_off || key.default != Value::Off, "{} has no default", key.name);
        }
    }

    #[test]
    fn a_key_is_used_by_those_that_claim_it_or_else_by_all() {
        let used = |key| is_used(key, &variable::LOOP, &wall::SCENE);
        assert!(used(&CLAMP.spec) && used(wall::SCENE.keys[1]) && used(&RENDER.spec));
        assert!(!used(&TICK.spec) && !used(jump::SCENE.keys[0]));
    }
}
