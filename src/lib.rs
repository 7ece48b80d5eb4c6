//! Game loops, side by side on one simulated machine.
//!
//! ```
//! let report = looplab::simulate("loop=frame,catch-up render=19ms duration=1s", false)?;
//! assert!(report.contains("Runs too slow"));
//! # Ok::<(), looplab::ScenarioError>(())
//! ```

// The smaller builds leave helpers behind; the default build still reports dead code.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

mod builds;
mod capture;
mod catalogue;
mod draw;
mod json;
mod judge;
mod keys;
mod lessons;
mod loops;
mod modules;
mod number;
mod record;
mod refusal;
mod report;
mod scenario;
mod scenes;
mod sim;
mod stepper;
mod time;
mod view;
#[allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
mod web;
mod words;

#[doc(hidden)]
pub use capture::{Capture, CaptureError, CaptureReader};
pub use refusal::ScenarioError;
pub use stepper::Stepper;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use web::catalogue;
#[doc(hidden)]
pub use {report::Simulation, web::JsStepper, web::Renderer};

/// Runs a scenario to its end, and returns the JSON of its report. `rows` adds a row for each frame.
pub fn simulate(scenario: &str, rows: bool) -> Result<String, ScenarioError> {
    let mut simulation = report::Simulation::of(scenario, rows)?;
    if simulation.has_visitors_lane() {
        refusal::refuse!(
            "loop=yours runs JavaScript, so it needs the package and its code option."
        );
    }
    while simulation.advance() {}
    Ok(simulation.report())
}
