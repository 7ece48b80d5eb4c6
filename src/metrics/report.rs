//! The report that programs read.

use super::{Summary, verdict};
use crate::json::Json;
use crate::number::rounded;
use crate::scenario::Scenario;
use crate::sim::{Frame, Processor, Run};
use crate::time::Span;

/// The JSON of the report at the run's playhead; `rows` adds every frame in the log.
pub(crate) fn report(run: &Run, scenario: &Scenario, rows: bool) -> String {
    let lanes = Json::list(&mut run.lanes.iter().map(|lane| lane_report(&lane.read(), rows)));
    Json::object(&[("scenario", Json::text(&scenario.to_string())), ("lanes", lanes)]).0
}

fn lane_report(lane: &Processor, rows: bool) -> Json {
    let (summary, state) = (Summary::of(lane), &lane.state);
    let mut fields = vec![
        ("loop", Json::text(state.settings.game_loop().name)),
        ("verdict", Json::text(&verdict(lane, &summary).headline)),
    ];
    for figures in [summary.figures(), state.scene.figures(&state.settings)] {
        for &(name, value) in &figures {
            fields.push((name, Json::number(value)));
        }
    }
    if rows {
        fields.push((
            "rows",
            Json::list(&mut lane.log.frames.iter().map(|frame| row(frame, lane.limit))),
        ));
    }
    Json::object(&fields)
}

fn row(frame: &Frame, playhead: Span) -> Json {
    Json::object(&[
        ("startMs", Json::number(frame.start.as_ms())),
        ("elapsedMs", Json::number(frame.elapsed.as_ms())),
        ("updates", Json::number(frame.updates as f64)),
        ("gameMs", Json::number(frame.totals.game.as_ms())),
        ("alpha", frame.alpha.map_or(Json::optional(None), |alpha| Json(rounded(alpha, 9)))),
        ("shownMs", Json::optional(frame.shown_by(playhead).map(Span::as_ms))),
    ])
}
