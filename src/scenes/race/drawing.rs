//! A straight track. A short run fits on it whole; a longer one goes round in laps.

use super::model::Race;
use crate::draw::{DrawList, Ink};
use crate::number::{brief, rounded};
use crate::scenes::draw_context::DrawContext;
use crate::time::Span;
use crate::words::say;

const LONGEST_WITHOUT_LAPS: Span = Span::secs(10);
const LAP: Span = Span::ms(2400);
const RADIUS: f64 = 7.0;

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, race: &Race) {
    let (area, y) = (context.area, context.area.middle() - 3.0);
    let balls = || context.scenes::<Race>().map(|race| race.ball);
    let fastest = balls().fold(0.0_f64, |fastest, ball| fastest.max(ball.vx));
    let whole_run = context.moment.duration.filter(|duration| *duration <= LONGEST_WITHOUT_LAPS);
    let length = match whole_run {
        Some(duration) => {
            balls().fold(fastest * duration.as_secs(), |most, ball| most.max(ball.x)).max(1e-9)
                * 1.01
        }
        None => fastest * LAP.as_secs(),
    };
    let lap_of = |x: f64| if whole_run.is_some() { 0.0 } else { (x / length).floor() };
    let place = |x: f64| area.x + (x / length - lap_of(x)).min(1.0) * (area.w - RADIUS);

    canvas.rect(Ink::Grid.fill(), area.x, y - 0.5, area.w, 1.0);
    let ball = context.showing().unwrap_or_default().x;
    let marks = context
        .marks_newest_first()
        .map(|mark| mark.pose.x)
        .skip_while(|x| lap_of(*x) > lap_of(ball));
    context.dots(
        canvas,
        0.75,
        &mut marks.take_while(|x| lap_of(*x) == lap_of(ball)).map(|x| (place(x), y)),
    );
    if whole_run.is_some_and(|duration| duration >= Span::secs(2) && duration <= Span::secs(4)) {
        draw_seconds(canvas, context, y, &place);
    }
    context.jump(canvas, y - 12.0, &|from, to| {
        place(from.x)..if lap_of(from.x) == lap_of(to.x) { place(to.x) } else { area.right() }
    });
    let should_be = race.truth(context.lane.due());
    context.ghost(canvas, (place(should_be), y), RADIUS);
    context.ball(canvas, (place(ball), y), RADIUS);
    // On different laps, their places on the track no longer show the gap.
    if lap_of(ball) != lap_of(should_be) && (ball - should_be).abs() > length / 40.0 {
        let gap = rounded((ball - should_be).abs(), 0) + " px";
        let text = if ball > should_be { say!("{0} ahead", gap) } else { say!("{0} behind", gap) };
        canvas.note(Ink::Muted, (area.right(), y + 21.0), area, text);
    }
}

/// Brackets the ground covered in each second of the clock.
fn draw_seconds(canvas: &mut DrawList, context: &DrawContext, y: f64, place: &dyn Fn(f64) -> f64) {
    let mut from = 0.0;
    for second in 1..=context.time().since_start().0 / Span::secs(1).0 {
        let Some(mark) =
            context.marks_newest_first().find(|mark| mark.at.since_start() <= Span::secs(second))
        else {
            return;
        };
        let (left, right, distance) = (place(from), place(mark.pose.x), brief(mark.pose.x - from));
        canvas.path(
            Ink::Muted.stroke(1.0),
            vec![
                (left + 1.0, y + 6.0),
                (left + 1.0, y + 11.0),
                (right - 1.0, y + 11.0),
                (right - 1.0, y + 6.0),
            ],
        );
        let wordings = vec![
            say!("{0} px in second {1}", distance, second),
            distance.clone() + " px",
            distance,
        ];
        if let Some(text) = canvas.first_that_fits(wordings, right - left - 4.0) {
            canvas.note(Ink::Text, ((left + right) / 2.0, y + 23.0), context.area, text);
        }
        from = mark.pose.x;
    }
}
