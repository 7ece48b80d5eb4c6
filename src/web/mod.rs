//! The wasm exports beside `Stepper`, and the canvas renderer.

mod canvas;
#[cfg(feature = "tools")]
mod checks;
mod exports;
#[cfg(feature = "tools")]
mod guest_browser;
#[cfg(feature = "full")]
mod tables;
mod typesetter;

pub use canvas::Renderer;
#[cfg(feature = "full")]
pub use tables::catalogue;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();
