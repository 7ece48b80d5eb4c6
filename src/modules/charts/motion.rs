//! Each new picture's error of motion: how far the game moved, less how far it should have.

use super::rows::Rows;
use crate::draw::{Area, DrawList, Ink, TimeAxis};
use crate::number::{brief, within};
use crate::sim::{LaneView, VISIBLE_MS};
use crate::time::{Instant, Span};
use crate::view::{Margins, Picture, judder_text};
use crate::words::say;

/// Short enough for each picture at 60 Hz to have a bar of its own.
const WINDOWS: [Span; 2] = [Span::secs(2), Span::secs(1)];

/// When each picture in the window appeared, and its error in ms.
fn errors(lane: &LaneView, from: Instant) -> impl Iterator<Item = (Instant, f64)> {
    let pairs = lane.scanouts().windows(2).rev().take_while(move |pair| pair[1].at > from);
    pairs.map(|pair| (pair[1].at, pair[1].motion_error(&pair[0]).as_ms()))
}

pub(super) fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area) {
    let window = picture.moment.window(WINDOWS[usize::from(margins.narrow)]);
    let all = picture.lanes.iter().flat_map(|lane| errors(lane, window.start));
    let reach = all.fold(VISIBLE_MS * 4.0, |reach, (_, error)| reach.max(error.abs()));
    let title = say!("Motion error: up is too far, down too short (±{0} ms)", brief(reach));
    let rows = Rows::titled(canvas, picture, margins, area, title);
    let axis = TimeAxis { window, area: rows.area };
    axis.shade_workload(canvas, picture.timing(), picture.moment.time);
    axis.draw_labels(canvas, rows.foot());
    for (index, lane) in picture.lanes.iter().enumerate() {
        let row = rows.begin(canvas, index);
        let (ink, scale) = (Ink::Lane(index), (row.h / 2.0 - 2.0) / reach);
        canvas.rect(Ink::Grid.fill(), row.x, row.middle() - 0.5, row.w, 1.0);
        let width = within(axis.width_of(lane.config().refresh.period()) - 1.0, 1.0, 6.0);
        for (at, error) in errors(lane, axis.window.start) {
            // A picture with no error still gets a mark, so that a smooth lane does not look empty.
            let (rise, x) = (error * scale, (axis.x(at) - width).max(row.x));
            canvas.rect(
                ink.fill(),
                x,
                row.middle() - rise.max(0.0) - 0.75,
                width,
                rise.abs() + 1.5,
            );
        }
        rows.figure(canvas, row, judder_text(&picture.judge(index).recent));
    }
}
