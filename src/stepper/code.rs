//! Stepping through one lane's loop, line by line.

use super::{SEEK_FUEL, Stepper};
use crate::json::Json;
use crate::number::{readable, rounded};
use crate::sim::{Line, Verb};
use crate::time::Span;
use wasm_bindgen::prelude::wasm_bindgen;

/// How many of the lane's wakes one step looks through: a loop may go a long time without an update.
const MOST_WAKES: usize = 20_000;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    pub fn set_code_lane(&mut self, lane: usize) {
        self.code_lane = lane.min(self.run.lanes.len() - 1);
        self.lines_back = 0;
    }

    /// JSON of the line under the cursor, while the code panel is open.
    pub fn cursor(&self) -> Option<String> {
        let lane = self.run.lanes[self.code_lane].read();
        let line = lane.log.lines.iter().rev().nth(self.lines_back)?;
        let (first_line, listing) = lane.state.settings.game_loop().listing();
        let precise = |span: Span| {
            if span.0.abs() < Span::secs(10).0 {
                rounded(span.as_ms(), 2) + " ms"
            } else {
                readable(span)
            }
        };
        let mut variables = vec![
            ("dt", Json::text(&precise(line.dt))),
            ("now", Json::text(&precise(self.run.time))),
        ];
        for variable in
            line.variables.iter().filter(|variable| !matches!(variable.name, "" | "previous"))
        {
            variables.push((variable.name, Json::text(&precise(variable.shown))));
        }
        variables.extend(line.flag.map(|(name, on)| (name, Json::text(&Json::flag(on).0))));
        let cursor = Json::object(&[
            ("lane", Json::number(self.code_lane as f64)),
            ("listing", Json::text(listing)),
            ("line", Json::number(line.number.saturating_sub(first_line).into())),
            ("variables", Json::object(&variables)),
            ("alpha", Json::optional(line.alpha)),
            ("frame", Json::number(line.frame as f64)),
        ]);
        Some(cursor.0)
    }

    /// Pauses on the next or previous `"line"`, `"update"` or `"frame"` of the code lane.
    pub fn step_code(&mut self, unit: &str, forward: bool) {
        self.pause();
        if self.is_seeking() {
            return;
        }
        let is_stop = |line: &Line| match unit {
            "update" => line.verb == Verb::Update,
            "frame" => line.verb == Verb::Input,
            _ => true,
        };
        if forward { self.step_forward(&is_stop) } else { self.step_back(&is_stop) }
    }
}

impl Stepper {
    fn step_forward(&mut self, is_stop: &dyn Fn(&Line) -> bool) {
        let (mut unseen, started_at) = (self.lines_back, self.playhead);
        for _ in 0..MOST_WAKES {
            let lane = self.run.lanes[self.code_lane].read();
            let lines = &lane.log.lines;
            if let Some(place) =
                lines[lines.len() - unseen.min(lines.len())..].iter().position(is_stop)
            {
                self.lines_back = unseen - 1 - place;
                return;
            }
            let (wake, before) = (lane.wake.min(self.end()), self.playhead);
            drop(lane);
            self.set_playhead(wake);
            self.run.advance(self.playhead, SEEK_FUEL);
            if wake <= before || self.is_seeking() || wake - started_at > Span::secs(3600) {
                return;
            }
            unseen = self.run.lanes[self.code_lane]
                .read()
                .log
                .lines
                .since(|line| line.at <= before)
                .count();
        }
    }

    fn step_back(&mut self, is_stop: &dyn Fn(&Line) -> bool) {
        let lane = self.run.lanes[self.code_lane].read();
        let lines = &lane.log.lines;
        // The playhead may be partway through the cursor's line; going back then returns to that line's start.
        let partway = lines.last().is_some_and(|line| line.at < self.playhead);
        let before = (lines.len() + usize::from(partway)).saturating_sub(self.lines_back + 1);
        let place = lines[..before].iter().rposition(is_stop).unwrap_or(0);
        let Some(at) = lines.get(place).map(|line| line.at) else { return };
        let later_at_that_instant =
            lines[place + 1..].iter().take_while(|line| line.at == at).count();
        drop(lane);
        self.go_to(at);
        self.lines_back = later_at_that_instant;
    }

    /// Updates that cost nothing finish at the instant they start, so the cursor may stand before them.
    pub(super) fn updates_after_cursor(&self) -> usize {
        let lane = self.run.lanes[self.code_lane].read();
        lane.log
            .lines
            .iter()
            .rev()
            .take(self.lines_back + 1)
            .skip(1)
            .filter(|line| line.verb == Verb::Update)
            .count()
    }
}
