//! Finding the next moment worth stopping on.

use super::{SEEK_FUEL, Stepper};
use crate::lists::Lists;
use crate::sim::Processor;
use crate::time::Span;
use crate::view::lane_names;
use crate::words::say;
use wasm_bindgen::prelude::wasm_bindgen;

const LOOK_AHEAD: Span = Span::secs(60);
/// Short enough for the log to hold all that happens in one.
const STRETCH: Span = Span::ms(250);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Incident {
    Tunnel,
    Dropped,
    Burst(u64),
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Pauses on the next tunnel, dropped frame or burst of updates, opens that lane's code, and says which it was.
    /// From the end of a run it starts at the beginning.
    pub fn next_incident(&mut self) -> String {
        self.pause();
        let (started_at, after) =
            (self.playhead, if self.has_ended() { Span(-1) } else { self.playhead });
        let (last, mut stretches_left) =
            (self.end().min(after + LOOK_AHEAD), LOOK_AHEAD.0 / STRETCH.0);
        self.go_to(after);
        let found = loop {
            // An incident is known only when its frame ends, so look a stretch further before choosing.
            let found = self.first_incident(after);
            self.run.advance(last.min(self.run.time + STRETCH), SEEK_FUEL / 50);
            stretches_left -= 1;
            if found.is_some() || self.run.time == last || stretches_left == 0 {
                break self.first_incident(after).or(found);
            }
        };
        let Some((at, incident, lane)) = found else {
            let searched = crate::number::readable(self.run.time - after.max(Span::ZERO));
            self.go_to(started_at);
            return say!("No tunnel, dropped frame or burst in the next {0}.", searched);
        };
        self.go_to(at);
        self.code_lane = lane;
        let name = &lane_names(&self.run, &self.varying)[lane].short;
        match incident {
            Incident::Tunnel => say!("{0}: the ball has just gone through the wall.", name),
            Incident::Dropped => say!("{0}: a refresh has come with no new frame to show.", name),
            Incident::Burst(updates) => {
                say!("{0}: this frame is about to run {1} updates.", name, updates)
            }
        }
    }
}

impl Stepper {
    fn first_incident(&self, after: Span) -> Option<(Span, Incident, usize)> {
        let lanes = self.run.lanes.iter().enumerate();
        lanes
            .filter_map(|(index, lane)| {
                first_in_lane(&lane.read(), after).map(|(at, incident)| (at, incident, index))
            })
            .min()
    }
}

/// A steady 30 fps, or two updates in every frame, is no incident: only a change for the worse counts.
fn first_in_lane(lane: &Processor, after: Span) -> Option<(Span, Incident)> {
    let mut found: Vec<(Span, Incident)> = Vec::new();
    found.extend(
        lane.log
            .marks
            .since(|mark| mark.at <= after)
            .filter(|mark| mark.tunnelled)
            .map(|mark| (mark.at, Incident::Tunnel)),
    );
    let frames = lane.log.frames.iter().filter(|frame| !frame.skipped);
    for (before, frame) in frames.clone().zip(frames.clone().skip(1)) {
        if frame.updates > before.updates.max(1) + 1 {
            found.push((frame.start, Incident::Burst(frame.updates)));
        }
    }
    let rate = lane.state.settings.refresh();
    let taken: Vec<i64> =
        frames.filter(|frame| frame.shown.is_some()).map(|frame| frame.refresh).listed();
    let mut usual_gap = 1;
    for (i, &refresh) in taken.iter().enumerate() {
        let gap = taken.get(i + 1).copied().unwrap_or(rate.beats_by(lane.limit) + 1) - refresh;
        if gap > usual_gap {
            found.push((rate.beat(refresh + usual_gap), Incident::Dropped));
        }
        usual_gap = gap.max(1);
    }
    found.into_iter().filter(|(at, _)| *at > after && *at <= lane.limit).min()
}
