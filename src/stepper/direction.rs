//! What an author directs: the lanes' names, the moment and line to open on, and what glows.

use super::playhead::Stepper;
use crate::draw::Marker;
use crate::keys::Choice;
use crate::refusal::{Checked, ScenarioError, normalised, quoted, refuse};
use crate::scenario::read_instant;
use crate::sim::Activity;
use crate::time::Instant;
use crate::view::read_labels;
use wasm_bindgen::prelude::wasm_bindgen;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Names the lanes, from a comma list. An empty entry leaves a lane its own name.
    pub fn set_labels(&mut self, list: &str) -> Result<(), ScenarioError> {
        self.view.labels = read_labels(list, self.run.lanes().len())?;
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }

    /// A time or `end`, in ms. `subject` is what a refusal calls the place where `text` was found.
    pub fn moment(&self, subject: &str, text: &str) -> Result<f64, ScenarioError> {
        Ok(self.read_moment(subject, text)?.as_ms())
    }

    /// Goes to a [`Stepper::moment`]. As with a link's, none is too far away.
    pub fn open_at(&mut self, text: &str) -> Result<(), ScenarioError> {
        self.go_to(self.read_moment("at", text)?);
        Ok(())
    }

    /// `2` opens the code of lane 2, and `2:1` stands one line before that lane's newest at the playhead.
    pub fn set_cursor(&mut self, text: &str) -> Result<(), ScenarioError> {
        let (lane, back) = text.split_once(':').unwrap_or((text, "0"));
        let (Ok(lane @ 1..), Ok(back)) = (lane.trim().parse::<u16>(), back.trim().parse::<u16>())
        else {
            refuse!("cursor: cannot read {0}. Use a lane's number, such as 2.", quoted(text));
        };
        self.set_code_lane(usize::from(lane - 1))?;
        self.lines_back = back.into();
        Ok(())
    }

    /// Makes the marks of one kind glow, or none.
    pub fn light(&mut self, mark: Option<String>) -> Result<(), ScenarioError> {
        self.view.lit = mark.map(|mark| Marker::read("light", &mark)).transpose()?;
        Ok(())
    }

    /// Refuses a mark that this figure cannot light.
    pub fn check_mark(&self, mark: &str) -> Result<(), ScenarioError> {
        match Marker::read("light", mark)? {
            Marker::Lane(lane) if lane >= self.run.lanes().len() => {
                refuse!("There is no lane {0}.", lane + 1)
            }
            _ => Ok(()),
        }
    }

    /// What a lane's main thread is doing at the playhead: `update`, `render` or `wait`.
    pub fn doing(&self, lane: usize) -> Option<String> {
        let lane = self.run.lanes().nth(lane)?;
        let phase = lane.threads()[0].iter().rev().find(|phase| phase.start <= self.playhead)?;
        let word = match phase.activity {
            _ if phase.end < self.playhead => "wait",
            Activity::Update | Activity::Logic => "update",
            Activity::Render => "render",
            Activity::Sleep | Activity::Wait => "wait",
        };
        Some(word.into())
    }
}

impl Stepper {
    fn read_moment(&self, subject: &str, text: &str) -> Checked<Instant> {
        let time =
            if normalised(text) == "end" { self.outcome() } else { read_instant(subject, text)? };
        self.plan.check_within(subject, time)?;
        Ok(time)
    }
}
