//! The view through the camera, and beside it the target's place on screen over time.

use super::model::{Camera, EASED_BY, FIRST_GAP};
use crate::draw::{Area, DrawList, Ink, TimeAxis};
use crate::number::within;
use crate::scenes::draw_context::DrawContext;
use crate::sim::Scanout;
use crate::time::{Instant, Span};
use crate::words::say;

const POST_EVERY: f64 = 50.0;
const RADIUS: f64 = 6.0;

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, camera: &Camera) {
    let area = Area { y: context.area.y + 6.0, h: context.area.h - 12.0, ..context.area };
    let screen = Area { w: (area.w * 0.28).min(150.0), ..area };
    let widest = FIRST_GAP.max(camera.steady_gap() * 1.6);
    draw_screen(canvas, context, camera, screen, widest);

    let graph = Area { x: screen.right() + 12.0, w: area.w - screen.w - 12.0, ..area };
    let axis = TimeAxis { window: context.window(Span::ms(1200)), area: graph };
    let point = |time: Instant, gap: f64| {
        (axis.x(time), graph.bottom() - within(gap / widest, 0.0, 1.0) * graph.h)
    };
    canvas.rect(Ink::Grid.fill(), graph.x, graph.bottom(), graph.w, 1.0);
    if axis.window.start == Instant::START {
        let eased_by = axis.x(Instant::at(EASED_BY));
        canvas.rect(Ink::Grid.fill(), eased_by, graph.y, 1.0, graph.h);
        canvas.note(Ink::Muted, (eased_by + 16.0, graph.y + 9.0), graph, "0.1 s".into());
    }
    canvas.note(Ink::Muted, (graph.right(), graph.y + 9.0), graph, say!("target's lead on screen"));
    let times = (0..=60).map(|i| axis.window.start + (context.time() - axis.window.start) * i / 60);
    canvas.path(
        Ink::Text.stroke(1.0).dashed().faded(0.5),
        times.map(|time| point(time, camera.truth(context.due_at(time)))).collect(),
    );
    let scanouts =
        context.lane.scanouts().since(|scanout| scanout.image.frame_start < axis.window.start);
    let leads =
        scanouts.map(|Scanout { image, .. }| point(image.frame_start, image.pose.x - image.pose.y));
    canvas.path(context.ink.stroke(1.5), leads.collect());
}

fn draw_screen(
    canvas: &mut DrawList,
    context: &DrawContext,
    camera: &Camera,
    screen: Area,
    widest: f64,
) {
    let scale = screen.w * 0.65 / widest;
    let place =
        |lead: f64| within(screen.x + screen.w * 0.2 + lead * scale, screen.x, screen.right());
    canvas.rect(Ink::Shade.fill(), screen.x, screen.y, screen.w, screen.h);
    let Some(pose) = context.showing() else { return };
    let spacing = POST_EVERY * widest / FIRST_GAP;
    for post in -1..3 {
        let x = place(((pose.y / spacing).ceil() + f64::from(post)) * spacing - pose.y);
        if x > screen.x && x < screen.right() - 3.0 {
            canvas.rect(Ink::Muted.fill().faded(0.5), x, screen.bottom() - 12.0, 3.0, 12.0);
        }
    }
    // The last few pictures together, as the eye blends them.
    for image in context.images_newest_first().take(4) {
        canvas.circle(
            context.ink.fill().faded(0.3),
            (place(image.pose.x - image.pose.y), screen.middle()),
            RADIUS,
        );
    }
    context.ghost(canvas, (place(camera.truth(context.lane.due())), screen.middle()), RADIUS);
    context.ball(canvas, (place(pose.x - pose.y), screen.middle()), RADIUS);
}
