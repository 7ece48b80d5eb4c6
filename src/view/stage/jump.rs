//! Each lane's arc over the true one.

use super::{Shot, Stage};
use crate::lists::Lists;
use crate::number::within;
use crate::scenes::jump::{Jump, flight, truth};
use crate::view::shapes::{Ink, Sheet};

pub(super) const STAGE: Stage =
    Stage { scene: "jump", heights: [104.0, 80.0], columns: [3, 2], draw };

const RADIUS: f64 = 5.0;

fn draw(sheet: &mut Sheet, shot: &Shot) {
    let area = shot.area;
    let (mut highest, mut longest) = (0.0_f64, 0.0_f64);
    for lane in &shot.picture.run.lanes {
        let state = &lane.read().state;
        let reached = state.scene.as_kind::<Jump>().map_or(0.0, |jump| jump.peak);
        highest =
            highest.max(reached).max(truth(&state.settings, flight(&state.settings) / 2.0) * 1.2);
        longest = longest.max(flight(&state.settings) * 1.15);
    }
    let point = |seconds: f64, height: f64| {
        let (across, up) =
            (within(seconds / longest, 0.0, 1.0), within(height / highest, -0.05, 1.0));
        (
            area.x + RADIUS + across * (area.w - RADIUS * 2.0),
            area.bottom() - RADIUS - up * (area.h - RADIUS * 2.0),
        )
    };
    sheet.rect(Ink::Grid.fill(), area.x, area.bottom() - RADIUS, area.w, 1.0);
    let in_air = flight(shot.settings);
    let true_point = |seconds: f64| point(seconds, truth(shot.settings, seconds));
    sheet.path(
        Ink::Text.stroke(1.0).dashed().faded(0.6),
        (0..=24).map(|i| true_point(in_air * f64::from(i) / 24.0)).listed(),
    );

    let body = shot.showing().unwrap_or_default();
    let marks =
        shot.marks_newest_first().map(|mark| mark.pose).skip_while(|pose| pose.lap > body.lap);
    let arc =
        marks.take_while(|pose| pose.lap == body.lap).map(|pose| point(pose.x, pose.y)).listed();
    shot.dots(sheet, 1.0, &mut arc.iter().copied());
    sheet.path(shot.ink.stroke(1.0).faded(0.5), arc);
    let seconds = shot.time.as_secs();
    shot.ghost(sheet, true_point(seconds - (seconds / in_air).floor() * in_air), RADIUS);
    shot.ball(sheet, point(body.x, body.y), RADIUS);
}
