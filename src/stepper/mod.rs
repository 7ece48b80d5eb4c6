//! The stepper plays a run against a browser's animation frames, and lets a visitor pause, seek, step and edit it.
//!
//! It is made of parts that each keep their own state: the `Playhead`, `Playback`, the `CodeCursor`, the
//! `IncidentFinder` and a few smaller ones. No part knows the `Stepper`, which only coordinates them, in three
//! files: `controller` for commands, `queries` for questions, and `saving` for links.

mod code_cursor;
mod code_step;
mod controller;
mod edits;
mod frame_picker;
mod hitch;
mod host_clock;
mod incident_search;
mod incidents;
mod link;
mod playback;
mod playhead;
mod queries;
mod readouts;
mod saving;
mod snapshot;
mod transport;
mod view_state;

pub(crate) use code_cursor::Cursor;
pub use controller::Stepper;
pub(crate) use frame_picker::Tip;
pub(crate) use link::CodeCodec;
pub(crate) use queries::Dragged;
pub(crate) use readouts::{LaneReadouts, Readouts};
pub(crate) use saving::{Attributes, Shared};
pub(crate) use snapshot::{LaneSnapshot, Setting, Snapshot};
pub(crate) use transport::{Progress, Transport};
