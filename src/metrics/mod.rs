//! Figures and verdicts, read off a lane at its playhead.

mod readout;
mod report;
mod summary;
mod verdict;

pub(crate) use readout::Readout;
pub(crate) use report::report;
pub(crate) use summary::Summary;
pub(crate) use verdict::{Tone, Verdict, verdict};

/// Report fields by name. `docs/reports.md` describes them.
pub(crate) type Figures = Vec<(&'static str, f64)>;
