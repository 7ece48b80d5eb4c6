//! One figure for each frame, over the whole run, on a scale that the lanes share.

use super::Picture;
use super::axis::{TimeAxis, draw_row_name, name_height};
use super::labels::LaneName;
use super::layout::Layout;
use super::options::{Panel, RECENT};
use super::shapes::{Align, Area, Font, Ink, Sheet};
use crate::lists::Lists;
use crate::number::{brief, readable, rounded};
use crate::sim::{Frame, Processor};
use crate::time::Span;
use crate::words::say;

const HEADER: f64 = 24.0;
const ROW: f64 = 44.0;
const FOOTER: f64 = 22.0;
/// Room on the right of a wide chart for each lane's range.
const RANGE_WIDTH: f64 = 104.0;

pub(super) fn height(lanes: usize, narrow: bool) -> f64 {
    HEADER + (ROW + name_height(narrow)) * lanes as f64 + FOOTER
}

/// The stretch of time that a frame's bar covers, and its height.
fn bar(panel: Panel, frame: &Frame) -> (Span, Span, f64) {
    let before = frame.start - frame.interval;
    match panel {
        Panel::FrameTimes => (before, frame.start, frame.interval.as_ms()),
        Panel::Updates => (frame.start, frame.end, frame.updates as f64),
        _ => (frame.start, frame.end, (frame.start - frame.totals.game).as_ms().max(0.0)),
    }
}

fn charted<'a>(lane: &'a Processor, axis: &TimeAxis) -> impl Iterator<Item = &'a Frame> {
    let start = axis.window.start;
    // Frame 0 has no interval, and in most loops no update.
    lane.log.frames.since(move |frame| frame.end < start).filter(|frame| frame.index > 0)
}

pub(super) fn draw(
    sheet: &mut Sheet,
    picture: &Picture,
    layout: &Layout,
    area: Area,
    names: &[LaneName],
    panel: Panel,
) {
    let mut rows = layout.band(area.y + HEADER, area.h - HEADER - FOOTER);
    rows.w -= if layout.narrow { 0.0 } else { RANGE_WIDTH };
    let (axis, run) = (TimeAxis { window: picture.overview(RECENT), area: rows }, picture.run);
    let title = match panel {
        Panel::FrameTimes => say!("Time from one frame to the next"),
        Panel::Updates => say!("Updates in each frame"),
        _ => say!("How far each frame is behind the clock"),
    };
    sheet.text(Ink::Text, Font::Body, Align::Left, (rows.x, area.y + 18.0), rows.w, title);
    axis.shade_workload(sheet, &run.workload, run.time);
    axis.draw_labels(sheet, rows.bottom() + 14.0);
    let range_of = |lane: &Processor| {
        let values = charted(lane, &axis).map(|frame| bar(panel, frame).2);
        values.fold((f64::MAX, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)))
    };
    let ranges: Vec<(f64, f64)> = run.lanes.iter().map(|lane| range_of(&lane.read())).listed();
    let top = ranges.iter().fold(2.0_f64, |top, range| top.max(range.1));
    axis.name_hitches(sheet, &run.workload, run.time, rows.y + 10.0 + name_height(layout.narrow));
    for (index, lane) in run.lanes.iter().enumerate() {
        let row = Area {
            y: rows.y + rows.h / names.len() as f64 * (index + 1) as f64 - ROW,
            h: ROW,
            ..rows
        };
        sheet.rect(Ink::Grid.fill(), row.x, row.bottom(), row.w, 1.0);
        draw_steps(sheet, &lane.read(), &axis, panel, Ink::Lane(index), row, top);
        draw_row_name(sheet, layout, row, index, &names[index]);
        let (least, most) = ranges[index];
        if least <= most {
            let text = match panel {
                Panel::Updates if least == most => rounded(most, 0),
                Panel::Updates => say!("{0} to {1}", rounded(least, 0), rounded(most, 0)),
                Panel::FrameTimes if brief(least) == brief(most) => readable(Span::from_ms(most)),
                Panel::FrameTimes => say!("{0} to {1}", brief(least), brief(most) + " ms"),
                _ => say!("up to {0}", readable(Span::from_ms(most))),
            };
            let baseline = if layout.narrow { row.y - 2.0 } else { row.middle() + 5.0 };
            sheet.text(
                Ink::Text,
                Font::Body,
                Align::Right,
                (layout.width - layout.margin, baseline),
                RANGE_WIDTH - 8.0,
                text,
            );
        }
    }
}

/// A stepped line with a tint beneath. Frames of equal height share a step, and each pixel column
/// keeps only its extremes, so the path stays short however many frames there are.
fn draw_steps(
    sheet: &mut Sheet,
    lane: &Processor,
    axis: &TimeAxis,
    panel: Panel,
    ink: Ink,
    row: Area,
    top: f64,
) {
    let mut points: Vec<(f64, f64)> = Vec::new();
    let mut column = (f64::MIN, 0.0, 0.0);
    let mut end = row.x;
    for frame in charted(lane, axis) {
        let (from, to, value) = bar(panel, frame);
        let (x, y) = (axis.x(from), (row.bottom() - value / top * (row.h - 8.0)).round() - 0.5);
        end = axis.x(to);
        match points.last().copied() {
            Some((_, last_y)) if last_y == y => continue,
            Some((_, last_y)) if x.floor() == column.0 && (column.1..=column.2).contains(&y) => {
                if points.len() > 2 && (column.1 + 0.5..column.2).contains(&last_y) {
                    points.pop();
                }
            }
            Some((_, last_y)) => {
                points.push((x, last_y));
                let (low, high) =
                    if x.floor() == column.0 { (column.1, column.2) } else { (last_y, last_y) };
                column = (x.floor(), low.min(y), high.max(y));
            }
            None => {}
        }
        points.push((x, y));
    }
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
    points.push((end.max(last.0), last.1));
    let mut outline = points.clone();
    outline.extend([(end.max(last.0), row.bottom()), (first.0, row.bottom())]);
    sheet.path(ink.fill().faded(0.18), outline);
    sheet.path(ink.stroke(1.3), points);
}
