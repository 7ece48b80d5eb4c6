//! A screen made of several pictures: above each tear one frame, and below it the next.

use crate::draw::{Area, DrawList, Ink};
use crate::sim::{Image, LaneView, Scanout};

/// Each band draws the whole scene, so of more than this only some are kept.
const MOST_BANDS: usize = 8;
/// Scenes draw a little beyond their area.
const OVERHANG: f64 = 24.0;
const POINTER: [&[(i8, i8)]; 2] = [&[(0, -5), (8, 0), (0, 5)], &[(0, -5), (-8, 0), (0, 5)]];

/// Each picture on the lane's screen, with the y at which it begins in `area`.
pub(crate) fn bands<'a>(lane: &'a LaneView, area: Area) -> Vec<(f64, &'a Scanout)> {
    let scanouts = lane.on_screen();
    let kept = scanouts.iter().rev().step_by(scanouts.len().div_ceil(MOST_BANDS).max(1)).rev();
    let top = |place, scanout: &Scanout| match scanout.tear.filter(|_| place > 0) {
        Some(tear) => (area.y + area.h * tear).round(),
        None => area.y,
    };
    kept.enumerate().map(|(place, scanout)| (top(place, scanout), scanout)).collect()
}

/// Has `draw` make the screen's picture, once for each band.
pub(crate) fn draw(
    canvas: &mut DrawList,
    lane: &LaneView,
    area: Area,
    draw: &dyn Fn(&mut DrawList, Option<&Image>),
) {
    if lane.on_screen().len() < 2 {
        return draw(canvas, lane.screen().showing().map(|scanout| &scanout.image));
    }
    let bands = bands(lane, area);
    for (place, &(top, scanout)) in bands.iter().enumerate() {
        let y = if place == 0 { top - OVERHANG } else { top };
        let next = bands.get(place + 1).map(|(top, _)| *top);
        let h = next.unwrap_or(area.bottom() + OVERHANG) - y;
        let band = Area { x: area.x - OVERHANG, y, w: area.w + OVERHANG * 2.0, h };
        canvas.clipped(band, |canvas| match next {
            Some(_) => canvas.without_text(|canvas| draw(canvas, Some(&scanout.image))),
            None => draw(canvas, Some(&scanout.image)),
        });
    }
}

/// Points at each tear from both sides.
pub(crate) fn point_out(canvas: &mut DrawList, lane: &LaneView, area: Area) {
    for (y, _) in bands(lane, area).into_iter().skip(1) {
        canvas.glyph(Ink::Bad.fill(), (area.x, y), POINTER[0]);
        canvas.glyph(Ink::Bad.fill(), (area.right(), y), POINTER[1]);
    }
}
