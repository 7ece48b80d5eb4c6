//! A hitch timed to show something. At a random moment it would almost never send the ball through the wall.

use super::edit::appended;
use super::{SEEK_FUEL, Stepper};
use crate::scenario::{Checked, Key, Plan, ScenarioError, Unit, refuse};
use crate::scenes::wall::Court;
use crate::time::Span;
use wasm_bindgen::prelude::wasm_bindgen;

const USUAL_LENGTH: Span = Span::ms(150);
const LONGEST: Span = Span::secs(3);
/// Time for the eye to get from the button to the stage.
const NOTICE: Span = Span::ms(150);
/// How long before the ball would touch the wall the hitch begins.
const APPROACH: Span = Span::ms(70);
const LONGEST_WAIT: Span = Span::secs(4);
const AFTERMATH: Span = Span::ms(250);

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Adds a hitch and plays. If the run would end too soon to show it, the run starts again with this hitch alone.
    pub fn cause_hitch(&mut self) -> Result<(), ScenarioError> {
        if self.run.workload.is_replay() {
            refuse!("Recorded frames take the place of hitches. Set frames to off to cause one.");
        }
        let (mut at, mut length) = self.aim();
        if at + length + AFTERMATH > self.end() {
            let (plan, playhead, duration) = (self.plan.clone(), self.playhead, self.end());
            self.load(
                self.current().edited("hitch=off duration=default", None)?.into(),
                Span::ZERO,
            );
            (at, length) = self.aim();
            let duration = Unit::Time.print(duration.max(at + length + AFTERMATH).0);
            let next = self
                .with_hitch(at, length)
                .and_then(|next| next.base.edited(&format!("duration={duration}"), None));
            let next = next.inspect_err(|_| self.load(plan, playhead))?;
            self.load(next.into(), Span::ZERO);
        } else {
            self.revise(self.with_hitch(at, length)?);
        }
        self.play();
        Ok(())
    }
}

impl Stepper {
    fn with_hitch(&self, at: Span, length: Span) -> Checked<Plan> {
        let entry = format!("{}@{}", Unit::Time.print(length.0), Unit::Time.print(at.0));
        Plan {
            base: appended(&self.plan.base, Key::Hitch, &entry)?,
            changes: self.plan.changes.clone(),
        }
        .checked()
    }

    /// A start and a length, found by looking ahead at the lane most likely to tunnel.
    fn aim(&mut self) -> (Span, Span) {
        let earliest = (self.playhead + NOTICE).whole(Span::ms(1));
        let steps_by_the_clock = |lane: &crate::sim::Lane| {
            !lane.read().state.settings.reads(Key::Tick)
                && lane.read().state.settings.reads(Key::Clamp)
        };
        let lane = self.run.lanes.iter().position(steps_by_the_clock).unwrap_or(0);
        let settings = self.run.lanes[lane].read().state.settings.clone();
        if !settings.reads(Key::WallAt) || self.is_seeking() {
            return (
                earliest.max(self.end().min(Span::secs(1)) / 3).whole(Span::ms(1)),
                USUAL_LENGTH,
            );
        }
        let (court, speed) = (Court::new(&settings), settings.number(Key::Speed));
        self.run.advance(self.playhead + LONGEST_WAIT, SEEK_FUEL);
        let aimed = {
            let lane = self.run.lanes[lane].read();
            let marks = lane.log.marks.since(|mark| mark.at <= earliest);
            let next_marks = marks.clone().skip(1);
            marks.zip(next_marks).find_map(|(mark, next)| {
                let gap = court.contact - mark.pose.x;
                let is_last_chance = next.pose.vx < 0.0 || next.pose.x > court.contact;
                let is_close = mark.pose.vx > 0.0
                    && gap >= 0.0
                    && (gap <= speed * APPROACH.as_secs() || is_last_chance);
                let needed =
                    Span::from_ms((court.clear - mark.pose.x) / speed * 1200.0).whole(Span::ms(10));
                // Inside the update, when this frame has read its clock and the next has not.
                is_close.then(|| {
                    ((mark.at - Span(1)).whole(Span(100_000)), needed.clamp(USUAL_LENGTH, LONGEST))
                })
            })
        };
        self.replay();
        aimed.unwrap_or((earliest, USUAL_LENGTH))
    }
}
