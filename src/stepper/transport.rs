//! What the page's transport controls show, which changes as the playhead moves.

use super::edits::next_action_time;
use super::playhead::Playhead;
use crate::record::record;
use crate::sim::{Ending, Run};
use crate::time::Instant;
use crate::words::say;

record! {
    /// Times are in ms.
    struct Transport {
        playhead: f64,
        /// The scrubber's ends.
        from: f64,
        to: f64,
        playing: bool,
        ended: bool,
        /// The playback speed at this moment.
        speed: f64,
        /// It is too heavy to play at that speed.
        strained: bool,
        seeking: Option<Progress>,
        /// What the last search for an incident found.
        incident: Option<String>,
        /// It found none ahead, and asking again goes back to the last.
        offers_last_incident: bool,
        /// Why a visitor's code stopped, or why a change has had no effect yet.
        notice: Option<String>,
        /// The lane whose code or packets are shown, if any are.
        opened: usize,
        /// Changes when the snapshot does.
        revision: usize,
    }
}

record! {
    struct Progress {
        reached: f64,
        goal: f64,
        /// In all lanes. It grows even while the clock stands still.
        updates: f64,
    }
}

impl Progress {
    pub(super) fn of(run: &Run, goal: Instant) -> Progress {
        let updates: u64 = run.nodes().map(|node| node.totals().updates).sum();
        Progress { reached: run.reached().as_ms(), goal: goal.as_ms(), updates: updates as f64 }
    }
}

/// Why the first lane whose visitor's code has stopped did so.
pub(super) fn code_problem(run: &Run) -> Option<String> {
    run.lanes().find_map(|lane| match lane.ending()? {
            Ending::Failed(message) => Some(message),
            Ending::NoCode => Some(say!(
                "A lane has loop=yours, but there is no code for it. Write some on the page Your loop, or put it in a script of type text/looplab inside the figure."
            )),
            Ending::Idle => None,
        })
}

/// For a paused run that was changed at this very moment.
pub(super) fn pending_change(playhead: &Playhead) -> Option<String> {
    let change = playhead.plan().changes().last()?;
    (change.at == playhead.time()).then(|| say!("The change takes effect when you play on."))
}

pub(super) fn actions_offered(playhead: &Playhead) -> Vec<String> {
    let (scene, lane) = (playhead.first_lane().scene, playhead.run().lane(0));
    let unread = || lane.unread_actions(next_action_time(playhead).next());
    let offered =
        scene.actions.iter().filter(|kind| scene.game(&lane).offers(unread(), kind.action));
    offered.map(|kind| kind.name.into()).collect()
}
