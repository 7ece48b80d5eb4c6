//! The crowd from above: filled if loaded, hollow if present but not.

use super::model::{Crowd, WORLD};
use crate::draw::{Area, DrawList, Ink, Point};
use crate::scenes::draw_context::DrawContext;

/// The largest picture of the world that fits at the left of `area`, and its scale.
fn world_in(area: Area) -> (Area, f64) {
    let scale = (area.w / WORLD.0).min(area.h / WORLD.1);
    (Area { w: WORLD.0 * scale, h: WORLD.1 * scale, ..area }, scale)
}

/// How far from the centre of the world a point of the figure is, if it is in the world.
pub(super) fn distance_from_centre(area: Area, point: Point) -> Option<f64> {
    let (world, scale) = world_in(area);
    let (x, y) = (point.0 - world.x - world.w / 2.0, point.1 - world.middle());
    world.contains(point).then(|| (x * x + y * y).sqrt() / scale)
}

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, crowd: &Crowd) {
    let (world, scale) = world_in(context.area);
    let centre = (world.x + world.w / 2.0, world.middle());
    canvas.rect(Ink::Shade.fill(), world.x, world.y, world.w, world.h);
    if let Some(radius) = crowd.rules.radius.map(|radius| radius * scale) {
        let inside = |(x, y): Point| {
            (
                centre.0 + (x * radius).max(-world.w / 2.0).min(world.w / 2.0),
                centre.1 + (y * radius).max(-world.h / 2.0).min(world.h / 2.0),
            )
        };
        // Turned by a fixed angle, which needs no trigonometry; flattened where it would leave the world.
        let (cos, sin) = (0.991_444_861_373_81, 0.130_526_192_220_052);
        let turning = std::iter::successors(Some((1.0, 0.0)), |&(x, y)| {
            Some((x * cos - y * sin, x * sin + y * cos))
        });
        canvas.path(context.ink.stroke(1.5), turning.take(49).map(inside).collect());
        let handle = inside((1.0, 0.0));
        canvas.rect(context.ink.fill(), handle.0 - 3.0, handle.1 - 7.0, 6.0, 14.0);
    }
    if let Some(image) = context.image.filter(|_| context.time() >= crowd.rules.arrive) {
        for (loaded, paint) in
            [(false, Ink::Muted.stroke(1.0).faded(0.7)), (true, context.ink.fill())]
        {
            for player in
                crowd.players.iter().filter(|player| player.loaded.contains(&image.begun) == loaded)
            {
                let (x, y) = player.truth(image.drawn);
                canvas.circle(
                    paint,
                    (centre.0 + x * scale, centre.1 + y * scale),
                    if loaded { 3.0 } else { 2.2 },
                );
            }
        }
    }
    canvas.glyph(Ink::Text.fill(), centre, &[(0, -6), (6, 0), (0, 6), (-6, 0)]);
}
