//! A run that is not drawn, worked through to its end a slice at a time.

use super::lanes::{Row, report, rows_of};
use crate::json::to_json;
use crate::metrics::Topic;
use crate::refusal::ScenarioError;
use crate::scenario::{Plan, Scenario, parse};
use crate::sim::{Fate, Fuel, Recording, Run};
use crate::time::{Instant, Span};
use wasm_bindgen::prelude::wasm_bindgen;

/// Where an endless scenario stops when it has to finish.
pub(crate) const DEFAULT_DURATION: Span = Span::secs(10);

#[cfg_attr(feature = "tools", wasm_bindgen)]
#[allow(unreachable_pub, reason = "only the full build exports it")]
pub struct Simulation {
    scenario: Scenario,
    run: Run,
    end: Instant,
}

#[cfg_attr(feature = "tools", wasm_bindgen)]
#[allow(unreachable_pub, reason = "only the full build exports it")]
impl Simulation {
    /// `rows` keeps a row for each frame.
    pub fn of(scenario: &str, rows: bool) -> Result<Simulation, ScenarioError> {
        let scenario = parse(scenario)?;
        let end = Instant::at(scenario.duration().unwrap_or(DEFAULT_DURATION));
        let plan = Plan::from(scenario);
        plan.work(Instant::START..end).check(end.since_start(), rows)?;
        Ok(Simulation::until(&plan, end, rows))
    }

    /// Does a few milliseconds of work. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.run.advance(self.end, &mut Fuel::slice());
        !self.run.is_at(self.end)
    }

    /// JSON: for each lane, the rows that can no longer change. The report leaves these out, so that a
    /// long run never holds them all.
    pub fn take_rows(&mut self) -> String {
        let lanes: Vec<_> = self.run.lanes().collect();
        let settled = lanes.iter().map(|lane| {
            rows_of(lane).take_while(|Row(_, fate)| *fate != Fate::Waiting).collect::<Vec<_>>()
        });
        let rows: Vec<Vec<Row>> = settled.collect();
        let json = to_json(&rows);
        let lasts: Vec<_> = rows.iter().map(|rows| rows.last().map(|row| row.0.index)).collect();
        drop(lanes);
        for (lane, last) in lasts.into_iter().enumerate() {
            self.run.forget_frames_before(lane, last.map_or(0, |index| index + 1));
        }
        json
    }

    /// The JSON of the report so far.
    pub fn report(&self) -> String {
        report(&self.run, &self.scenario, Topic::Auto, self.run.recording() == Recording::Frames)
    }
}

impl Simulation {
    pub(crate) fn until(plan: &Plan, end: Instant, rows: bool) -> Simulation {
        let run = plan.start(if rows { Recording::Frames } else { Recording::Nothing });
        Simulation { scenario: plan.base.clone(), run, end }
    }
}
