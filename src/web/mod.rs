//! Every wasm export, each a thin wrapper, and the canvas renderer.

#[cfg(feature = "full")]
mod call_delivery;
mod canvas;
#[cfg(feature = "tools")]
mod capture;
#[cfg(feature = "tools")]
mod checks;
mod exports;
#[cfg(feature = "full")]
mod full_stepper;
#[cfg(feature = "tools")]
mod game;
#[cfg(feature = "tools")]
mod guest_browser;
mod records;
#[cfg(feature = "full")]
mod shape_counts;
#[cfg(feature = "full")]
mod simulation;
mod stepper;
#[cfg(feature = "tools")]
mod tables;
mod typesetter;

pub use canvas::Renderer;
pub use stepper::JsStepper;
#[cfg(feature = "tools")]
pub use tables::catalogue;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();
