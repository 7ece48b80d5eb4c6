//! "Next incident" and "What just happened?": finding a moment worth stopping on, and saying what it is.

use super::incident_search::{Incident, Kind, Outcome, Search};
use super::playhead::Playhead;
use crate::judge::NAMED_FOR;
use crate::number::readable;
use crate::sim::{Fuel, LaneView, Line, Run, Verb};
use crate::time::{Instant, Span};
use crate::view::Picture;
use crate::words::say;

#[derive(Default)]
pub(super) enum IncidentFinder {
    #[default]
    Idle,
    /// It waits for any seek, so as to copy lanes that are at the playhead.
    Waiting,
    Searching(Search),
    /// How the last search ended. It is told until the playhead moves on.
    Ended(Outcome),
    /// A link holds the moment and not the search that found it, so this finds what is there. Only a build
    /// with links names the function.
    Linked(fn(&Playhead) -> Option<Outcome>),
}

impl IncidentFinder {
    pub(super) fn is_searching(&self) -> bool {
        matches!(self, IncidentFinder::Waiting | IncidentFinder::Searching(_))
    }

    pub(super) fn cancel_search(&mut self) {
        if self.is_searching() {
            *self = IncidentFinder::Idle;
        }
    }

    /// Spends some of `fuel` on a search, and returns its outcome if it has one. The lanes must be at the playhead.
    pub(super) fn search(&mut self, playhead: &Playhead, fuel: &mut Fuel) -> Option<Outcome> {
        if let IncidentFinder::Searching(search) = self {
            return search.work(fuel);
        }
        let has_ended = playhead.has_ended();
        let start = if has_ended { Instant::START } else { playhead.time() };
        let scout = playhead.run().fork(start - playhead.history(), None);
        *self = IncidentFinder::Searching(Search::new(scout, start, has_ended, playhead.end()));
        None
    }

    /// The copy of the lanes that is running ahead, and how far it may go.
    pub(super) fn scout(&self) -> Option<(&Run, Instant)> {
        let IncidentFinder::Searching(search) = self else { return None };
        Some((&search.scout, search.until))
    }

    /// The earlier incident that a search offers, having found none ahead.
    pub(super) fn offer(&self) -> Option<Incident> {
        if let IncidentFinder::Ended(Outcome::NothingIn(_, last)) = self { *last } else { None }
    }

    pub(super) fn outcome(&self, playhead: &Playhead) -> Option<Outcome> {
        match self {
            IncidentFinder::Ended(outcome) => Some(*outcome),
            IncidentFinder::Linked(find) if playhead.has_arrived() => find(playhead),
            _ => None,
        }
    }
}

pub(super) fn tell(outcome: Outcome, picture: &Picture) -> String {
    let Incident { kind, lane, at } = match outcome {
        Outcome::Found(incident) => incident,
        Outcome::NothingIn(span, _) => {
            return say!("No tunnel, dropped frame or burst in the next {0}.", readable(span));
        }
    };
    let (name, view) = (&picture.names[lane].short, &picture.lanes[lane]);
    match kind {
        Kind::InScene(event) => {
            let told = picture.scene().game(view).tell(event, name);
            match view.screen().showing().is_some_and(|shown| shown.image.begun >= at) {
                true => told,
                false => say!("{0} Its screen still shows an earlier frame.", told),
            }
        }
        Kind::LostPress => say!("{0}: a press was forgotten before any update saw it.", name),
        Kind::Dropped => say!("{0}: a refresh has come with no new frame to show.", name),
        Kind::Burst(updates) => {
            say!("{0}: this frame is about to run {1} updates.", name, updates)
        }
    }
}

/// A player who stops to ask goes on missing jumps, so any fault of the loop's comes before those.
pub(super) fn last_failure(playhead: &Playhead) -> Option<Incident> {
    recent_failures(playhead).into_iter().max().map(|(_, incident)| incident)
}

pub(super) fn failure_at_playhead(playhead: &Playhead) -> Option<Outcome> {
    let failures = recent_failures(playhead).into_iter();
    let (_, incident) = failures.filter(|(_, incident)| incident.at == playhead.time()).max()?;
    Some(Outcome::Found(incident))
}

/// Each with whether the loop is to blame.
fn recent_failures(playhead: &Playhead) -> Vec<(bool, Incident)> {
    let (scene, from) = (playhead.first_lane().scene, playhead.time() - NAMED_FOR);
    let mut failures = Vec::new();
    for (lane, view) in playhead.run().lanes().enumerate() {
        for mark in view.marks().since(|mark| mark.at < from) {
            failures.extend(mark.event.map(|event| {
                let incident = Incident { at: mark.at, kind: Kind::InScene(event), lane };
                (scene.game(&view).blames_loop(event), incident)
            }));
        }
        let lost = last_loss(&view, from);
        failures.extend(lost.map(|at| (true, Incident { at, kind: Kind::LostPress, lane })));
    }
    failures
}

/// The start of the frame after the one that read a press and let it go.
fn last_loss(lane: &LaneView, from: Instant) -> Option<Instant> {
    let press = lane.last_lost_press(from)?;
    let frames = lane.frames().since(|frame| frame.start < press);
    frames.chain(lane.unfinished_frame()).nth(1).map(|frame| frame.start)
}

/// How many lines before its lane's newest the one that caused a failure is. The lanes must be at the failure.
pub(super) fn lines_back_to(failure: Incident, run: &Run) -> usize {
    let lane = run.lane(failure.lane);
    // The next update may have begun at the instant when this one ended.
    let did_it = |line: &Line| line.verb == Verb::Update && line.at < failure.at;
    let is_of_an_update =
        matches!(failure.kind, Kind::InScene(_)) && lane.config().update_cost > Span::ZERO;
    lane.lines().iter().rev().position(did_it).filter(|_| is_of_an_update).unwrap_or(0)
}
