//! Works out what an edit does to a run: whether it can go on from the playhead, or must be done over.

use super::playhead::Playhead;
use crate::keys::common::DURATION;
use crate::refusal::{Checked, refuse};
use crate::scenario::{LATEST, Plan, PlayerAction, Scenario, TimedAction};
use crate::time::{Instant, Span};

const MICROSECOND: Span = Span(1000);

/// What the stepper must do for an edit.
pub(super) enum Edit {
    Unchanged,
    /// The lanes go on from the playhead under this plan.
    Continue(Plan),
    /// This plan runs from its start to this moment.
    Load(Plan, Instant),
}

#[derive(Default)]
pub(super) struct Editor {
    /// A change to a run with an end applies to the whole of it, wherever the playhead is.
    pub redoes_runs: bool,
    /// Takes the changes along to a new run. With none, those made by hand become its settings. Only a build
    /// with the sandbox names the function.
    pub carry: Option<Carry>,
}

type Carry = fn(&Plan, Instant, Scenario) -> Checked<Plan>;

impl Editor {
    /// The plan of a new run of `next`, which is an edit of the scenario at the playhead.
    pub(super) fn restart(&self, playhead: &Playhead, next: Scenario) -> Checked<Plan> {
        let (plan, time) = (playhead.plan(), playhead.time());
        match self.carry {
            Some(carry) => carry(plan, time, next),
            None => Ok(plan.restarted(time, next)),
        }
    }

    /// For copies of the given lanes, in that order.
    pub(super) fn set_lanes(&self, playhead: &Playhead, order: &[usize]) -> Checked<Edit> {
        let plan = self.restart(playhead, playhead.scenario())?.with_lanes(order)?;
        Ok(if self.redoes(playhead) {
            redo(playhead, plan)
        } else {
            Edit::Load(plan, Instant::START)
        })
    }

    fn redoes(&self, playhead: &Playhead) -> bool {
        playhead.has_ended() || self.redoes_runs && playhead.duration().is_some()
    }

    /// For settings that are to be `next` from the playhead on.
    pub(super) fn change(&self, playhead: &Playhead, next: Scenario) -> Checked<Edit> {
        let (plan, time) = (playhead.plan(), playhead.time());
        Ok(if next == playhead.scenario() {
            Edit::Unchanged
        } else if self.redoes(playhead) {
            redo(playhead, self.restart(playhead, next)?)
        } else if time > Instant::START
            && let Some(continued) = plan.continued(time, &next)?
        {
            match plan.resumed(time, &next, &continued, self.carry.is_some()) {
                Some(with_script) => redo(playhead, with_script),
                None => Edit::Continue(continued),
            }
        } else {
            Edit::Load(self.restart(playhead, next)?, Instant::START)
        })
    }

    /// For a whole new plan. One that scripts its changes, or follows one that did, is done over.
    pub(super) fn replace(&self, playhead: &Playhead, plan: Plan) -> Checked<Edit> {
        match plan.has_script() || playhead.plan().has_script() {
            true => Ok(redo(playhead, plan)),
            false => self.change(playhead, plan.base),
        }
    }
}

/// Runs `plan` to the playhead, or from an end to its own end.
fn redo(playhead: &Playhead, plan: Plan) -> Edit {
    let end = Instant::at(plan.base.duration().unwrap_or_default());
    Edit::Load(plan, if playhead.has_ended() { end } else { playhead.time() })
}

/// When an action taken now happens. The lanes have already read their input up to the playhead.
pub(super) fn next_action_time(playhead: &Playhead) -> Instant {
    playhead.time().next().rounded_up(MICROSECOND).min(LATEST)
}

/// The run's scenario with something that the player does now. It has no end, so that the effect is seen.
pub(super) fn with_action(playhead: &Playhead, action: PlayerAction) -> Checked<Scenario> {
    let mut base = playhead.plan().base.clone();
    let act = TimedAction { at: next_action_time(playhead), action };
    // The player takes over from a script, or from their own past after a rewind.
    let is_press = |act: &TimedAction| matches!(act.action, PlayerAction::Press);
    let is_superseded = |old: &TimedAction| old.at > act.at && is_press(old) == is_press(&act);
    base.lists_mut().acts.retain(|old| !is_superseded(old));
    if base.lists_mut().add_act(act).is_err() {
        refuse!("A run holds no more actions. Reset it to play on.");
    }
    if !base.is_replay() {
        base.given.set(&DURATION.spec, Vec::new());
    }
    Ok(base)
}
