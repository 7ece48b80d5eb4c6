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

pub use lane::Lane;
pub use log::{Activity, Frame, Mark, Phase, Recording, Totals};
pub use machine::Machine;
pub use presses::Response;
pub use processor::Processor;
pub use run::Run;
pub use trace::{Line, Verb};
pub use workload::Workload;
