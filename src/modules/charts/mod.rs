//! Panels with a row for each lane: a figure for each frame, how evenly the picture moves, and the rates just now.

mod frames;
mod motion;
mod rows;
mod strip;

use super::module::Module;
use crate::view::Panel;

pub(crate) const MODULE: Module = Module {
    panels: &[
        &frames::FRAME_TIMES,
        &frames::UPDATES,
        &frames::LAG,
        &rows::panel("strip", strip::draw),
        &rows::panel("motion", motion::draw),
        &Panel::in_html("readouts"),
    ],
    ..Module::EMPTY
};
