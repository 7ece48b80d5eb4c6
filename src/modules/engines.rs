//! Models of real engines' loops. `docs/engines.md` gives the evidence for each.

use super::module::Module;
use crate::loops::engines::*;

pub(crate) const MODULE: Module = Module {
    loops: &[
        &unity::LOOP,
        &godot::LOOP,
        &bevy::LOOP,
        &monogame::LOOP,
        &phaser::LOOP,
        &mainloop::LOOP,
        &pixi::LOOP,
        &matter::LOOP,
    ],
    ..Module::EMPTY
};
