//! A capture once it has been read: its frames, and what the file says beside them.

use super::error::{CaptureError, reject};
use super::format::Format;
use super::presenting::Presenting;
use super::streams::Samples;
use super::timings::Timings;
use super::units::Unit;
use crate::json::{Object, to_json};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Capture {
    pub(super) format: Format,
    pub(super) column: String,
    pub(super) columns: Vec<String>,
    pub(super) unit: Unit,
    pub(super) stream: String,
    pub(super) streams: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// The game drew to another swap chain at the same time, and nobody chose between them.
    pub(crate) omits_swap_chain: bool,
    pub(crate) samples: Option<Samples>,
    pub(crate) presenting: Option<Presenting>,
    pub(crate) timings: Timings,
    /// There is at least one, and not all are zero.
    pub frame_ms: Vec<f64>,
}

impl Capture {
    /// Whether the rows are samples taken at an interval, and not every frame once.
    pub(crate) fn is_sampled(&self) -> bool {
        self.samples.is_some()
    }

    /// Whether the file gave frame rates, and not times.
    pub(crate) fn is_of_rates(&self) -> bool {
        self.unit == Unit::Rate
    }

    /// Far smaller than the file, for a page to keep until its tab is closed.
    #[doc(hidden)]
    pub fn saved(&self) -> Vec<u8> {
        // Writing to memory cannot fail.
        postcard::to_allocvec(self).unwrap_or_default()
    }

    /// The capture that [`Capture::saved`] gave these bytes for.
    #[doc(hidden)]
    pub fn restored(saved: &[u8]) -> Result<Capture, CaptureError> {
        match postcard::take_from_bytes::<Capture>(saved) {
            Ok((capture, [])) if !capture.frame_ms.is_empty() => Ok(capture),
            _ => reject!(
                "The frames that this tab kept cannot be read any more. Load the file again."
            ),
        }
    }

    /// Whether its source draws only when something changes, so that a long frame may be a pause.
    pub(crate) fn draws_on_change(&self) -> bool {
        self.format.logs_drawings()
    }

    /// Whether its source logs the work of the CPU and the GPU in columns that are not read.
    pub(crate) fn has_unread_timings(&self) -> bool {
        self.format == Format::Unreal
    }

    /// The JSON of all but the frames: what was assumed, and what was skipped.
    pub fn about(&self) -> String {
        to_json(&Object(&[
            ("format", &self.format.name()),
            ("column", &self.column),
            ("columns", &self.columns),
            ("unit", &self.unit.symbol()),
            ("stream", &self.stream),
            ("streams", &self.streams),
            ("sampled", &self.is_sampled()),
            ("sampledMs", &self.samples.and_then(|samples| samples.span_ms)),
            ("presenting", &self.presenting),
            ("warnings", &self.warnings),
        ]))
    }
}
