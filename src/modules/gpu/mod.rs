//! The GPU, its swap chain and variable refresh: their keys, the pipeline panel, and verdicts on tearing and delay.
//!
//! The timing itself is part of the kernel, in `sim/display/`.

mod findings;
mod keys;
mod lane_names;
mod pipeline;
mod rules;

use super::module::Module;

pub(crate) const MODULE: Module = Module {
    keys: &[keys::GROUP],
    rules: Some(&rules::RULES),
    findings: &[findings::TORN],
    topics: &[&findings::DISPLAY],
    panels: &[&pipeline::PANEL],
    lane_naming: Some(lane_names::by_way_to_screen),
    ..Module::EMPTY
};
