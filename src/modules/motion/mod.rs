//! Two panels that show how evenly the picture moves.

mod graph;
mod strip;

use super::module::Module;
use crate::view::rows;

pub(crate) const MODULE: Module = Module {
    panels: &[&rows::panel("strip", strip::draw), &rows::panel("motion", graph::draw)],
    ..Module::EMPTY
};
