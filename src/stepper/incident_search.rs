//! Finding the next moment worth stopping on, with a copy of the lanes that runs ahead.

use crate::sim::{Event, Fuel, LaneView, Run};
use crate::time::{Instant, Span};

const LOOK_AHEAD: Span = Span::secs(60);
/// How long the scout waits for a frame that may be a burst.
const LONGEST_FRAME: Span = Span::secs(10);
/// Short enough for the log to hold all that happens in one.
const STRETCH: Span = Span::ms(250);
/// Looking at this many logged frames is about as much work as one verb.
const FRAMES_A_VERB: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    InScene(Event),
    LostPress,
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
    /// With the last that was worth stopping on before the search began, if the logs still held one.
    NothingIn(Span, Option<Incident>),
}

/// The earliest incident of each rank.
#[derive(Clone, Copy, Default)]
struct Found {
    /// An event in the scene, or a frame that is worse than the one before.
    news: Option<Incident>,
    /// A drop or a burst like the last. A lane may have one in every frame, so news goes first.
    routine: Option<Incident>,
}

pub(super) struct Search {
    pub scout: Run,
    /// The first moment that counts, and the last.
    from: Instant,
    pub until: Instant,
    /// Where the scout stops next.
    next: Instant,
    found: Found,
    /// The latest news before `from`. An event of the scene comes before the frames that were dropped around it.
    last: Option<Incident>,
}

impl Search {
    /// `scout` is at or before `start`. What happens at `start` itself counts only if `inclusive`.
    pub(super) fn new(scout: Run, start: Instant, inclusive: bool, end: Instant) -> Search {
        let from = if inclusive { start } else { start.next() };
        Search {
            scout,
            from,
            until: end.min(start + LOOK_AHEAD),
            next: start,
            found: Found::default(),
            last: None,
        }
    }

    /// `None` if `fuel` ran low first.
    pub(super) fn work(&mut self, fuel: &mut Fuel) -> Option<Outcome> {
        while !fuel.is_low() {
            self.scout.advance(self.next, fuel);
            if !self.scout.is_at(self.next) {
                continue;
            }
            let known_before = self.look(fuel);
            let Found { news, routine } = self.found;
            let needed = news.map_or(self.until, |incident| incident.at);
            if known_before > needed || self.next >= needed + LONGEST_FRAME {
                let searched = (self.until - self.from).max(Span::ZERO);
                let nothing = Outcome::NothingIn(searched, self.last);
                return Some(news.or(routine).map_or(nothing, Outcome::Found));
            }
            self.next = self.next + STRETCH;
        }
        None
    }

    /// Takes in the logs. A burst is known only when its frame ends, so this returns the start of the
    /// earliest frame that has not.
    fn look(&mut self, fuel: &mut Fuel) -> Instant {
        let mut known_before = self.next;
        for (lane, view) in self.scout.lanes().enumerate() {
            fuel.spend((view.frames().len() / FRAMES_A_VERB) as u32);
            incidents_in(&view, &mut |at, kind, is_news| {
                let incident = Incident { at, kind, lane };
                let first = if is_news { &mut self.found.news } else { &mut self.found.routine };
                if (self.from..=self.until).contains(&at)
                    && first.is_none_or(|first| incident < first)
                {
                    *first = Some(incident);
                }
                let rank = |it: Incident| (matches!(it.kind, Kind::InScene(_)), it.at);
                if is_news
                    && at < self.from
                    && self.last.is_none_or(|last| rank(incident) > rank(last))
                {
                    self.last = Some(incident);
                }
            });
            if let Some(begun) = view.unfinished_frame() {
                known_before = known_before.min(begun.start);
            }
        }
        known_before
    }
}

/// Calls `each` with the time and kind of every incident in the lane's logs, and whether it is news.
fn incidents_in(lane: &LaneView, each: &mut dyn FnMut(Instant, Kind, bool)) {
    for mark in lane.marks().iter() {
        if let Some(event) = mark.event {
            each(mark.at, Kind::InScene(event), true);
        }
    }
    let mut before = None;
    for frame in lane.frames().iter().filter(|frame| !frame.skipped) {
        if frame.burst {
            each(
                frame.start,
                Kind::Burst(frame.updates),
                before.is_some_and(|before| frame.updates > before + 1),
            );
        }
        before = Some(frame.updates);
    }
    // What came before a trimmed log is unknown.
    let is_whole =
        lane.scanouts().first().map(|scanout| scanout.refresh) == lane.screen().first_refresh();
    let mut before = is_whole.then_some(0);
    for dropped in lane.drops_from(0) {
        let count = (dropped.end - dropped.start).max(0);
        let usual = before.replace(count).unwrap_or(count);
        if count > 0 {
            // The news is the first refresh beyond what the last picture outstayed.
            let first = dropped.start + if count > usual { usual } else { 0 };
            each(lane.config().refresh.beat(first), Kind::Dropped, count > usual);
        }
    }
}
