//! The games that the loops play. Each folder has a scene's keys, controls and verdict, its model, and its drawing.

mod keys;
mod kind;
mod presses;
mod shot;

#[cfg(feature = "full")]
pub(crate) mod camera;
#[cfg(feature = "full")]
pub(crate) mod crowd;
pub(crate) mod input;
pub(crate) mod jump;
#[cfg(feature = "full")]
pub(crate) mod lifecycle;
pub(crate) mod race;
#[cfg(feature = "full")]
pub(crate) mod runner;
#[cfg(feature = "full")]
pub(crate) mod steering;
pub(crate) mod wall;

pub(crate) use kind::{ActionKind, Control, SceneKind};
pub(crate) use shot::Shot;
