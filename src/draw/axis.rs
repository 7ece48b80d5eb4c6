//! Machine time along the x axis, for the timeline, the charts and some scenes.

use super::draw_list::DrawList;
use super::shapes::{Area, Font, Ink};
use crate::number::{readable, rounded, within};
use crate::sim::{LaneView, Timing};
use crate::time::{Instant, Span};
use crate::words::say;
use std::ops::Range;

/// The playhead, in a run that may have an end.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub time: Instant,
    pub duration: Option<Span>,
}

impl Moment {
    /// The stretch of time `length` long that ends at the playhead, or starts the run.
    pub(crate) fn window(self, length: Span) -> Range<Instant> {
        let length = self.duration.map_or(length, |duration| duration.min(length)).max(Span::ms(1));
        let end = self.time.max(Instant::at(length));
        end - length..end
    }
}

#[derive(Clone)]
pub(crate) struct TimeAxis {
    pub window: Range<Instant>,
    pub area: Area,
}

impl TimeAxis {
    pub(crate) fn width_of(&self, length: Span) -> f64 {
        length / (self.window.end - self.window.start) * self.area.w
    }

    /// Times outside the window land on its edge.
    pub(crate) fn x(&self, time: Instant) -> f64 {
        self.area.x + within(self.width_of(time - self.window.start), 0.0, self.area.w)
    }

    pub(crate) fn time_at(&self, x: f64) -> Instant {
        self.window.start
            + (self.window.end - self.window.start).scaled((x - self.area.x) / self.area.w)
    }

    pub(crate) fn draw_labels(&self, canvas: &mut DrawList, baseline: f64) {
        let mut every = Span::ms(1);
        for turn in 0.. {
            if self.width_of(every) >= if self.area.w < 400.0 { 64.0 } else { 84.0 } {
                break;
            }
            // 1, 2, 5, 10, 20, 50...
            every = if turn % 3 == 1 { every * 5 / 2 } else { every * 2 };
        }
        let mut time = self.window.start.rounded_up(every);
        while time <= self.window.end {
            let in_ms = self.window.end.since_start() < Span::secs(2);
            let label = if in_ms {
                rounded(time.as_ms(), 0) + " ms"
            } else {
                rounded(time.since_start().as_secs(), 3) + " s"
            };
            canvas.note(Ink::Muted, (self.x(time), baseline), self.area, label);
            time = time + every;
        }
    }

    /// Shades the hitches and load windows that the playhead has reached.
    pub(crate) fn shade_workload(&self, canvas: &mut DrawList, timing: &Timing, playhead: Instant) {
        let hitches = timing
            .stalls_after(self.window.start)
            .iter()
            .take_while(|hitch| hitch.start < playhead);
        let loads = timing.loads().iter().map(|load| (&load.window, 0.55));
        for (stretch, opacity) in loads.chain(hitches.map(|hitch| (hitch, 1.0))) {
            let (from, to) = (self.x(stretch.start), self.x(stretch.end.min(playhead)));
            canvas.rect(
                Ink::Shade.fill().faded(opacity),
                from,
                self.area.y,
                to - from,
                self.area.h,
            );
        }
    }

    /// Names each hitch that is wide enough, on a plate that keeps the words clear of the marks.
    pub(crate) fn name_hitches(
        &self,
        canvas: &mut DrawList,
        lane: &LaneView,
        playhead: Instant,
        y: f64,
    ) {
        let timing = lane.timing();
        for hitch in
            timing.stalls_after(self.window.start).iter().take_while(|hitch| hitch.start < playhead)
        {
            let (from, to) = (self.x(hitch.start), self.x(hitch.end.min(playhead)));
            let length = readable(hitch.end - hitch.start);
            let words = match lane.is_hidden_for(hitch) {
                true => vec![say!("the tab is hidden for {0}", length), say!("{0} hidden", length)],
                false => vec![
                    say!("hitch: the machine freezes for {0}", length),
                    say!("{0} hitch", length),
                ],
            };
            if let Some(text) = canvas.first_that_fits(words, to - from - 6.0) {
                let (centre, width) =
                    ((from + to) / 2.0, canvas.width_of(Font::Small, &text) + 6.0);
                if canvas.note(Ink::Text, (centre, y + 4.0), self.area, text) {
                    canvas.rect(Ink::Shade.fill(), centre - width / 2.0, y - 7.0, width, 14.0);
                }
            }
        }
    }
}
