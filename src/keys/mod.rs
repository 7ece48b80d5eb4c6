//! How a setting is declared and read with its type, and the keys that belong to no one scene.

pub(crate) mod common;
mod key;
mod quantity;
mod settings;
mod spec;

pub(crate) use key::{Choice, Key, choices};
pub(crate) use quantity::{HOUR_MS, Quantity, Unit};
pub(crate) use settings::{Given, Settings};
pub(crate) use spec::{KeyGroup, Kind, Lanes, List, Preset, Spec, Value};
