//! The frame that the charts share: a title, and for each lane a name, a row and a figure.

use crate::draw::{Align, Area, DrawList, Font, Ink, Marker};
use crate::view::{Draw, Height, Margins, Panel, Picture, draw_row_name, name_height};

const HEADER: f64 = 24.0;
const ROW: f64 = 44.0;
const FOOTER: f64 = 22.0;
/// Room on the right of a wide chart for each lane's figure.
const FIGURE_WIDTH: f64 = 104.0;

/// A panel that `draw` fills by way of [`Rows`].
pub(super) const fn panel(name: &'static str, draw: Draw) -> Panel {
    let height: Height =
        |_, lanes, narrow| HEADER + (ROW + name_height(narrow)) * lanes as f64 + FOOTER;
    Panel::drawn(name, height, draw)
}

pub(super) struct Rows<'a> {
    picture: &'a Picture<'a>,
    margins: &'a Margins,
    /// All the rows together.
    pub area: Area,
}

impl<'a> Rows<'a> {
    pub(super) fn titled(
        canvas: &mut DrawList,
        picture: &'a Picture<'a>,
        margins: &'a Margins,
        panel: Area,
        title: String,
    ) -> Rows<'a> {
        let mut area = margins.band(panel.y + HEADER, panel.h - HEADER - FOOTER);
        canvas.text(Ink::Text, Font::Body, Align::Left, (area.x, panel.y + 18.0), area.w, title);
        area.w -= if margins.narrow { 0.0 } else { FIGURE_WIDTH };
        Rows { picture, margins, area }
    }

    /// The baseline of the line under the rows.
    pub(super) fn foot(&self) -> f64 {
        self.area.bottom() + 14.0
    }

    /// Names a lane, and returns its row.
    pub(super) fn begin(&self, canvas: &mut DrawList, lane: usize) -> Area {
        let pitch = self.area.h / self.picture.lanes.len() as f64;
        let row = Area { y: self.area.y + pitch * (lane + 1) as f64 - ROW, h: ROW, ..self.area };
        canvas.light_area(Marker::Lane(lane), row);
        draw_row_name(canvas, self.margins, row, lane, &self.picture.names[lane]);
        row
    }

    pub(super) fn figure(&self, canvas: &mut DrawList, row: Area, text: String) {
        let Margins { width, margin, narrow, .. } = *self.margins;
        let at = (width - margin, if narrow { row.y - 2.0 } else { row.middle() + 5.0 });
        let room = (FIGURE_WIDTH - 8.0).min(if narrow { row.w * 0.3 } else { f64::MAX });
        canvas.text(Ink::Text, Font::Body, Align::Right, at, room, text);
    }
}
