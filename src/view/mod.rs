//! A run at its playhead, as a plain list of shapes for the canvas and for SVG.

mod axis;
mod chart;
mod labels;
mod layout;
mod legend;
mod options;
mod shapes;
mod stage;
#[cfg(feature = "tools")]
mod svg;
mod timeline;

pub(crate) use labels::{describe_frame, lane_names, measure_text, setting_label, varying_keys};
pub(crate) use layout::{Layout, NARROW_BELOW, panel_height};
pub(crate) use options::{Panel, View};
pub(crate) use shapes::{Align, Font, Form, INKS, Ink, Paint, Shape, Sheet};
pub(crate) use stage::radius_at;
#[cfg(feature = "tools")]
pub(crate) use svg::svg;
pub(crate) use timeline::{frame_anchor, lane_and_time_at};

use crate::scenario::Key;
use crate::sim::Run;
use crate::time::Span;
use std::ops::Range;

const USUAL_SHAPES: usize = 1024;

/// What a picture is drawn from.
pub(crate) struct Picture<'a> {
    pub run: &'a Run,
    pub view: &'a View,
    pub duration: Option<Span>,
    /// The keys that tell the lanes apart.
    pub varying: &'a [Key],
    /// The lane whose code is open, and how many of its latest updates the cursor has not reached.
    pub stepping: Option<(usize, usize)>,
    /// A lane and the number of one of its frames.
    pub inspected: Option<(usize, u64)>,
}

impl Picture<'_> {
    pub(crate) fn layout(&self, width: f64) -> Layout {
        Layout::new(
            width,
            &self.view.panels,
            self.run.lanes[0].read().state.settings.scene().name,
            self.run.lanes.len(),
        )
    }

    /// The stretch of time `length` long that ends at the playhead, or starts the run.
    fn window(&self, length: Span) -> Range<Span> {
        let length = self.duration.map_or(length, |duration| duration.min(length)).max(Span::ms(1));
        let end = self.run.time.max(length);
        end - length..end
    }

    /// The whole run if it is short, else its last `length`.
    fn overview(&self, length: Span) -> Range<Span> {
        self.window(
            self.duration.filter(|duration| *duration <= options::LONGEST_KEPT).unwrap_or(length),
        )
    }

    pub(crate) fn draw(&self, layout: &Layout) -> Sheet {
        let mut sheet = Sheet { shapes: Vec::with_capacity(USUAL_SHAPES) };
        sheet.rect(Ink::Background.fill(), 0.0, 0.0, layout.width, layout.height);
        let names = lane_names(self.run, self.varying);
        for (i, &(panel, area)) in layout.panels.iter().enumerate() {
            if i > 0 {
                sheet.rect(Ink::Grid.fill(), 0.0, area.y, layout.width, 1.0);
            }
            match panel {
                Panel::Stage => stage::draw(&mut sheet, self, layout, area, &names),
                Panel::Timeline => timeline::draw(&mut sheet, self, layout, area, &names),
                _ => chart::draw(&mut sheet, self, layout, area, &names, panel),
            }
        }
        sheet
    }
}
