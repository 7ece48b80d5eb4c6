//! Each press along the top, and below it what became of it.

use super::model::truth;
use crate::draw::{Area, DrawList, Ink, Marker, TimeAxis};
use crate::scenes::shot::Shot;
use crate::time::{Instant, Span};
use crate::words::say;

const RADIUS: f64 = 6.0;
const PRESS: &[(i8, i8)] = &[(-4, -6), (4, -6), (0, 0)];

pub(super) fn draw(canvas: &mut DrawList, shot: &Shot) {
    let area = Area { y: shot.area.y + 6.0, h: shot.area.h - 10.0, ..shot.area };
    let axis =
        TimeAxis { window: shot.window(Span::secs(2)), area: Area { w: area.w - 44.0, ..area } };
    let (top, bottom) = (area.y + 8.0, area.bottom() - 16.0);
    canvas.rect(Ink::Grid.fill(), area.x, bottom, axis.area.w, 1.0);
    let mut last_press = Instant::START - Span::secs(1);
    for press in shot.presses_after(axis.window.start) {
        let x = axis.x(press);
        let has_room = axis.width_of(press - std::mem::replace(&mut last_press, press)) > 26.0;
        canvas.glyph(Ink::Text.fill(), (x, top), PRESS);
        canvas.light(Marker::Press);
        match shot.answer_to(press) {
            Some((shown, times)) => {
                canvas.line(shot.ink.stroke(1.5), (x, top), (axis.x(shown), bottom));
                canvas.circle(shot.ink.fill(), (axis.x(shown), bottom), 4.0);
                if times > 1 && has_room {
                    canvas.note(
                        Ink::Bad,
                        (axis.x(shown), bottom + 16.0),
                        area,
                        format!("×{times}"),
                    );
                }
            }
            None if shot.lane.has_lost(press) => {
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
    shot.ghost(canvas, hop(truth(shot.time() - last_press)), RADIUS);
    shot.ball(canvas, hop(shot.showing().unwrap_or_default().y), RADIUS);
}
