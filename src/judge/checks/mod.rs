//! The checks of a visitor's own loop, such as "Same speed on every display".
//!
//! A check names some test machines. The loop is run once on each, which gives a trial, and the check judges the
//! worst of them. The code runs outside the core, so a [`Suite`] says which scenario to run next and is handed each
//! finished lane. `docs/your-loop.md` lists the checks.

mod check;
mod frame_cap;
mod machine;
mod rules;
mod suite;
mod trial;

pub(crate) use suite::{CheckResult, CheckResults, MissingCall, Suite};
