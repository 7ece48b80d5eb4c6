//! Panels with a row for each lane: a figure for each frame, and how evenly the picture moves.

mod frames;
mod motion;
mod rows;
mod strip;

use super::module::Module;

pub(crate) const MODULE: Module = Module {
    panels: &[
        &frames::FRAME_TIMES,
        &frames::UPDATES,
        &frames::LAG,
        &rows::panel("strip", strip::draw),
        &rows::panel("motion", motion::draw),
    ],
    ..Module::EMPTY
};
