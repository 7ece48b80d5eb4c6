//! The way from a finished render to the screen: the GPU, its swap chain, and scan-out.

pub(super) mod flip;
pub(super) mod gpu;
#[cfg(test)]
mod laws;
pub(super) mod pacing;
pub(super) mod presenter;
pub(super) mod screen;
pub(super) mod swap_chain;
