//! The report that programs read.

mod lanes;
mod simulation;

pub(crate) use lanes::report;
pub(crate) use simulation::DEFAULT_DURATION;
pub use simulation::Simulation;
