//! Each press along the top, and below it what became of it.

use super::model::truth;
use crate::draw::{Area, DrawList, Ink, Marker, TimeAxis};
use crate::scenes::draw_context::DrawContext;
use crate::time::{Instant, Span};
use crate::words::say;

const RADIUS: f64 = 6.0;
const PRESS: &[(i8, i8)] = &[(-4, -6), (4, -6), (0, 0)];

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext) {
    let area = Area { y: context.area.y + 6.0, h: context.area.h - 10.0, ..context.area };
    let axis =
        TimeAxis { window: context.window(Span::secs(2)), area: Area { w: area.w - 44.0, ..area } };
    let (top, bottom) = (area.y + 8.0, area.bottom() - 16.0);
    canvas.rect(Ink::Grid.fill(), area.x, bottom, axis.area.w, 1.0);
    let mut last_press = Instant::START - Span::secs(1);
    for press in context.presses_after(axis.window.start) {
        let x = axis.x(press);
        let has_room = axis.width_of(press - std::mem::replace(&mut last_press, press)) > 26.0;
        canvas.glyph(Ink::Text.fill(), (x, top), PRESS);
        canvas.light(Marker::Press);
        match context.answer_to(press) {
            Some((shown, times)) => {
                canvas.line(context.ink.stroke(1.5), (x, top), (axis.x(shown), bottom));
                canvas.circle(context.ink.fill(), (axis.x(shown), bottom), 4.0);
                if times > 1 && has_room {
                    canvas.note(
                        Ink::Bad,
                        (axis.x(shown), bottom + 16.0),
                        area,
                        format!("×{times}"),
                    );
                }
            }
            None if context.lane.has_lost(press) => {
                canvas.cross(Ink::Bad, (x, bottom));
                if has_room {
                    canvas.note(Ink::Bad, (x, bottom + 16.0), area, say!("lost"));
                }
            }
            None => {}
        }
    }
    let hop = |height: f64| {
        (area.right() - 14.0, area.bottom() - 4.0 - RADIUS - height * (area.h - 20.0))
    };
    canvas.rect(Ink::Muted.fill(), area.right() - 26.0, area.bottom() - 4.0, 24.0, 1.0);
    context.ghost(canvas, hop(truth(context.time() - last_press)), RADIUS);
    context.ball(canvas, hop(context.showing().unwrap_or_default().y), RADIUS);
}
