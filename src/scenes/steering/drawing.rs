//! The side of the road that the player asked for and the one on screen, over time; below, the progress.

use super::model::{Genre, Steering};
use crate::draw::{Area, DrawList, Font, Ink, TimeAxis};
use crate::number::{readable, within};
use crate::scenes::draw_context::DrawContext;
use crate::time::Span;
use crate::words::say;

const RADIUS: f64 = 5.0;

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, steering: &Steering) {
    let road =
        Area { y: context.area.y + 8.0, h: 40.0, w: context.area.w - RADIUS * 2.0, ..context.area };
    let axis = TimeAxis { window: context.window(Span::ms(1500)), area: road };
    let level = |side: u64| road.y + 7.0 + (road.h - 14.0) * (side % 2) as f64;
    canvas.rect(Ink::Shade.fill(), road.x, road.y, road.w, road.h);

    let start = axis.window.start;
    let mut side = context.lane.inputs().count_presses_before(start.next());
    let mut asked = vec![(road.x, level(side))];
    for press in context.presses_after(start) {
        asked.extend([(axis.x(press), level(side)), (axis.x(press), level(side + 1))]);
        side += 1;
        if let Some((shown, _)) = context.answer_to(press) {
            canvas.rect(
                context.ink.fill().faded(0.25),
                axis.x(press),
                level(0),
                axis.x(shown) - axis.x(press),
                level(1) - level(0),
            );
            let delay = readable(shown - press);
            let half = canvas.width_of(Font::Small, &delay) / 2.0;
            if axis.x(shown) + half * 2.0 + 8.0 < road.right() {
                canvas.note(
                    Ink::Text,
                    (axis.x(shown) + half + 4.0, road.middle() + 4.0),
                    road,
                    delay,
                );
            }
        }
    }
    asked.push((axis.x(context.time()), level(side)));
    canvas.path(Ink::Text.stroke(1.0).dashed().faded(0.7), asked);

    let mut drawn: Vec<(f64, f64)> = Vec::new();
    for scanout in context.lane.scanouts().since(|scanout| scanout.image.finished < start) {
        let (x, y) = (axis.x(scanout.at), level(scanout.image.pose.y.round() as u64));
        match drawn.last() {
            None => drawn.extend([(road.x, y), (x, y)]),
            Some(&(_, before)) if before != y => drawn.extend([(x, before), (x, y)]),
            Some(_) => {}
        }
    }
    let pose = context.showing().unwrap_or_default();
    let car = (axis.x(context.time()), level(pose.y.round() as u64));
    drawn.push(car);
    canvas.path(context.ink.stroke(2.0), drawn);
    context.ball(canvas, car, RADIUS);

    if steering.rules.genre == Genre::Online {
        let (y, server) = (road.bottom() + 12.0, steering.distance_in(context.lane.clock()));
        let span = steering.distance_in(axis.window.end - start);
        let place = |x: f64| within(car.0 - (server - x) / span * road.w, road.x, road.right());
        canvas.rect(Ink::Grid.fill(), road.x, y, road.w, 1.0);
        context.ghost(canvas, (car.0, y), RADIUS);
        context.ball(canvas, (place(pose.x), y), RADIUS);
        canvas.note(Ink::Muted, (car.0, y + 19.0), context.area, say!("the server's clock"));
    }
}
