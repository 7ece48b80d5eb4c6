//! How a figure's width is shared between the lanes' names and the drawings.

use super::names::LaneName;
use crate::draw::{Align, Area, DrawList, Font, Ink};
use crate::number::within;

pub(crate) const NARROW_BELOW: f64 = 600.0;
const NARROWEST: f64 = 200.0;
/// Wider than any screen. Some drawings repeat across the width, so it must be finite.
const WIDEST: f64 = 32_000.0;

pub(crate) struct Margins {
    pub width: f64,
    pub narrow: bool,
    pub margin: f64,
    /// Where drawings start, to the right of the lanes' names.
    pub left: f64,
}

impl Margins {
    pub(crate) fn new(width: f64) -> Margins {
        let width = within(width, NARROWEST, WIDEST);
        let narrow = width < NARROW_BELOW;
        let margin = if narrow { 12.0 } else { 20.0 };
        let left = if narrow { margin } else { margin + within(width * 0.2, 140.0, 190.0) };
        Margins { width, narrow, margin, left }
    }

    /// A band across the part of the figure that drawings may use.
    pub(crate) fn band(&self, y: f64, h: f64) -> Area {
        Area { x: self.left, y, w: self.width - self.margin - self.left, h }
    }
}

/// The height above each row that its name takes in a narrow figure.
pub(crate) fn name_height(narrow: bool) -> f64 {
    if narrow { 15.0 } else { 0.0 }
}

pub(crate) fn draw_row_name(
    canvas: &mut DrawList,
    margins: &Margins,
    row: Area,
    lane: usize,
    name: &LaneName,
) {
    let (baseline, room) = if margins.narrow {
        (row.y - 2.0, row.w * 0.68)
    } else {
        (row.middle() + 5.0, margins.left - margins.margin - 8.0)
    };
    let write = |canvas: &mut DrawList, font, down: f64, text: &str| {
        canvas.text(
            Ink::Lane(lane),
            font,
            Align::Left,
            (margins.margin, baseline + down),
            room,
            text.into(),
        );
    };
    let is_long = !margins.narrow && canvas.width_of(Font::Body, &name.short) > room;
    match name.short.split_once(':').or(name.short.split_once(',')).filter(|_| is_long) {
        Some((first, rest)) => {
            write(canvas, Font::Small, -7.5, first);
            write(canvas, Font::Small, 5.0, rest.trim());
        }
        None => write(canvas, Font::Body, 0.0, &name.short),
    }
}
