//! The verdicts on what frames cost: the player's wait, and the machine's work.

use super::module::Module;
use crate::judge::Topic;

pub(crate) const MODULE: Module =
    Module { topics: &[&Topic::LATENCY, &Topic::CPU], ..Module::EMPTY };
