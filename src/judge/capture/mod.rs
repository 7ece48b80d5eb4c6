//! The diagnosis of a capture: what is wrong with a real game's frames, and what might help.
//!
//! A [`Study`] measures the frames once. A [`Diagnosis`] reads its findings off a study, and tries advice on the lanes
//! that replay the capture. `docs/diagnosis.md` gives the rules in words.

mod advice;
mod bottleneck;
mod comparison;
mod diagnosis;
mod findings;
mod lane;
mod refresh;
mod replay;
mod statistics;
mod study;
mod survey;
mod walls;
mod wording;

pub(crate) use advice::{Advice, Change};
pub(crate) use bottleneck::Bottleneck;
pub(crate) use comparison::{ComparisonRow, Fact};
pub(crate) use diagnosis::{AdviceTrial, AdvisedFinding, Diagnosed, Diagnosis, Stretch};
pub(crate) use lane::{Lane, LaneOutcome, LaneSetting};
pub(crate) use refresh::live_refresh_hz;
pub(crate) use replay::{Replay, live_start};
pub(crate) use statistics::Statistics;
pub(crate) use study::Study;
pub(crate) use walls::SafeWalls;

#[cfg(test)]
mod tests;
