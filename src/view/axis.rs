//! Machine time along the x axis, for the timeline and the charts.

use super::labels::LaneName;
use super::layout::Layout;
use super::shapes::{Align, Area, Font, Ink, Sheet};
use crate::number::{readable, rounded, within};
use crate::sim::Workload;
use crate::time::Span;
use crate::words::say;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct TimeAxis {
    pub window: Range<Span>,
    pub area: Area,
}

impl TimeAxis {
    pub(super) fn width_of(&self, length: Span) -> f64 {
        length / (self.window.end - self.window.start) * self.area.w
    }

    /// Times outside the window land on its edge.
    pub(super) fn x(&self, time: Span) -> f64 {
        self.area.x + within(self.width_of(time - self.window.start), 0.0, self.area.w)
    }

    pub(super) fn time_at(&self, x: f64) -> Span {
        self.window.start
            + (self.window.end - self.window.start).scaled((x - self.area.x) / self.area.w)
    }

    pub(super) fn draw_labels(&self, sheet: &mut Sheet, baseline: f64) {
        let mut every = Span::ms(1);
        for turn in 0.. {
            if self.width_of(every) >= if self.area.w < 400.0 { 64.0 } else { 84.0 } {
                break;
            }
            // 1, 2, 5, 10, 20, 50...
            every = if turn % 3 == 1 { every * 5 / 2 } else { every * 2 };
        }
        let mut time = (self.window.start + every - Span(1)).whole(every);
        while time <= self.window.end {
            let in_ms = self.window.end < Span::secs(2);
            let label = if in_ms {
                rounded(time.as_ms(), 0) + " ms"
            } else {
                rounded(time.as_secs(), 3) + " s"
            };
            sheet.note(Ink::Muted, (self.x(time), baseline), self.area, label);
            time += every;
        }
    }

    /// Shades the hitches and load windows that the playhead has reached.
    pub(super) fn shade_workload(&self, sheet: &mut Sheet, workload: &Workload, playhead: Span) {
        let hitches = workload
            .hitches_after(self.window.start)
            .iter()
            .take_while(|hitch| hitch.start < playhead);
        let loads = workload.loads.iter().map(|(window, _)| (window, 0.55));
        for (stretch, opacity) in loads.chain(hitches.map(|hitch| (hitch, 1.0))) {
            let (from, to) = (self.x(stretch.start), self.x(stretch.end.min(playhead)));
            sheet.rect(Ink::Shade.fill().faded(opacity), from, self.area.y, to - from, self.area.h);
        }
    }

    /// Names each hitch that is wide enough, on a plate that keeps the words clear of the marks.
    pub(super) fn name_hitches(
        &self,
        sheet: &mut Sheet,
        workload: &Workload,
        playhead: Span,
        y: f64,
    ) {
        for hitch in workload
            .hitches_after(self.window.start)
            .iter()
            .take_while(|hitch| hitch.start < playhead)
        {
            let (from, to) = (self.x(hitch.start), self.x(hitch.end.min(playhead)));
            let length = readable(hitch.end - hitch.start);
            let words =
                [say!("hitch: the machine freezes for {0}", length), say!("{0} hitch", length)];
            if let Some(text) =
                words.into_iter().find(|text| Font::Small.width(text) + 6.0 < to - from)
            {
                let (centre, width) = ((from + to) / 2.0, Font::Small.width(&text) + 6.0);
                sheet.rect(Ink::Shade.fill(), centre - width / 2.0, y - 7.0, width, 14.0);
                sheet.note(Ink::Text, (centre, y + 4.0), self.area, text);
            }
        }
    }
}

/// The height above each row that its name takes in a narrow figure.
pub(super) fn name_height(narrow: bool) -> f64 {
    if narrow { 15.0 } else { 0.0 }
}

pub(super) fn draw_row_name(
    sheet: &mut Sheet,
    layout: &Layout,
    row: Area,
    lane: usize,
    name: &LaneName,
) {
    let (baseline, room) = if layout.narrow {
        (row.y - 2.0, row.w * 0.68)
    } else {
        (row.middle() + 5.0, layout.left - layout.margin - 8.0)
    };
    sheet.text(
        Ink::Lane(lane),
        Font::Body,
        Align::Left,
        (layout.margin, baseline),
        room,
        name.short.clone(),
    );
}
