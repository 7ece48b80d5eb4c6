//! One lane's four rows: a numbered bar for each frame's time on the CPU, on the GPU, in the queue and on screen.

use super::journey::{end_of_wait, number};
use crate::draw::{Align, Area, DrawList, Font, Ink, Point, TimeAxis};
use crate::sim::{Frame, FrameOutcome, LaneView};
use crate::time::Instant;
use crate::words::say;
use std::ops::Range;

/// The top and the height of each row.
const ROWS: [(f64, f64); 4] = [(0.0, 15.0), (17.0, 15.0), (34.0, 26.0), (62.0, 15.0)];
pub(super) const HEIGHT: f64 = 77.0;
const INKS: [Ink; 4] = [Ink::Update, Ink::Gpu, Ink::Warning, Ink::Text];
/// With four buffers, one is on screen.
const LONGEST_QUEUE: usize = 3;
const TEAR: &[(i8, i8)] = &[(1, -9), (-2, -4), (2, 0), (-2, 4), (1, 9)];

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Cpu,
    Gpu,
    Queue,
    Screen,
}

struct Bar {
    frame: u64,
    row: Row,
    time: Range<Instant>,
    /// In the queue, how many frames are ahead of it.
    place: usize,
    is_unshown: bool,
}

/// Which marks appear, so that the key explains those and no others.
#[derive(Default)]
pub(super) struct Seen([bool; 4]);

#[derive(Clone, Copy)]
enum Mark {
    Refresh,
    Rescan,
    Tear,
    Unshown,
}

pub(super) struct Tracks<'a> {
    lane: &'a LaneView<'a>,
    pub axis: TimeAxis,
    refreshes: Vec<(Instant, bool)>,
    bars: Vec<Bar>,
    /// The queue's row is split into this many places.
    places: usize,
}

/// When each refresh in view began, and whether it had nothing new to show. Too many to draw are none.
fn refreshes_of(lane: &LaneView, axis: &TimeAxis) -> Vec<(Instant, bool)> {
    if axis.width_of(lane.config().refresh.period()) < 4.0 {
        return Vec::new();
    }
    let is_repeat = |refresh| {
        let next = lane.scanouts().since(|scanout| scanout.refresh < refresh).next();
        next.is_none_or(|scanout| scanout.refresh != refresh)
    };
    let past = axis.window.start..axis.window.end.min(lane.time());
    lane.refreshes_in(past).map(|(refresh, at)| (at, is_repeat(refresh))).collect()
}

fn bars_of(lane: &LaneView, window: &Range<Instant>, refreshes: &[(Instant, bool)]) -> Vec<Bar> {
    let scanouts = lane.scanouts();
    let scanouts = &scanouts
        [scanouts.partition_point(|scanout| scanout.at <= window.start).saturating_sub(1)..];
    let mut bars = Vec::new();
    let mut add = |frame, row, time: Range<Instant>, place, is_unshown| {
        let time = time.start.max(window.start)..time.end.min(window.end).min(lane.time());
        bars.extend((!time.is_empty()).then_some(Bar { frame, row, time, place, is_unshown }));
    };
    let first = scanouts
        .first()
        .filter(|scanout| scanout.at <= window.start)
        .map_or(0, |scanout| scanout.image.frame);
    let frames = lane.frames().since(|frame| frame.index < first);
    // When each of the frames before left the queue, the newest first.
    let mut left = [Instant::START; LONGEST_QUEUE];
    for frame in frames.take_while(|frame| frame.start < window.end).filter(|frame| !frame.skipped)
    {
        let Frame { index, start, end, gpu_start, ready, .. } = *frame;
        let is_unshown = lane.outcome(frame) == FrameOutcome::NeverShown;
        add(index, Row::Cpu, start..end, 0, false);
        add(index, Row::Gpu, gpu_start..ready, 0, false);
        let leaves = end_of_wait(lane, frame);
        let mut until = leaves;
        for (place, ahead) in left.into_iter().enumerate() {
            let from = if place + 1 < LONGEST_QUEUE { ahead.max(ready).min(until) } else { ready };
            add(index, Row::Queue, from..until, place, is_unshown);
            until = from;
        }
        left.rotate_right(1);
        left[0] = leaves;
    }
    if let Some(frame) = lane.unfinished_frame() {
        add(frame.index, Row::Cpu, frame.start..lane.time(), 0, false);
    }
    let ends = scanouts.iter().skip(1).map(|scanout| scanout.at).chain([Instant::NEVER]);
    for (scanout, end) in
        scanouts.iter().zip(ends).take_while(|(scanout, _)| scanout.at < window.end)
    {
        // Each time that it is painted again has a bar of its own.
        let again = refreshes
            .iter()
            .filter(|&&(at, is_repeat)| is_repeat && (scanout.at..end).contains(&at));
        let mut from = scanout.at;
        for until in again.map(|(at, _)| *at).chain([end]) {
            add(
                scanout.image.frame,
                Row::Screen,
                std::mem::replace(&mut from, until)..until,
                0,
                false,
            );
        }
    }
    bars
}

impl<'a> Tracks<'a> {
    pub(super) fn new(lane: &'a LaneView, axis: TimeAxis) -> Tracks<'a> {
        let refreshes = refreshes_of(lane, &axis);
        let bars = bars_of(lane, &axis.window, &refreshes);
        let places = bars.iter().fold(2, |places, bar| places.max(bar.place + 1));
        Tracks { lane, axis, refreshes, bars, places }
    }

    fn area_of(&self, bar: &Bar) -> Area {
        let (x, (top, mut h)) = (self.axis.x(bar.time.start), ROWS[bar.row as usize]);
        let mut y = self.axis.area.y + top;
        // The front of the queue is at the bottom, next to the screen.
        if bar.row == Row::Queue {
            let pitch = (h + 1.0) / self.places as f64;
            (y, h) = (y + pitch * (self.places - 1 - bar.place) as f64, pitch - 1.0);
        }
        Area { x, y, w: self.axis.x(bar.time.end) - x, h }
    }

    /// The frame whose bar is under a point, or near enough for a finger.
    pub(super) fn frame_at(&self, point: Point) -> Option<u64> {
        let distance = |bar: &Bar| {
            let Area { x, y, w, h } = self.area_of(bar);
            let beyond =
                |at: f64, from: f64, length: f64| (from - at).max(at - from - length).max(0.0);
            (beyond(point.0, x, w) + beyond(point.1, y, h) * 4.0) as u32
        };
        let bars = self.bars.iter().filter(|_| self.axis.area.contains(point));
        bars.min_by_key(|bar| distance(bar)).map(|bar| bar.frame)
    }

    pub(super) fn draw(&self, canvas: &mut DrawList, followed: Option<u64>, seen: &mut Seen) {
        let (lane, area) = (self.lane, self.axis.area);
        let names = [say!("CPU"), say!("GPU"), say!("queue"), say!("screen")];
        for (name, (top, h)) in names.into_iter().zip(ROWS) {
            let at = (area.x - 6.0, area.y + top + h / 2.0 + 4.0);
            canvas.text(Ink::Muted, Font::Small, Align::Right, at, 40.0, name);
        }
        // A hitch stops the CPU alone.
        let cpu = TimeAxis { area: Area { h: ROWS[0].1, ..area }, ..self.axis.clone() };
        cpu.shade_workload(canvas, lane.timing(), lane.time());
        for &(at, is_repeat) in &self.refreshes {
            let mark = if is_repeat { Mark::Rescan } else { Mark::Refresh };
            draw_mark(canvas, mark, self.axis.x(at), area.y - 3.0..area.bottom() + 4.0);
            seen.0[mark as usize] = true;
        }
        let mut painted_to = [f64::MIN; ROWS.len() + LONGEST_QUEUE];
        for bar in &self.bars {
            let (mut at, is_followed) = (self.area_of(bar), Some(bar.frame) == followed);
            let line =
                if bar.row == Row::Queue { ROWS.len() + bar.place } else { bar.row as usize };
            at.w = if at.w > 3.0 { at.w - 1.0 } else { at.w.max(1.0) };
            if is_followed || at.right() > painted_to[line] + 0.9 {
                painted_to[line] = at.right();
                draw_bar(canvas, bar, at, is_followed);
                seen.0[Mark::Unshown as usize] |= bar.is_unshown;
            }
        }
        let tears = lane
            .scanouts()
            .since(|scanout| scanout.at < self.axis.window.start)
            .filter(|scanout| scanout.tear.is_some());
        let mut last = f64::MIN;
        for x in tears
            .take_while(|scanout| scanout.at <= self.axis.window.end)
            .map(|scanout| self.axis.x(scanout.at))
        {
            if x - last > 6.0 {
                draw_mark(canvas, Mark::Tear, x, self.screen_row());
                (seen.0[Mark::Tear as usize], last) = (true, x);
            }
        }
    }

    fn screen_row(&self) -> Range<f64> {
        self.axis.area.bottom() - ROWS[Row::Screen as usize].1..self.axis.area.bottom()
    }
}

fn draw_bar(canvas: &mut DrawList, bar: &Bar, at: Area, is_followed: bool) {
    let ink = INKS[bar.row as usize];
    let (paint, text) = match (bar.is_unshown, is_followed) {
        (true, _) => (ink.stroke(if is_followed { 2.0 } else { 1.0 }), Ink::Text),
        (false, true) => (ink.fill(), Ink::Background),
        (false, false) => (ink.fill().faded(0.22), Ink::Text),
    };
    // The lines of the refreshes pass behind it.
    canvas.rect(Ink::Background.fill(), at.x, at.y, at.w, at.h);
    canvas.rect(paint, at.x, at.y, at.w, at.h);
    let number = number(bar.frame);
    if at.h > 11.0 && canvas.width_of(Font::Small, &number) + 2.0 <= at.w {
        let middle = (at.x + at.w / 2.0, at.middle() + 4.0);
        canvas.text(text, Font::Small, Align::Centre, middle, at.w, number);
    }
}

fn draw_mark(
    canvas: &mut DrawList,
    mark: Mark,
    x: f64,
    Range { start: top, end: bottom }: Range<f64>,
) {
    match mark {
        Mark::Refresh => {
            canvas.rect(Ink::Muted.fill().faded(0.5), x.round() - 1.0, top, 1.0, bottom - top)
        }
        Mark::Rescan => canvas.line(
            Ink::Muted.stroke(1.0).dashed(),
            (x.round() - 0.5, top),
            (x.round() - 0.5, bottom),
        ),
        Mark::Tear => canvas.glyph(Ink::Bad.stroke(1.5), (x, (top + bottom) / 2.0), TEAR),
        Mark::Unshown => {
            canvas.rect(Ink::Warning.stroke(1.0), x - 4.0, top + 3.0, 8.0, bottom - top - 6.0)
        }
    }
}

/// Explains the marks along the line at `area.y`, and returns the width taken.
pub(super) fn draw_key(canvas: &mut DrawList, seen: &Seen, area: Area, may_wrap: bool) -> f64 {
    let entries = [
        (Mark::Refresh, say!("refresh")),
        (Mark::Rescan, say!("same picture again")),
        (Mark::Tear, say!("tear")),
        (Mark::Unshown, say!("never shown")),
    ];
    let (mut x, mut y) = (area.x, area.y);
    for (mark, text) in entries.into_iter().filter(|(mark, _)| seen.0[*mark as usize]) {
        if may_wrap && x + 12.0 + canvas.width_of(Font::Small, &text) > area.right() {
            (x, y) = (area.x, y + 16.0);
        }
        draw_mark(canvas, mark, x + 4.0, y - 11.0..y + 3.0);
        x += canvas.text(Ink::Muted, Font::Small, Align::Left, (x + 12.0, y), area.w, text) + 24.0;
    }
    x - area.x
}
