//! Game loops, side by side on one simulated machine.
//!
//! ```
//! let report = looplab::simulate("loop=frame,catch-up render=19ms duration=1s", false)?;
//! assert!(report.contains("Runs too slow"));
//! # Ok::<(), looplab::ScenarioError>(())
//! ```

// The lean build leaves helpers of the tools behind; the default build still reports dead code.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

#[cfg(feature = "tools")]
mod capture;
mod json;
mod lessons;
mod lists;
mod loops;
mod metrics;
mod number;
mod scenario;
mod scenes;
mod sim;
mod stepper;
mod time;
mod view;
#[allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
mod web;
mod words;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub use capture::{CaptureError, CaptureReader};
pub use scenario::ScenarioError;
pub use stepper::Stepper;
#[doc(hidden)]
pub use web::Renderer;

use scenario::{Plan, Scenario};
use sim::{Recording, Run};
use time::Span;

/// Where an endless scenario stops when it has to finish.
const DEFAULT_DURATION: Span = Span::secs(10);

/// Runs a scenario to its end, and returns the JSON of its report. `rows` adds a row for each frame.
pub fn simulate(scenario: &str, rows: bool) -> Result<String, ScenarioError> {
    let plan = Plan::from(Scenario::parse(scenario)?);
    run_to(&plan, plan.base.duration().unwrap_or(DEFAULT_DURATION), rows)
}

fn run_to(plan: &Plan, end: Span, rows: bool) -> Result<String, ScenarioError> {
    plan.base.check_work(end, rows)?;
    let mut run = Run::new(plan, if rows { Recording::Rows } else { Recording::Nothing });
    run.advance(end, u64::MAX);
    Ok(metrics::report(&run, &plan.base, rows))
}
