//! The report that programs read.

mod lanes;
mod simulation;

pub(crate) use lanes::report;
pub(crate) use simulation::DEFAULT_DURATION;
#[allow(unreachable_pub, reason = "only the full build exports it")]
pub use simulation::Simulation;
