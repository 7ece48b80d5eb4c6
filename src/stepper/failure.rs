//! "What just happened?": going back to the frame in which something went wrong.

use super::incident::{Incident, Kind, Outcome};
use super::playhead::Stepper;
use crate::judge::NAMED_FOR;
use crate::sim::{LaneView, Line, Verb};
use crate::time::{Instant, Span};
use crate::view::Panel;
use wasm_bindgen::prelude::wasm_bindgen;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    pub fn has_failure(&self) -> bool {
        self.last_failure().is_some()
    }

    /// Pauses on the latest failure, if there is one, with the timeline and that lane's code open.
    pub fn show_failure(&mut self) {
        let Some(failure) = self.last_failure() else { return };
        self.pause();
        self.view.show(Panel::Timeline);
        self.view.show(Panel::Code);
        self.revision = self.revision.wrapping_add(1);
        self.rewind_if_logs_differ();
        self.go_to(failure.at);
        (self.code_lane, self.searched) = (failure.lane, Some(Outcome::Found(failure)));
        if matches!(failure.kind, Kind::InScene(_)) && !self.is_working() {
            let lane = self.run.lane(failure.lane);
            // The next update may have begun at the instant when this one ended.
            let did_it = |line: &Line| line.verb == Verb::Update && line.at < failure.at;
            let is_free = lane.config().update_cost == Span::ZERO;
            let back = lane.lines().iter().rev().position(did_it);
            self.lines_back = back.filter(|_| !is_free).unwrap_or(0);
        }
    }
}

impl Stepper {
    /// A player who stops to ask goes on missing jumps, so any fault of the loop's comes before those.
    fn last_failure(&self) -> Option<Incident> {
        let (scene, from) = (self.settings().next()?.scene, self.playhead - NAMED_FOR);
        let mut failures = Vec::new();
        for (lane, view) in self.run.lanes().enumerate() {
            for mark in view.marks().since(|mark| mark.at < from) {
                failures.extend(mark.event.map(|event| {
                    let incident = Incident { at: mark.at, kind: Kind::InScene(event), lane };
                    (scene.game(&view).blames_loop(event), incident)
                }));
            }
            let lost = last_loss(&view, from);
            failures.extend(lost.map(|at| (true, Incident { at, kind: Kind::LostPress, lane })));
        }
        failures.into_iter().max().map(|(_, incident)| incident)
    }
}

/// The start of the frame after the one that read a press and let it go.
fn last_loss(lane: &LaneView, from: Instant) -> Option<Instant> {
    let press = lane.last_lost_press(from)?;
    let frames = lane.frames().since(|frame| frame.start < press);
    frames.chain(lane.unfinished_frame()).nth(1).map(|frame| frame.start)
}
