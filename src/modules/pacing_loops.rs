//! Textbook loops that differ in how they cap their frames, or in what they make of a noisy clock.

use super::module::Module;
use crate::loops::*;

pub(crate) const MODULE: Module = Module {
    loops: &[
        &inverted_sleep::LOOP,
        &raf_cap::LOOP,
        &raf_deadline::LOOP,
        &snap::LOOP,
        &smooth::LOOP,
    ],
    ..Module::EMPTY
};
