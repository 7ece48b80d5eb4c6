//! The diagnosis of a capture: what is wrong with a real game's frames, and what might help.
//!
//! A [`Study`] measures the frames once, and cuts them into stretches. A [`Diagnosis`] reads its findings off a study, and
//! tries advice on the lanes that replay the capture. A [`Comparison`] sets two studies side by side.
//! `docs/diagnosis.md` gives the rules in words.

mod advice;
mod bottleneck;
mod cadence;
mod cause;
mod comparison;
mod cuts;
mod diagnosis;
mod facts;
mod findings;
mod generated;
mod hitches;
mod lane;
mod late;
mod load;
mod pace;
mod phrases;
mod refresh;
mod replay;
mod screen;
mod slowdown;
mod statistics;
mod stills;
mod stretch;
mod study;
mod summary;
mod survey;
mod tick;
mod uneven;
mod walls;
mod wording;

pub(crate) use advice::{Advice, Change};
pub(crate) use bottleneck::Bottleneck;
pub(crate) use comparison::{Comparison, ComparisonRow, Percentile};
pub(crate) use diagnosis::{AdviceTrial, AdvisedFinding, Diagnosed, Diagnosis, FrameRange};
pub(crate) use facts::Fact;
pub(crate) use lane::{Lane, LaneOutcome, LaneSetting};
pub(crate) use refresh::live_refresh_hz;
pub(crate) use replay::{Replay, live_start};
pub(crate) use study::{Measured, Study};
pub(crate) use summary::StretchSummary;
pub(crate) use walls::SafeWalls;

#[cfg(test)]
mod tests;
