//! The checks of a visitor's own loop, such as "Same speed on every display".
//!
//! The loop is first run on a control machine, with nothing in its way. Each check then names some test machines, the
//! loop is run once on each, which gives a trial, and the check judges the worst of them. The code runs outside the
//! core, so a [`Suite`] says which scenario to run next and is handed each finished lane.
//! `docs/your-loop.md` lists the checks.

mod advice;
mod check;
mod disturbed;
mod frame_cap;
mod halt;
mod machine;
mod recovery;
mod rules;
mod steady;
mod suite;
#[cfg(test)]
mod tests;
mod trial;
mod verdict;

pub(crate) use suite::{CheckResult, CheckResults, MissingCall, Suite};
