//! Figures and verdicts, read off a lane at its playhead.

mod readout;
mod summary;
mod verdict;

pub(crate) use readout::Readout;
pub(crate) use summary::{Figures, Summary};
pub(crate) use verdict::{Tone, Verdict, verdict};
