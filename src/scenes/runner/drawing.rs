//! The game as the simulated screen shows it. Nothing here moves unless that picture has.

use super::level::{Platform, THICKNESS};
use super::model::{RADIUS, Runner, SPEED, Tunnel};
use crate::draw::landscape::{self, Camera};
use crate::draw::{Area, DrawList, Font, Ink, Marker, Point};
use crate::number::within;
use crate::scenes::draw_context::DrawContext;
use crate::scenes::keys::Collision;
use crate::sim::Pose;
use crate::time::Span;
use crate::words::say;

const STRIPE_EVERY: f64 = 32.0;
/// How long a fault's label stays.
const LABELLED_FOR: Span = Span::ms(1400);

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, runner: &Runner) {
    let ball = context.showing().unwrap_or(Runner::new(Collision::Overlap).ball);
    let camera = Camera::following(ball.x, context.area);
    let is_shown = |tunnel: &Tunnel| context.image.is_some_and(|image| image.begun >= tunnel.at);
    let tunnel = runner.last_tunnel.filter(|tunnel| {
        context.time() - tunnel.at < LABELLED_FOR
            && !context.is_blind
            && (context.is_stepping || is_shown(tunnel))
    });
    canvas.clipped(context.area, |canvas| {
        landscape::draw(canvas, camera);
        draw_platforms(canvas, camera);
        if !context.is_blind {
            draw_trail(canvas, context, camera, ball);
        }
        tunnel.inspect(|tunnel| draw_tunnel(canvas, camera, tunnel));
        let is_floating = ball.vy == 0.0 && ball.x < runner.set_down_at(ball);
        draw_ball(canvas, context, camera, ball, is_floating);
    });
    if context.is_blind {
        return;
    }
    let Area { x, y, .. } = context.area;
    let cleared =
        Platform::reached_at(ball.x).number - Platform::reached_at(runner.set_down_at(ball)).number;
    label(canvas, context, Ink::Text, (x, y + 18.0), say!("platforms: {0}", cleared.max(0)));
    let corner = (context.area.right(), y + 18.0);
    if tunnel.is_some() {
        label(canvas, context, Ink::Bad, corner, say!("no collision test in between"));
    } else if context.lane.last_lost_press(context.time() - LABELLED_FOR).is_some() {
        label(canvas, context, Ink::Bad, corner, say!("press lost"));
    }
}

/// Words on a plate, which keeps them legible against the landscape.
fn label(canvas: &mut DrawList, context: &DrawContext, ink: Ink, (x, y): Point, text: String) {
    let bounds = Area { x: context.area.x + 11.0, w: context.area.w - 22.0, ..context.area };
    let width = canvas.width_of(Font::Small, &text).min(bounds.w);
    let left = (x - width / 2.0).min(bounds.right() - width).max(bounds.x);
    if canvas.note(ink, (left + width / 2.0, y), bounds, text) {
        canvas.rect(Ink::Background.fill().faded(0.9), left - 5.0, y - 12.0, width + 10.0, 17.0);
    }
}

fn draw_platforms(canvas: &mut DrawList, camera: Camera) {
    let [first, last] = [camera.left, camera.right()].map(|x| Platform::reached_at(x).number);
    let platforms = || (first..=last).map(Platform::numbered);
    let h = THICKNESS * camera.scale;
    for Platform { start, end, top, .. } in platforms() {
        let (x, y) = camera.point(start, top);
        canvas.rect(Ink::Text.fill(), x, y, (end - start) * camera.scale, h);
    }
    for Platform { start, end, top, .. } in platforms() {
        for stripe in 0..((end - start) / STRIPE_EVERY) as u32 {
            let (x, y) = camera.point(start + 14.0 + f64::from(stripe) * STRIPE_EVERY, top);
            canvas.rect(Ink::Logic.fill(), x, y + h / 4.0, 9.0 * camera.scale, h / 2.0);
        }
    }
}

/// A dot for each update of a jump, as far as the picture has got.
fn draw_trail(canvas: &mut DrawList, context: &DrawContext, camera: Camera, ball: Pose) {
    let poses = context.marks_newest_first().map(|mark| mark.pose);
    let behind =
        poses.skip_while(|pose| pose.lap > ball.lap || (pose.lap == ball.lap && pose.x > ball.x));
    let in_view = behind.take_while(|pose| pose.x > camera.left && pose.x < ball.x + SPEED);
    let mut points = in_view.filter(|pose| pose.vy != 0.0).map(|pose| camera.point(pose.x, pose.y));
    context.dots(canvas, 1.0, &mut points);
}

/// The two positions that were tested, and the way between them that was not.
fn draw_tunnel(canvas: &mut DrawList, camera: Camera, tunnel: &Tunnel) {
    let ends = [tunnel.from, tunnel.to].map(|pose| camera.point(pose.x, pose.y));
    canvas.path(Ink::Bad.stroke(2.0).dashed(), ends.into());
    for end in ends {
        canvas.circle(Ink::Bad.stroke(2.0), end, (RADIUS + 3.0) * camera.scale);
    }
}

fn draw_ball(
    canvas: &mut DrawList,
    context: &DrawContext,
    camera: Camera,
    ball: Pose,
    is_floating: bool,
) {
    let mut disc = |ink: Ink, opacity, (across, up): Point, radius: f64| {
        let centre = camera.point(ball.x + across, ball.y + up);
        canvas.circle(ink.fill().faded(opacity), centre, radius * camera.scale);
        if ink == context.ink {
            canvas.light(Marker::Ball);
        }
    };
    if is_floating {
        disc(Ink::Background, 0.55, (0.0, 0.0), RADIUS + 8.0);
    }
    // It looks where it is going.
    let gaze = within(ball.vy / 400.0, -1.5, 1.5);
    disc(Ink::Background, 1.0, (0.0, 0.0), RADIUS + 1.5);
    disc(context.ink, 1.0, (0.0, 0.0), RADIUS);
    disc(Ink::Background, 1.0, (4.0, 2.5), 4.0);
    disc(Ink::Text, 1.0, (5.2, 2.5 + gaze), 1.9);
}
