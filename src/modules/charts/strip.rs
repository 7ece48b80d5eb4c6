//! What each refresh showed: a cell for each, with a bar for how far the picture moved.
//!
//! The cells are written over from left to right, so that a steady pattern holds still as it plays.

use super::rows::Rows;
use crate::draw::{Align, Area, DrawList, Font, Ink, Marker};
use crate::sim::LaneView;
use crate::time::Span;
use crate::view::{Margins, Picture};
use crate::words::say;

/// In a wide figure and in a narrow one.
const CELLS: [i64; 2] = [30, 24];
/// The scale holds this many refreshes' worth of motion at least.
const LEAST_REACH: f64 = 2.0;

/// The lane's latest refreshes by number, each with the game time by which it moved the picture on.
fn moves(lane: &LaneView, count: i64) -> Vec<(i64, Span)> {
    let (scanouts, last) = (lane.scanouts(), lane.refresh_by(lane.time()));
    let first =
        scanouts.first().map_or(i64::MAX, |scanout| scanout.refresh + 1).max(last - count + 1);
    let drawn = |refresh| {
        scanouts[scanouts.partition_point(|scanout| scanout.refresh <= refresh) - 1].image.drawn
    };
    (first..=last).map(|refresh| (refresh, drawn(refresh) - drawn(refresh - 1))).collect()
}

pub(super) fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area) {
    let rows = Rows::titled(canvas, picture, margins, area, say!("What each refresh showed"));
    let key = say!("bar: how far the picture moved; =: not at all; line: now");
    canvas.text(Ink::Muted, Font::Small, Align::Left, (rows.area.x, rows.foot()), rows.area.w, key);
    let count = CELLS[usize::from(margins.narrow)];
    let strips: Vec<_> = picture.lanes.iter().map(|lane| moves(lane, count)).collect();
    let periods = picture.lanes.iter().map(|lane| lane.config().refresh.period());
    let longest = strips.iter().flatten().map(|(_, moved)| *moved);
    let reach = periods.map(|period| period.scaled(LEAST_REACH)).chain(longest).max();
    let pitch = rows.area.w / count as f64;
    for (index, strip) in strips.iter().enumerate() {
        let row = rows.begin(canvas, index);
        let cell = |refresh: i64| Area {
            x: row.x + pitch * (refresh % count) as f64,
            y: row.y + 4.0,
            w: pitch - 2.0,
            h: row.h - 6.0,
        };
        for Area { x, y, w, h } in (0..count).map(cell) {
            canvas.rect(Ink::Shade.fill(), x, y, w, h);
        }
        for &(refresh, moved) in strip {
            draw_move(canvas, cell(refresh), Ink::Lane(index), moved / reach.unwrap_or(moved));
        }
        if let Some((newest, _)) = strip.last() {
            canvas.rect(Ink::Text.fill(), cell(*newest).right(), row.y + 2.0, 2.0, row.h - 2.0);
            let still = strip.iter().filter(|(_, moved)| *moved == Span::ZERO).count();
            rows.figure(canvas, row, say!("{0} of {1} still", still, strip.len()));
        }
    }
}

/// `share` is of the cell's height.
fn draw_move(canvas: &mut DrawList, cell: Area, ink: Ink, share: f64) {
    let (x, w) = (cell.x + cell.w * 0.2, cell.w * 0.6);
    if share == 0.0 {
        for up in [8.0, 4.0] {
            canvas.rect(Ink::Text.fill(), x, cell.bottom() - up, w, 1.5);
            canvas.light(Marker::Still);
        }
    } else {
        let h = (share * (cell.h - 2.0)).max(1.0);
        canvas.rect(ink.fill(), x, cell.bottom() - h, w, h);
    }
}
