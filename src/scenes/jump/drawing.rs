//! Each lane's arc over the true one.

use super::model::Jump;
use crate::draw::{DrawList, Ink, Marker};
use crate::number::within;
use crate::scenes::draw_context::DrawContext;

const RADIUS: f64 = 5.0;

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, jump: &Jump) {
    let area = context.area;
    let (mut highest, mut longest) = (0.0_f64, 0.0_f64);
    for jump in context.scenes::<Jump>() {
        highest = highest.max(jump.peak).max(jump.true_peak() * 1.2);
        longest = longest.max(jump.flight() * 1.15);
    }
    let point = |seconds: f64, height: f64| {
        let (across, up) =
            (within(seconds / longest, 0.0, 1.0), within(height / highest, -0.05, 1.0));
        (
            area.x + RADIUS + across * (area.w - RADIUS * 2.0),
            area.bottom() - RADIUS - up * (area.h - RADIUS * 2.0),
        )
    };
    canvas.rect(Ink::Grid.fill(), area.x, area.bottom() - RADIUS, area.w, 1.0);
    let in_air = jump.flight();
    let true_point = |seconds: f64| point(seconds, jump.truth(seconds));
    canvas.path(
        Ink::Text.stroke(1.0).dashed().faded(0.6),
        (0..=24).map(|i| true_point(in_air * f64::from(i) / 24.0)).collect(),
    );
    canvas.light(Marker::Ghost);

    let body = context.showing().unwrap_or_default();
    let marks =
        context.marks_newest_first().map(|mark| mark.pose).skip_while(|pose| pose.lap > body.lap);
    let arc = marks
        .take_while(|pose| pose.lap == body.lap)
        .map(|pose| point(pose.x, pose.y))
        .collect::<Vec<_>>();
    context.dots(canvas, 1.0, &mut arc.iter().copied());
    canvas.path(context.ink.stroke(1.0).faded(0.5), arc);
    let seconds = context.lane.due().as_secs();
    context.ghost(canvas, true_point(seconds - (seconds / in_air).floor() * in_air), RADIUS);
    context.ball(canvas, point(body.x, body.y), RADIUS);
}
