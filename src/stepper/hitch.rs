//! A hitch that the visitor causes, timed by the scene to show something.

use super::playhead::Playhead;
use crate::keys::Value;
use crate::keys::common::{CLAMP, DURATION, TICK};
use crate::refusal::{Checked, refuse};
use crate::scenario::{LaneSettings, Plan, Scenario, checked};
use crate::sim::{Fuel, Hitch};
use crate::time::{Instant, Span};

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

pub(super) enum WithHitch {
    /// The run's scenario with the hitch added.
    Added(Scenario),
    /// The run would end too soon to show it, so this one starts again with that hitch alone.
    Restarted(Plan),
}

pub(super) fn with_hitch(playhead: &Playhead) -> Checked<WithHitch> {
    let mut base = playhead.plan().base.clone();
    if base.is_replay() {
        refuse!("Recorded frames take the place of hitches. Set frames to off to cause one.");
    }
    let hitch = aim(playhead);
    if shown_by(hitch) > playhead.end() {
        return restarted_with_hitch(playhead).map(WithHitch::Restarted);
    }
    base.lists_mut().add_hitch(hitch)?;
    Ok(WithHitch::Added(base))
}

fn restarted_with_hitch(playhead: &Playhead) -> Checked<Plan> {
    let (plan, time, mut next) = (playhead.plan(), playhead.time(), playhead.scenario());
    next.lists_mut().hitches.clear();
    next.given.set(&DURATION.spec, Vec::new());
    let mut undisturbed = Playhead::new(plan.restarted(time, next.clone()), false);
    undisturbed.approach(&mut Fuel::slice());
    let hitch = aim(&undisturbed);
    next.lists_mut().add_hitch(hitch)?;
    let duration = playhead.duration().map(|duration| duration.max(shown_by(hitch).since_start()));
    next.given.set(&DURATION.spec, vec![duration.map(|duration| Value::Number(duration.0))]);
    Ok(plan.restarted(time, checked(next)?))
}

/// Looks ahead in the lane that a hitch is most likely to upset.
fn aim(playhead: &Playhead) -> Hitch {
    let earliest = (playhead.time() + NOTICE).whole(Span::ms(1));
    let Some(aim_hitch) = playhead.first_lane().scene.aim_hitch.filter(|_| playhead.has_arrived())
    else {
        let settled = Instant::at(playhead.end().since_start().min(Span::secs(1)) / 3);
        return Hitch { at: earliest.max(settled).whole(Span::ms(1)), length: USUAL_LENGTH };
    };
    let steps_by_the_clock = |lane: LaneSettings| !lane.uses(&TICK.spec) && lane.uses(&CLAMP.spec);
    let lane = playhead.settings().position(steps_by_the_clock).unwrap_or(0);
    let mut scout = playhead.run().fork(playhead.time(), Some(lane));
    for _ in 0..SLICES_TO_AIM {
        scout.advance(playhead.time() + LONGEST_WAIT, &mut Fuel::slice());
    }
    let aimed = aim_hitch(&scout.lane(0), earliest);
    let Hitch { at, length } = aimed.unwrap_or(Hitch { at: earliest, length: USUAL_LENGTH });
    Hitch { at, length: length.max(USUAL_LENGTH).min(LONGEST) }
}
