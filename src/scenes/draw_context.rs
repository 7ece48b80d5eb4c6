//! One lane as a scene's drawing sees it, and the marks that all scenes share.

use crate::draw::{Area, DrawList, Ink, Marker, Moment, Point};
use crate::judge::{Finding, Judgement};
use crate::number::readable;
use crate::sim::{Image, LaneView, Pose, Scene, UpdateRecord};
use crate::time::{Instant, Span};
use crate::words::say;
use std::ops::Range;

pub(crate) struct DrawContext<'a> {
    pub lane: &'a LaneView<'a>,
    /// All the lanes, for a scale that they share.
    pub lanes: &'a [LaneView<'a>],
    pub judged: &'a Judgement<'a>,
    pub moment: Moment,
    /// What is on the simulated screen, or on the part of a torn one that is being drawn.
    pub image: Option<&'a Image>,
    pub area: Area,
    pub ink: Ink,
    /// Updates that the code cursor has not reached yet.
    pub hidden_marks: usize,
    /// Its code is open, so the drawing may explain an update that the screen has yet to show.
    pub is_stepping: bool,
    /// Nothing may give away which loop it runs.
    pub is_blind: bool,
}

impl DrawContext<'_> {
    pub(super) fn time(&self) -> Instant {
        self.moment.time
    }

    /// The game time that was due at a recent `time`.
    pub(super) fn due_at(&self, time: Instant) -> Span {
        self.lane.due() - (self.time() - time).scaled(self.lane.config().time_scale)
    }

    pub(super) fn window(&self, length: Span) -> Range<Instant> {
        self.moment.window(length)
    }

    /// The scene of every lane.
    pub(super) fn scenes<T: Scene>(&self) -> impl Iterator<Item = &T> {
        self.lanes.iter().filter_map(|lane| lane.scene().as_kind())
    }

    pub(super) fn showing(&self) -> Option<Pose> {
        self.image.map(|image| image.pose)
    }

    pub(super) fn images_newest_first(&self) -> impl Iterator<Item = &Image> {
        self.lane.scanouts().iter().rev().map(|scanout| &scanout.image)
    }

    pub(super) fn marks_newest_first(&self) -> impl Iterator<Item = &UpdateRecord> {
        self.lane.marks().iter().rev().skip(self.hidden_marks)
    }

    /// The presses after `time`, up to the playhead.
    pub(super) fn presses_after(&self, time: Instant) -> impl Iterator<Item = Instant> {
        self.lane.inputs().presses_in(time.next()..self.time().next())
    }

    /// When the screen first answered a press, and how many updates acted on it.
    pub(super) fn answer_to(&self, press: Instant) -> Option<(Instant, usize)> {
        Some((self.lane.scanout_answering(press)?.at, self.lane.responses_to(press).count()))
    }

    /// Dots for updates, leaving out those that would only paint over the last.
    pub(super) fn dots(
        &self,
        canvas: &mut DrawList,
        opacity: f64,
        points: &mut dyn Iterator<Item = Point>,
    ) {
        let mut last = (f64::MIN, f64::MIN);
        let radius = if self.area.w < 420.0 { 1.2 } else { 1.7 };
        let radius = radius * if self.area.h > 120.0 { 1.4 } else { 1.0 };
        for point in points {
            if (point.0 - last.0).abs() + (point.1 - last.1).abs() >= radius * 1.5 {
                canvas.circle(self.ink.fill().faded(opacity), point, radius);
                canvas.light(Marker::Dot);
                last = point;
            }
        }
    }

    /// Brackets the ground that a long step or a burst covered, for as long as the verdict may name it.
    /// A lane that is always short of time bursts in every frame, which is no event.
    pub(super) fn jump(
        &self,
        canvas: &mut DrawList,
        y: f64,
        ground: &dyn Fn(Pose, Pose) -> Range<f64>,
    ) {
        let recent = &self.judged.recent;
        let (jump, ink, text) = match (recent.long_step, recent.burst) {
            (Some(jump), _) => (jump, Ink::Warning, say!("one step of {0}", readable(jump.gained))),
            (_, Some(jump))
                if self.judged.has(Finding::CaughtUp) && !self.judged.has(Finding::LowRate) =>
            {
                (jump, Ink::Good, say!("{0} updates in one frame", jump.updates))
            }
            _ => return,
        };
        let Range { start: from, end: to } = ground(jump.from, jump.to);
        canvas.path(ink.stroke(1.5), vec![(from, y + 4.0), (from, y), (to, y), (to, y + 4.0)]);
        canvas.keep_clear(Area { x: from + 1.0, y, w: to - from - 2.0, h: 4.0 });
        canvas.label_beside(ink, from..to, y + 3.0, self.area, text);
    }

    pub(super) fn ghost(&self, canvas: &mut DrawList, centre: Point, radius: f64) {
        canvas.circle(Ink::Text.stroke(1.1).dashed().faded(0.75), centre, radius + 2.5);
        canvas.light(Marker::Ghost);
    }

    pub(super) fn ball(&self, canvas: &mut DrawList, centre: Point, radius: f64) {
        canvas.circle(self.ink.fill(), centre, radius);
        canvas.light(Marker::Ball);
    }
}
