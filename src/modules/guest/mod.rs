//! `loop=yours`: a visitor's own JavaScript, which runs in a worker while its lane replays the calls.

mod packing;
mod yours;

use super::module::Module;
use crate::stepper::CodeCodec;

pub(crate) const MODULE: Module = Module {
    loops: &[&yours::LOOP],
    keys: &[yours::KEYS],
    rules: Some(&yours::RULES),
    findings: &[yours::STOPPED],
    ..Module::EMPTY
};

/// It stands apart because it brings a compressor.
pub(crate) const CODE_IN_LINKS: Module = Module {
    code_codec: Some(&CodeCodec { pack: packing::packed, unpack: packing::unpacked }),
    ..Module::EMPTY
};
