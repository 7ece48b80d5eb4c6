//! One figure for each frame, over the whole run, on a scale that the lanes share.

use super::rows::{self, Rows};
use crate::draw::{Area, DrawList, Ink, TimeAxis};
use crate::number::{brief, readable, rounded};
use crate::sim::{Frame, LaneView};
use crate::time::{Instant, Span};
use crate::view::{Margins, Panel, Picture, RECENT, name_height};
use crate::words::say;

const CHANGES_TO_ZOOM: usize = 8;
const PX_A_CHANGE: f64 = 8.0;
const LONGEST_ZOOM: Span = Span::secs(32);

pub(super) const FRAME_TIMES: Panel =
    rows::panel("frame-times", |canvas, picture, margins, area| {
        draw(canvas, picture, margins, area, Chart::FrameTimes)
    });
pub(super) const UPDATES: Panel = rows::panel("updates", |canvas, picture, margins, area| {
    draw(canvas, picture, margins, area, Chart::Updates)
});
pub(super) const LAG: Panel = rows::panel("lag", |canvas, picture, margins, area| {
    draw(canvas, picture, margins, area, Chart::Lag)
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Chart {
    FrameTimes,
    Updates,
    Lag,
}

/// The stretch of time that a frame's bar covers, and its height.
fn bar(chart: Chart, frame: &Frame) -> (Instant, Instant, f64) {
    let before = frame.start - frame.interval;
    match chart {
        Chart::FrameTimes => (before, frame.start, frame.interval.as_ms()),
        Chart::Updates => (frame.start, frame.end, frame.updates as f64),
        Chart::Lag => (frame.start, frame.end, frame.lag().as_ms().max(0.0)),
    }
}

fn charted<'a>(lane: &'a LaneView, axis: &TimeAxis) -> impl Iterator<Item = &'a Frame> {
    let start = axis.window.start;
    // Frame 0 has no interval, and in most loops no update.
    lane.frames().since(move |frame| frame.end < start).filter(|frame| frame.index > 0)
}

fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area, chart: Chart) {
    let Picture { lanes, moment, .. } = picture;
    let title = match chart {
        Chart::FrameTimes => say!("Time from one frame to the next"),
        Chart::Updates => say!("Updates in each frame"),
        Chart::Lag => say!("How far each frame is behind the clock"),
    };
    let rows = Rows::titled(canvas, picture, margins, area, title);
    let axis = TimeAxis { window: picture.overview(RECENT), area: rows.area };
    axis.shade_workload(canvas, picture.timing(), moment.time);
    axis.draw_labels(canvas, rows.foot());
    let range_of = |lane: &LaneView| {
        let values = charted(lane, &axis).map(|frame| bar(chart, frame).2);
        values.fold((f64::MAX, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)))
    };
    let ranges: Vec<(f64, f64)> = lanes.iter().map(range_of).collect();
    let top = ranges.iter().fold(2.0_f64, |top, range| top.max(range.1));
    axis.name_hitches(
        canvas,
        &picture.lanes[0],
        moment.time,
        rows.area.y + 10.0 + name_height(margins.narrow),
    );
    for (index, lane) in lanes.iter().enumerate() {
        let row = rows.begin(canvas, index);
        canvas.rect(Ink::Grid.fill(), row.x, row.bottom(), row.w, 1.0);
        match (chart == Chart::Updates).then(|| zoom(lane, &axis)).flatten() {
            None => draw_steps(canvas, lane, &axis, chart, Ink::Lane(index), row, top),
            Some(length) => {
                let close = TimeAxis {
                    window: moment.window(length),
                    area: Area { y: row.y + 2.0, h: row.h - 2.0, ..row },
                };
                let inset = Area { y: row.y + 12.0, h: row.h - 12.0, ..row };
                canvas.rect(Ink::Background.fill(), row.x, close.area.y, row.w, close.area.h);
                canvas.rect(Ink::Grid.stroke(1.0), row.x, close.area.y, row.w, close.area.h);
                draw_steps(canvas, lane, &close, chart, Ink::Lane(index), inset, top);
                canvas.note(
                    Ink::Muted,
                    (row.x, row.y + 14.0),
                    Area { x: row.x + 4.0, w: row.w - 8.0, ..row },
                    say!("zoomed in: the last {0}", readable(length)),
                );
            }
        }
        let (least, most) = ranges[index];
        if least <= most {
            let text = match chart {
                Chart::Updates if least == most => rounded(most, 0),
                Chart::Updates => say!("{0} to {1}", rounded(least, 0), rounded(most, 0)),
                Chart::FrameTimes if brief(least) == brief(most) => readable(Span::from_ms(most)),
                Chart::FrameTimes => say!("{0} to {1}", brief(least), brief(most) + " ms"),
                Chart::Lag => say!("up to {0}", readable(Span::from_ms(most))),
            };
            rows.figure(canvas, row, text);
        }
    }
}

/// A count that changes too often would draw a solid band. This is a length of time over which it would not.
fn zoom(lane: &LaneView, axis: &TimeAxis) -> Option<Span> {
    let counts = || charted(lane, axis).map(|frame| frame.updates);
    let changes = counts().zip(counts().skip(1)).filter(|(before, count)| before != count).count();
    let first = charted(lane, axis).next().filter(|_| changes >= CHANGES_TO_ZOOM)?;
    let legible = ((lane.time() - first.start) / changes as i64).scaled(axis.area.w / PX_A_CHANGE);
    // Halved again and again, so that the scale holds still as the run goes on.
    let mut lengths = std::iter::successors(Some(LONGEST_ZOOM), |length| Some(*length / 2));
    lengths
        .find(|length| *length <= legible)
        .filter(|_| legible * 2 < axis.window.end - axis.window.start)
}

/// A stepped line with a tint beneath. Frames of equal height share a step, and each pixel column
/// keeps only its extremes, so the path stays short however many frames there are.
fn draw_steps(
    canvas: &mut DrawList,
    lane: &LaneView,
    axis: &TimeAxis,
    chart: Chart,
    ink: Ink,
    row: Area,
    top: f64,
) {
    let mut points: Vec<(f64, f64)> = Vec::new();
    let mut column = (f64::MIN, 0.0, 0.0);
    let mut end = row.x;
    for frame in charted(lane, axis) {
        let (from, to, value) = bar(chart, frame);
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
    canvas.path(ink.fill().faded(0.18), outline);
    canvas.path(ink.stroke(1.3), points);
}
