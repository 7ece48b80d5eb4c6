//! The game that a visitor plays, and the button that goes back to what went wrong in it.

use super::module::Module;
use crate::scenes::runner;

pub(crate) const MODULE: Module =
    Module { controls: &["failure"], ..Module::of_scene(&[&runner::SCENE]) };
