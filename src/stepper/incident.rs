//! Finding the next moment worth stopping on, with a copy of the lanes that runs ahead.

use crate::sim::{Event, Fuel, LaneView, Run};
use crate::time::{Instant, Span};

const LOOK_AHEAD: Span = Span::secs(60);
/// Short enough for the log to hold all that happens in one.
const STRETCH: Span = Span::ms(250);
/// Looking at this many logged frames is about as much work as one verb.
const FRAMES_A_VERB: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    InScene(Event),
    Dropped,
    Burst(u64),
}

/// Of two at one time, the lesser is told first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Incident {
    pub at: Instant,
    pub kind: Kind,
    pub lane: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Found(Incident),
    NothingIn(Span),
}

pub(super) struct Search {
    pub scout: Run,
    /// The first moment that counts, and the last.
    from: Instant,
    pub until: Instant,
    /// Where the scout stops next.
    next: Instant,
    found: Option<Incident>,
}

impl Search {
    /// `scout` is at or before `start`. What happens at `start` itself counts only if `inclusive`.
    pub(super) fn new(scout: Run, start: Instant, inclusive: bool, end: Instant) -> Search {
        let from = if inclusive { start } else { start.next() };
        Search { scout, from, until: end.min(start + LOOK_AHEAD), next: start, found: None }
    }

    /// `None` if `fuel` ran low first.
    pub(super) fn work(&mut self, fuel: &mut Fuel) -> Option<Outcome> {
        while !fuel.is_low() {
            self.scout.advance(self.next, fuel);
            if !self.scout.is_at(self.next) {
                continue;
            }
            let first = self.first_incident(fuel);
            // An incident is known only when its frame ends, so look a stretch further before choosing.
            if self.found.is_some() || self.next == self.until {
                let searched = (self.until - self.from).max(Span::ZERO);
                return Some(
                    first.or(self.found).map_or(Outcome::NothingIn(searched), Outcome::Found),
                );
            }
            (self.found, self.next) = (first, self.until.min(self.next + STRETCH));
        }
        None
    }

    fn first_incident(&self, fuel: &mut Fuel) -> Option<Incident> {
        let in_lane = |(lane, view): (usize, LaneView)| {
            fuel.spend((view.frames().len() / FRAMES_A_VERB) as u32);
            first_in_lane(&view, self.from).map(|(at, kind)| Incident { at, kind, lane })
        };
        self.scout.lanes().enumerate().filter_map(in_lane).min()
    }
}

/// A steady 30 fps, or two updates in every frame, is no incident: only a change for the worse counts.
fn first_in_lane(lane: &LaneView, from: Instant) -> Option<(Instant, Kind)> {
    let marks = lane.marks().since(|mark| mark.at < from);
    let events = marks.filter_map(|mark| Some((mark.at, Kind::InScene(mark.event?))));
    let frames = lane.frames().iter().filter(|frame| !frame.skipped);
    let bursts = frames.clone().zip(frames.skip(1)).filter_map(|(before, frame)| {
        (frame.updates > before.updates.max(1) + 1)
            .then_some((frame.start, Kind::Burst(frame.updates)))
    });
    let (rate, taken) = (lane.config().refresh, lane.scans().iter().map(|scan| scan.refresh));
    let next_taken = taken.clone().skip(1).chain([rate.beats_by(lane.time()) + 1]);
    // Before the run's first picture every refresh is expected to bring one. What came before a trimmed log is unknown.
    let is_whole = lane.scans().first().map(|scan| scan.refresh) == lane.screen().first_refresh();
    let mut usual_gap = is_whole.then_some(1);
    let drops = taken.zip(next_taken).filter_map(|(refresh, next)| {
        let usual = usual_gap.replace(next - refresh)?;
        (next - refresh > usual).then(|| (rate.beat(refresh + usual), Kind::Dropped))
    });
    events.chain(bursts).chain(drops).filter(|(at, _)| *at >= from).min()
}
