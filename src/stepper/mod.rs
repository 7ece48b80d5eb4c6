//! A run with a playhead: host timestamps in; pause, speed, seek and step.

mod code;
mod direction;
mod edit;
mod errand;
#[cfg(feature = "tools")]
mod failure;
mod hitch;
mod host_clock;
mod incident;
mod inspect;
#[cfg(feature = "tools")]
mod link;
#[cfg(feature = "tools")]
mod own_code;
#[cfg(feature = "workshop")]
mod packing;
mod play;
mod playhead;
mod snapshot;
mod status;
mod stride;
#[cfg(feature = "tools")]
mod tools;

pub use playhead::Stepper;
