//! A hitch that the visitor causes, timed by the scene to show something.

use super::playhead::Stepper;
use crate::keys::Value;
use crate::keys::common::{CLAMP, DURATION, TICK};
use crate::refusal::{Checked, ScenarioError, refuse};
use crate::scenario::{LaneSettings, Plan, checked};
use crate::sim::{Fuel, Hitch};
use crate::time::{Instant, Span};
use wasm_bindgen::prelude::wasm_bindgen;

const USUAL_LENGTH: Span = Span::ms(150);
const LONGEST: Span = Span::secs(3);
/// Time for the eye to get from the button to the stage.
const NOTICE: Span = Span::ms(150);
const LONGEST_WAIT: Span = Span::secs(4);
/// A lane too heavy to look that far ahead in these is aimed by what was seen.
const SLICES_TO_AIM: u32 = 3;
const AFTERMATH: Span = Span::ms(250);

fn shown_by(hitch: Hitch) -> Instant {
    hitch.at + hitch.length + AFTERMATH
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Adds a hitch and plays. If the run would end too soon to show it, the run starts again with this hitch alone.
    pub fn cause_hitch(&mut self) -> Result<(), ScenarioError> {
        if self.plan.base.is_replay() {
            refuse!("Recorded frames take the place of hitches. Set frames to off to cause one.");
        }
        let hitch = self.aim();
        if shown_by(hitch) > self.end() {
            self.load(self.restarted_with_hitch()?, Instant::START);
        } else {
            let mut base = self.plan.base.clone();
            base.lists_mut().add_hitch(hitch)?;
            self.rebase(base)?;
            self.rewind();
            self.work();
        }
        self.play();
        Ok(())
    }
}

impl Stepper {
    fn restarted_with_hitch(&self) -> Checked<Plan> {
        let mut next = self.current();
        next.lists_mut().hitches.clear();
        next.given.set(&DURATION.spec, Vec::new());
        let undisturbed = self.plan.restarted(self.playhead, next.clone());
        let hitch = Stepper::start(undisturbed, self.view.clone(), Instant::START).aim();
        next.lists_mut().add_hitch(hitch)?;
        let duration = self.duration.map(|duration| duration.max(shown_by(hitch).since_start()));
        next.given.set(&DURATION.spec, vec![duration.map(|duration| Value::Number(duration.0))]);
        Ok(self.plan.restarted(self.playhead, checked(next)?))
    }

    /// Looks ahead in the lane that a hitch is most likely to upset.
    fn aim(&self) -> Hitch {
        let earliest = (self.playhead + NOTICE).whole(Span::ms(1));
        let scene = self.settings().next().map(|lane| lane.scene);
        let Some(aim_hitch) =
            scene.and_then(|scene| scene.aim_hitch).filter(|_| !self.is_working())
        else {
            let settled = Instant::at(self.end().since_start().min(Span::secs(1)) / 3);
            return Hitch { at: earliest.max(settled).whole(Span::ms(1)), length: USUAL_LENGTH };
        };
        let steps_by_the_clock =
            |lane: LaneSettings| !lane.uses(&TICK.spec) && lane.uses(&CLAMP.spec);
        let lane = self.settings().position(steps_by_the_clock).unwrap_or(0);
        let mut scout = self.run.fork(self.playhead, Some(lane));
        for _ in 0..SLICES_TO_AIM {
            scout.advance(self.playhead + LONGEST_WAIT, &mut Fuel::slice());
        }
        let aimed = aim_hitch(&scout.lane(0), earliest);
        let Hitch { at, length } = aimed.unwrap_or(Hitch { at: earliest, length: USUAL_LENGTH });
        Hitch { at, length: length.max(USUAL_LENGTH).min(LONGEST) }
    }
}
