//! Each lane's frames on their way through the CPU, the GPU and the queue to the screen, and one of them followed.

mod focus;
mod journey;
mod monitor;
mod tracks;

use super::findings::DISPLAY;
use crate::draw::{Align, Area, DrawList, Font, Ink, Marker, Point, TimeAxis};
use crate::number::within;
use crate::time::Instant;
use crate::view::{Margins, Panel, Picking, Picture, STAGE, caption};
use crate::words::say;
use focus::Focus;
use journey::Journey;
use std::ops::Range;
use tracks::Tracks;

/// In a wide figure and in a narrow one: the room for a lane's caption, for the words under its bar, and for the key.
const CAPTION: [f64; 2] = [26.0, 76.0];
const SUM: [f64; 2] = [24.0, 39.0];
const FOOTER: [f64; 2] = [24.0, 54.0];
const TRACK_NAMES: f64 = 44.0;
const SMALL_MONITOR: (f64, f64) = (92.0, 50.0);

pub(super) const PANEL: Panel = Panel {
    picking: Some(Picking {
        frame_at: |picture, margins, area, point| {
            Pipeline::new(picture, margins, area).frame_at(point)
        },
        window: |picture| Focus::of(picture).window,
        tip_anchor: None,
    }),
    ..Panel::drawn("pipeline", |_, lanes, narrow| height(lanes, narrow), draw)
};

fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area) {
    Pipeline::new(picture, margins, area).draw(canvas);
}

fn lane_height(narrow: bool) -> f64 {
    CAPTION[usize::from(narrow)] + tracks::HEIGHT + journey::BAR + SUM[usize::from(narrow)]
}

fn height(lanes: usize, narrow: bool) -> f64 {
    lane_height(narrow) * lanes as f64 + FOOTER[usize::from(narrow)] + 4.0
}

struct Pipeline<'a> {
    picture: &'a Picture<'a>,
    margins: &'a Margins,
    area: Area,
    focus: Focus,
}

/// Where one lane's parts go.
struct Cell {
    whole: Area,
    caption: [Area; 2],
    tracks: Area,
    monitor: Area,
}

impl<'a> Pipeline<'a> {
    fn new(picture: &'a Picture, margins: &'a Margins, area: Area) -> Pipeline<'a> {
        Pipeline { picture, margins, area, focus: Focus::of(picture) }
    }

    fn window(&self) -> Range<Instant> {
        self.focus.window.clone()
    }

    fn cell(&self, lane: usize) -> Cell {
        let Margins { width, margin, narrow, .. } = *self.margins;
        let (h, w) = (lane_height(narrow), width - margin * 2.0);
        let whole = Area { x: margin, y: self.area.y + 4.0 + h * lane as f64, w, h };
        let (x, y) = (margin + TRACK_NAMES, whole.y + CAPTION[usize::from(narrow)]);
        let line = Area { h: 20.0, ..whole };
        let (caption, monitor, right) = if narrow {
            let (w, h) = SMALL_MONITOR;
            let monitor = Area { x: whole.right() - w, y: line.bottom() + 1.0, w, h };
            let verdict = Area { y: line.bottom() - 2.0, w: whole.w - w - 6.0, h, ..whole };
            ([line, verdict], monitor, whole.right())
        } else {
            let (monitor_width, name_width) = (within(w * 0.2, 110.0, 190.0), w * 0.4);
            let h = tracks::HEIGHT + journey::BAR;
            let monitor = Area { x: whole.right() - monitor_width, y, w: monitor_width, h };
            let verdict = Area { x: margin + name_width, w: w - name_width, ..line };
            ([Area { w: name_width - 8.0, ..line }, verdict], monitor, monitor.x - 14.0)
        };
        Cell { whole, caption, monitor, tracks: Area { x, y, w: right - x, h: tracks::HEIGHT } }
    }

    fn tracks(&self, lane: usize) -> Tracks<'_> {
        let axis = TimeAxis { window: self.window(), area: self.cell(lane).tracks };
        Tracks::new(&self.picture.lanes[lane], axis)
    }

    fn frame_at(&self, point: Point) -> Option<(usize, u64)> {
        (0..self.picture.lanes.len())
            .find_map(|lane| Some((lane, self.tracks(lane).frame_at(point)?)))
    }

    fn draw(&self, canvas: &mut DrawList) {
        let Pipeline { picture, margins, focus, .. } = self;
        // The stage has given the figure's own verdict.
        let has_stage = picture.view.shows(STAGE);
        let topic = if has_stage { &DISPLAY } else { picture.view.verdict };
        let mut seen = tracks::Seen::default();
        for (index, lane) in picture.lanes.iter().enumerate() {
            let Cell { whole, caption, monitor, tracks: area } = self.cell(index);
            canvas.rect(Ink::Grid.fill(), 0.0, whole.bottom() - 2.0, margins.width, 1.0);
            canvas.light_area(Marker::Lane(index), Area { h: whole.h - 2.0, ..whole });
            caption::draw_apart(canvas, picture, index, topic, caption);
            let (tracks, journey) = (self.tracks(index), focus.journey(picture, index));
            tracks.draw(canvas, journey.as_ref().map(Journey::frame), &mut seen);
            let words = Area {
                y: area.bottom() + journey::BAR,
                h: SUM[usize::from(margins.narrow)],
                ..whole
            };
            let words = if margins.narrow {
                words
            } else {
                Area { x: area.x, w: whole.right() - area.x, ..words }
            };
            match journey {
                Some(journey) => journey.draw(canvas, &tracks.axis, words),
                None => focus.explain_absence(canvas, lane, words),
            }
            monitor::draw(canvas, lane, monitor, focus.press, !focus.is_held && !margins.narrow);
            if index == 0 {
                let corner = (monitor.right(), monitor.bottom() - 6.5);
                monitor::label(canvas, monitor, corner, say!("screen"));
            }
        }
        self.draw_footer(canvas, &seen);
    }

    fn draw_footer(&self, canvas: &mut DrawList, seen: &tracks::Seen) {
        let Margins { margin, narrow, width, .. } = *self.margins;
        let (top, w) = (self.area.bottom() - FOOTER[usize::from(narrow)], width - margin * 2.0);
        let (y, words) = (top + 14.0, self.focus.in_words());
        let key_y = if narrow { y + 16.0 } else { y };
        let taken = tracks::draw_key(canvas, seen, Area { x: margin, y: key_y, w, h: 0.0 }, narrow);
        let (align, x, room) = match narrow {
            true => (Align::Left, margin, w),
            false => (Align::Right, width - margin, w - taken),
        };
        canvas.text(Ink::Muted, Font::Small, align, (x, y), room, words);
    }
}
