//! A capture once it has been read: its frames, and what the file says beside them.

use super::format::Format;
use super::lengths::RATE_SYMBOL;
use super::presenting::Presenting;
use super::streams::Samples;
use crate::json::{Object, to_json};

pub struct Capture {
    pub(super) format: Format,
    pub(super) column: String,
    pub(super) columns: Vec<String>,
    pub(super) unit: &'static str,
    pub(super) stream: String,
    pub(super) streams: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(crate) samples: Option<Samples>,
    pub(crate) presenting: Option<Presenting>,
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
        self.unit == RATE_SYMBOL
    }

    /// The JSON of all but the frames: what was assumed, and what was skipped.
    pub fn about(&self) -> String {
        to_json(&Object(&[
            ("format", &self.format.name()),
            ("column", &self.column),
            ("columns", &self.columns),
            ("unit", &self.unit),
            ("stream", &self.stream),
            ("streams", &self.streams),
            ("sampled", &self.is_sampled()),
            ("sampledMs", &self.samples.and_then(|samples| samples.span_ms)),
            ("presenting", &self.presenting),
            ("warnings", &self.warnings),
        ]))
    }
}
