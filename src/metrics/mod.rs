//! Figures and verdicts, read off a lane at its playhead.

mod readout;
mod report;
mod summary;
mod verdict;

pub use readout::Readout;
pub use report::report;
pub use summary::Summary;
pub use verdict::{Tone, Verdict, verdict};

/// Report fields by name.
pub type Figures = Vec<(&'static str, f64)>;
