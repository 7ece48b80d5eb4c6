//! The wasm exports beside `Stepper`, and the canvas renderer.

mod canvas;
mod exports;
#[cfg(feature = "workshop")]
mod pilot;
#[cfg(feature = "tools")]
mod tables;
mod typesetter;

pub use canvas::Renderer;
#[cfg(feature = "tools")]
pub use tables::catalogue;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();
