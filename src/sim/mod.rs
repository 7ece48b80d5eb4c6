//! The simulated computer: what a loop's verbs cost, what the display shows, and the log of both.

mod display;
mod lane;
mod log;
mod machine;
mod presses;
mod processor;
mod run;
mod state;
mod trace;
mod watch;
mod workload;

pub(crate) use lane::Lane;
pub(crate) use log::{Activity, Frame, Mark, Phase, Recording, Totals};
pub(crate) use machine::Machine;
pub(crate) use presses::Response;
pub(crate) use processor::Processor;
pub(crate) use run::Run;
pub(crate) use trace::{Line, Verb};
pub(crate) use workload::Workload;
