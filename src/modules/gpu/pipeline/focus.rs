//! Which stretch of time the rows show, and which frame of each lane is followed.

use super::journey::Journey;
use crate::draw::{Align, Area, DrawList, Font, Ink};
use crate::number::{readable, rounded};
use crate::sim::{Frame, LaneView};
use crate::time::{Instant, Span};
use crate::view::Picture;
use crate::words::say;
use std::ops::Range;

/// At this playback speed and above the rows would be a blur, so they show one moment for a second at a time.
const TOO_FAST_TO_READ: f64 = 0.2;
const PRESS_FOLLOWED_FOR: Span = Span::secs(4);
const REFRESHES_IN_VIEW: i64 = 6;
const SHORTEST: Span = Span::ms(50);
/// With the time for which a press is followed, this is within what the logs keep.
const LONGEST: Span = Span::secs(4);

pub(super) struct Focus {
    pub window: Range<Instant>,
    /// The visitor's latest, if that is what is followed.
    pub press: Option<Instant>,
    /// The rows are behind the playhead.
    pub is_held: bool,
    /// Without a press, the frame that was on screen at this moment is followed.
    moment: Instant,
}

fn on_screen_at<'a>(lane: &'a LaneView, time: Instant) -> Option<&'a Frame> {
    let scanouts = lane.scanouts();
    let scanout = scanouts[..scanouts.partition_point(|scanout| scanout.at <= time)]
        .last()
        .or(scanouts.first())?;
    lane.frame(scanout.image.frame)
}

/// The first frame to show what a press did, or until there is one, the frame that took it.
fn answering<'a>(lane: &'a LaneView, press: Instant) -> Option<&'a Frame> {
    let taken = lane.responses_to(press).next()?.at;
    let shown = lane.scanout_answering(press).and_then(|scanout| lane.frame(scanout.image.frame));
    shown.or_else(|| lane.frames().since(|frame| frame.render_start < taken).next())
}

/// The length that holds `needed`. It grows in steps, so that the scale seldom changes.
fn fitting(base: Span, needed: Span) -> Span {
    let mut lengths = std::iter::successors(Some(base), |length| Some(*length * 3 / 2));
    lengths.find(|length| *length * 7 / 8 >= needed.min(LONGEST)).unwrap_or(base).min(LONGEST)
}

impl Focus {
    pub(super) fn of(picture: &Picture) -> Focus {
        let (lanes, now) = (&picture.lanes, picture.moment.time);
        let longest = |of: &dyn Fn(&LaneView) -> Option<Span>| lanes.iter().filter_map(of).max();
        let period = longest(&|lane| Some(lane.config().refresh.period())).unwrap_or_default();
        let base = (period * REFRESHES_IN_VIEW).max(SHORTEST);
        let usual = |index| {
            let recent = picture.judge(index).recent;
            recent.display_latency() + recent.usual_frame
        };
        let usual = (0..lanes.len()).map(usual).max().unwrap_or_default();
        let is_fast = picture.speed >= TOO_FAST_TO_READ;

        let presses = &lanes[0].inputs().presses;
        let press = presses[..presses.partition_point(|press| *press <= now)].last().copied();
        if let Some(press) = press.filter(|press| now - *press < PRESS_FOLLOWED_FOR) {
            let answer = longest(&|lane| Some(lane.scanout_answering(press)?.at - press));
            let length = fitting(base, usual.max(answer.unwrap_or_default()));
            let start = (press - length / 24).max(Instant::START);
            let is_held = is_fast || now > start + length;
            return Focus {
                window: start..start + length,
                press: Some(press),
                is_held,
                moment: now,
            };
        }

        let sample = now.whole(Span::secs(1).scaled(picture.speed.max(TOO_FAST_TO_READ)));
        let end = if is_fast { sample.max(now.min(Instant::at(base * 3))) } else { now };
        // Long enough ago for the picture to have a bar. In slow motion it stays on one frame for a while.
        let moment = end - base / 16;
        let moment = if picture.speed > 0.0 && !is_fast { moment.whole(base / 4) } else { moment };
        let age = longest(&|lane| Some(end - on_screen_at(lane, moment)?.start));
        let length = fitting(base, usual.max(age.unwrap_or_default()));
        let start = (end - length).max(Instant::START);
        Focus { window: start..start + length, press: None, is_held: is_fast, moment }
    }

    pub(super) fn journey(&self, picture: &Picture, index: usize) -> Option<Journey> {
        let lane = &picture.lanes[index];
        let picked = picture.inspected.filter(|(picked, _)| *picked == index);
        let picked = picked.and_then(|(_, frame)| lane.frame(frame));
        let frame = picked.or_else(|| match self.press {
            Some(press) => answering(lane, press),
            None => on_screen_at(lane, self.moment),
        })?;
        let is_answer =
            |press: &Instant| answering(lane, *press).is_some_and(|it| it.index == frame.index);
        Some(Journey::of(lane, frame, self.press.filter(is_answer)))
    }

    /// Says why a lane has no frame to follow.
    pub(super) fn explain_absence(&self, canvas: &mut DrawList, lane: &LaneView, area: Area) {
        let (ink, text) = match self.press {
            Some(press) if lane.has_lost(press) => (Ink::Bad, say!("press lost")),
            Some(_) => (Ink::Muted, say!("No frame has answered the press yet")),
            None => (Ink::Muted, say!("Nothing is on screen yet")),
        };
        canvas.text(ink, Font::Body, Align::Left, (area.x, area.y + 15.0), area.w, text);
    }

    pub(super) fn in_words(&self) -> String {
        let length = readable(self.window.end - self.window.start);
        let seconds = |time: Instant| rounded(time.since_start().as_secs(), 3) + " s";
        match self.press {
            Some(press) => say!("Rows: {0} around your press at {1}", length, seconds(press)),
            None if self.is_held => say!("Rows: a sample of {0}, taken each second", length),
            None => say!("Rows: the last {0}. Pick a frame to follow it", length),
        }
    }
}
