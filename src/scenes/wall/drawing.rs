//! The ball and the wall. The way out is drawn above the way back, so that their marks stay apart.

use super::model::{TUNNELLED, Tunnel, Wall};
use crate::draw::{Area, DrawList, Ink};
use crate::number::{readable, rounded, within};
use crate::scenes::draw_context::DrawContext;
use crate::sim::Pose;
use crate::time::Span;
use crate::words::say;

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, wall: &Wall) {
    let (area, arena) = (context.area, wall.arena);
    let longest = context.scenes::<Wall>().fold(0.0_f64, |end, wall| end.max(wall.arena.end));
    let scale = area.w / longest;
    let radius = within(arena.radius * scale, 4.5, 12.0);
    let place = |x: f64| area.x + within(x * scale, -radius, area.w);
    let level = |direction: f64| area.middle() + if direction < 0.0 { 12.0 } else { 0.0 };
    let point = |pose: Pose| (place(pose.x), level(pose.vx));

    canvas.rect(Ink::Grid.fill(), area.x, level(1.0) - 0.5, area.w, 1.0);
    let face = place(arena.contact + arena.radius);
    let thickness = within(arena.thickness * scale, 2.0, area.right() - face);
    canvas.rect(Ink::Text.fill().faded(0.85), face, area.y + 6.0, thickness, area.h - 10.0);
    canvas.keep_clear(Area { x: face, w: thickness, ..area });

    // The leg that the ball is on, and the one before.
    let leg_of = |pose: Pose| (pose.lap, pose.vx < 0.0);
    let mut marks = context.marks_newest_first().peekable();
    for opacity in [0.9, 0.45] {
        let Some(leg) = marks.peek().map(|mark| leg_of(mark.pose)) else { break };
        let on_leg = std::iter::from_fn(|| marks.next_if(|mark| leg_of(mark.pose) == leg));
        context.dots(canvas, opacity, &mut on_leg.map(|mark| point(mark.pose)));
    }
    draw_blended_pictures(canvas, context, &point);
    let hidden_tunnel = context
        .lane
        .marks()
        .iter()
        .rev()
        .take(context.hidden_marks)
        .any(|mark| mark.event == Some(TUNNELLED));
    match wall.last_tunnel.filter(|it| context.judged.recent.answers_for(it.at, it.step)) {
        Some(_) if hidden_tunnel => {}
        Some(tunnel) => draw_tunnel(canvas, context, tunnel, level(1.0), radius, &place),
        None => context.jump(canvas, level(1.0) - radius - 7.0, &|from, to| {
            // A ball that has turned round has been to the wall, or to the start.
            let turn = if from.vx > 0.0 { arena.contact } else { 0.0 };
            let via = if from.vx == to.vx { from.x } else { turn };
            place(from.x.min(to.x).min(via))..place(from.x.max(to.x).max(via))
        }),
    }
    // Once ball and ring have bounced apart, their places no longer show which is ahead.
    let behind = context.judged.recent.behind();
    if (behind.as_secs() * wall.speed).abs() > arena.contact / 2.0 {
        // A gap of seconds grows in every frame, so a second decimal would only flicker.
        let gap = match behind.abs() {
            gap if gap < Span::secs(1) => readable(gap),
            gap => rounded(gap.as_secs(), 1) + " s",
        };
        let text =
            if behind > Span::ZERO { say!("{0} behind", gap) } else { say!("{0} ahead", gap) };
        canvas.note(Ink::Muted, (area.right(), level(-1.0) + 6.0), area, text);
    }
    let (should_be, direction) = wall.truth(context.lane.due());
    context.ghost(canvas, (place(should_be), level(direction)), radius);
    context.ball(canvas, point(context.showing().unwrap_or_default()), radius);
}

/// A tick for each recent picture that was drawn somewhere other than at an update.
fn draw_blended_pictures(
    canvas: &mut DrawList,
    context: &DrawContext,
    point: &dyn Fn(Pose) -> (f64, f64),
) {
    for image in context.images_newest_first().take(40).filter(|image| image.blended) {
        let (x, y) = point(image.pose);
        canvas.rect(context.ink.fill().faded(0.5), x - 0.5, y - 5.0, 1.0, 10.0);
    }
}

/// The two positions that were tested, and the gap between them that was not.
fn draw_tunnel(
    canvas: &mut DrawList,
    context: &DrawContext,
    tunnel: Tunnel,
    y: f64,
    radius: f64,
    place: &dyn Fn(f64) -> f64,
) {
    let (from, to) = (place(tunnel.from), place(tunnel.to));
    let rise = y - context.area.y - radius - 2.0;
    let arc = (0..=16)
        .map(|i| f64::from(i) / 16.0)
        .map(|t| (from + (to - from) * t, y - radius - rise * 4.0 * t * (1.0 - t)));
    let paint = Ink::Bad.stroke(1.5);
    canvas.path(paint.dashed(), arc.collect());
    canvas.circle(paint, (from, y), radius);
    canvas.circle(paint, (to, y), radius);
    let text = say!("no collision test in between");
    canvas.label_beside(Ink::Bad, from..to, y - radius - 7.0, context.area, text);
}
