//! The ball and the wall. The way out is drawn above the way back, so that their marks stay apart.

use super::{Shot, Stage};
use crate::lists::Lists;
use crate::number::within;
use crate::scenario::Key;
use crate::scenes::Pose;
use crate::scenes::wall::{Court, Tunnel, Wall, truth};
use crate::view::shapes::{Align, Font, Ink, Sheet};
use crate::words::say;

pub(super) const STAGE: Stage =
    Stage { scene: "wall", heights: [60.0, 42.0], columns: [0, 0], draw };

fn draw(sheet: &mut Sheet, shot: &Shot) {
    let (area, court) = (shot.area, Court::new(shot.settings));
    let longest = shot
        .picture
        .run
        .lanes
        .iter()
        .fold(0.0_f64, |end, lane| end.max(Court::new(&lane.read().state.settings).end));
    let scale = area.w / longest;
    let radius = within(court.radius * scale, 4.5, 12.0);
    let place = |x: f64| area.x + within(x * scale, -radius, area.w);
    let level = |direction: f64| area.middle() + if direction < 0.0 { 12.0 } else { 0.0 };
    let point = |pose: Pose| (place(pose.x), level(pose.vx));

    sheet.rect(Ink::Grid.fill(), area.x, level(1.0) - 0.5, area.w, 1.0);
    let face = place(court.contact + court.radius);
    let thickness = within(shot.settings.number(Key::Wall) * scale, 2.0, area.right() - face);
    sheet.rect(Ink::Text.fill().faded(0.85), face, area.y + 6.0, thickness, area.h - 10.0);

    // The leg that the ball is on, and the one before.
    let leg_of = |pose: Pose| (pose.lap, pose.vx < 0.0);
    let mut marks = shot.marks_newest_first().peekable();
    let mut since = shot.time;
    for opacity in [0.9, 0.45] {
        let Some(leg) = marks.peek().map(|mark| leg_of(mark.pose)) else { break };
        let on_leg = std::iter::from_fn(|| marks.next_if(|mark| leg_of(mark.pose) == leg));
        shot.dots(
            sheet,
            opacity,
            &mut on_leg.inspect(|mark| since = mark.at).map(|mark| point(mark.pose)),
        );
    }
    draw_blended_pictures(sheet, shot, &point);
    let hidden_tunnel =
        shot.lane.log.marks.iter().rev().take(shot.hidden_marks).any(|mark| mark.tunnelled);
    let tunnel = shot.lane.state.scene.as_kind::<Wall>().and_then(|wall| wall.last_tunnel);
    if let Some(tunnel) = tunnel.filter(|tunnel| tunnel.at >= since && !hidden_tunnel) {
        draw_tunnel(sheet, shot, tunnel, level(1.0), radius, &place);
    }
    let (should_be, direction) = truth(shot.settings, shot.time);
    shot.ghost(sheet, (place(should_be), level(direction)), radius);
    shot.ball(sheet, point(shot.showing().unwrap_or_default()), radius);
}

/// A tick for each recent picture that was drawn somewhere other than at an update.
fn draw_blended_pictures(sheet: &mut Sheet, shot: &Shot, point: &dyn Fn(Pose) -> (f64, f64)) {
    let shown =
        shot.lane.log.frames.iter().rev().filter(|frame| frame.shown_by(shot.time).is_some());
    for frame in shown.take(40).filter(|frame| frame.drawn != frame.totals.game) {
        let (x, y) = point(frame.pose);
        sheet.rect(shot.ink.fill().faded(0.5), x - 0.5, y - 5.0, 1.0, 10.0);
    }
}

/// The two positions that were tested, and the gap between them that was not.
fn draw_tunnel(
    sheet: &mut Sheet,
    shot: &Shot,
    tunnel: Tunnel,
    y: f64,
    radius: f64,
    place: &dyn Fn(f64) -> f64,
) {
    let (from, to) = (place(tunnel.from), place(tunnel.to));
    let rise = y - shot.area.y - radius - 2.0;
    let arc = (0..=16)
        .map(|i| f64::from(i) / 16.0)
        .map(|t| (from + (to - from) * t, y - radius - rise * 4.0 * t * (1.0 - t)));
    sheet.path(shot.ink.stroke(1.5).dashed(), arc.listed());
    sheet.circle(shot.ink.stroke(1.5), (from, y), radius);
    sheet.circle(shot.ink.stroke(1.5), (to, y), radius);
    let (text, room) = (say!("no collision test in between"), from - shot.area.x);
    if room > Font::Small.width(&text) * 0.8 {
        sheet.text(shot.ink, Font::Small, Align::Right, (from - 2.0, y - radius - 7.0), room, text);
    }
}
