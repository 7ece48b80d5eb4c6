//! Stepping through one lane's loop, line by line.

use super::code_step::{CodeStep, StepBy};
use super::playhead::Stepper;
use super::stop_search::StopSearch;
use crate::catalogue::LOOPS;
use crate::json::{Named, to_json};
use crate::keys::Choice;
use crate::loops::Local;
use crate::number::{readable, rounded};
use crate::record::record;
use crate::refusal::{ScenarioError, refuse};
use crate::time::Span;
use crate::view::Panel;
use wasm_bindgen::prelude::wasm_bindgen;

record! {
    struct Cursor as "Cursor" {
        lane: usize,
        /// Its loop's name.
        name: String,
        /// Of the loop's listing or the visitor's code, counted from 0.
        line: usize,
        time: String,
        /// By their names in the listing.
        variables: Named<String>,
        alpha: Option<f64>,
        frame: f64,
    }
}

fn precise(span: Span) -> String {
    if span.0.abs() < Span::secs(10).0 { rounded(span.as_ms(), 2) + " ms" } else { readable(span) }
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    pub fn set_code_lane(&mut self, lane: usize) -> Result<(), ScenarioError> {
        if lane >= self.run.lanes().len() {
            refuse!("There is no lane {0}.", lane.saturating_add(1));
        }
        (self.code_lane, self.lines_back, self.stop_search) = (lane, 0, None);
        Ok(())
    }

    /// The line under the cursor, while the code panel is open.
    pub fn cursor(&self) -> Option<Cursor> {
        let lane = self.run.lane(self.code_lane);
        let line = lane.lines().iter().rev().nth(self.lines_back)?;
        let game_loop = LOOPS[line.program];
        let (listing, config) = (game_loop.listing(), lane.config());
        let place = line.number.saturating_sub(listing.first_line) as usize;
        // The machine learns the size of an update only when it is asked for one.
        let in_scope = game_loop
            .locals
            .iter()
            .filter(|(name, local)| listing.knows(name, place, *local == Local::Dt));
        let value = |local| match local {
            Local::Elapsed => precise(line.elapsed),
            Local::Step => precise(config.step()),
            Local::Budget => precise(config.budget()),
            Local::Dt => precise(line.dt),
            Local::Alpha => rounded(line.alpha.unwrap_or_default(), 2),
        };
        let mut variables: Vec<_> = in_scope.map(|&(name, local)| (name, value(local))).collect();
        let watched = line.variables.iter().filter_map(|it| Some((it.name?, precise(it.shown))));
        variables.extend(watched);
        variables.extend(line.flag.map(|(name, on)| (name, to_json(&on))));
        Some(Cursor {
            lane: self.code_lane,
            name: game_loop.name.into(),
            line: place,
            time: precise(lane.time().since_start()),
            variables: Named(variables),
            alpha: line.alpha,
            frame: line.frame as f64,
        })
    }

    /// Pauses on the next or previous `"line"`, `"update"` or `"frame"` of the code lane.
    pub fn step_code(&mut self, by: &str, forward: bool) -> Result<(), ScenarioError> {
        let by = StepBy::read("step", by)?;
        if !self.view.panels.contains(&Panel::Code) {
            refuse!("step: the code panel is not open.");
        }
        self.pause();
        if self.is_working() {
            return Ok(());
        }
        if forward {
            self.stop_search =
                Some(StopSearch::StepCode(CodeStep::new(by, self.playhead, self.lines_back)));
            self.searched = None;
            self.work();
        } else {
            self.step_back(by);
        }
        Ok(())
    }
}

impl Stepper {
    fn step_back(&mut self, by: StepBy) {
        let lane = self.run.lane(self.code_lane);
        let lines = lane.lines();
        // The playhead may be partway through the cursor's line; going back then returns to that line's start.
        let partway = lines.last().is_some_and(|line| line.at < self.playhead);
        let before = (lines.len() + usize::from(partway)).saturating_sub(self.lines_back + 1);
        let place = lines[..before].iter().rposition(|line| by.stops_at(line)).unwrap_or(0);
        let Some(at) = lines.get(place).map(|line| line.at) else { return };
        let later_at_that_instant =
            lines[place + 1..].iter().take_while(|line| line.at == at).count();
        drop(lane);
        self.go_to(at);
        self.lines_back = later_at_that_instant;
    }
}
