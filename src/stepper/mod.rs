//! A run with a playhead: host timestamps in; pause, speed, seek and step.

mod code;
mod code_step;
mod direction;
mod edit;
#[cfg(feature = "full")]
mod failure;
mod hitch;
mod host_clock;
mod incident;
mod inspect;
#[cfg(feature = "full")]
mod link;
#[cfg(feature = "full")]
mod own_code;
#[cfg(feature = "tools")]
mod packing;
mod play;
mod playhead;
mod snapshot;
mod status;
mod stop_search;
#[cfg(feature = "full")]
mod tools;

pub use playhead::Stepper;
