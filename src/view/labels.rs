//! The words that give figures and describe frames.

use super::options::Measure;
use crate::judge::Recent;
use crate::number::{brief, percent, readable, rounded};
use crate::sim::{Frame, FrameOutcome, LaneView};
use crate::time::{Instant, Span};
use crate::words::say;

/// What a lane is called in a blind test.
pub(crate) fn letter(lane: usize) -> String {
    char::from(b'A' + lane as u8).into()
}

pub(crate) fn measure_text(measure: Measure, recent: &Recent) -> Option<String> {
    if !recent.has_rates() {
        return None;
    }
    let fps = brief(recent.frame_rate);
    Some(match measure {
        Measure::Rates => say!("{0} fps, {1} updates/s", fps, rounded(recent.update_rate, 0)),
        Measure::FrameTime => {
            say!("{0} fps, {1} a frame", fps, readable(Span::from_ms(1000.0 / recent.frame_rate)))
        }
        Measure::Cpu => say!("CPU {0} busy", percent(recent.cpu_busy)),
        Measure::Unseen => say!("{0} fps, {1} never shown", fps, recent.presents.unseen),
        Measure::Age => say!("each frame {0} old", readable(recent.frame_age)),
        Measure::Delay => say!("drawn {0} late", readable(recent.drawn_behind)),
        Measure::Burst => say!("most updates in a frame: {0}", recent.most_updates),
        Measure::Latency => say!("press to picture: {0}", readable(recent.latency()?)),
        Measure::Judder => judder_text(recent),
        Measure::None => return None,
    })
}

pub(crate) fn judder_text(recent: &Recent) -> String {
    say!("judder {0} ms", rounded(recent.presents.judder_ms(), 1))
}

/// One frame's numbers, a line each.
pub(crate) fn describe_frame(lane_name: &str, lane: &LaneView, frame: &Frame) -> Vec<String> {
    let at = |time: Instant| rounded(time.as_ms(), 1) + " ms";
    let mut lines = vec![
        say!("{0}, frame {1}", lane_name, frame.index),
        say!("Starts at {0}, {1} after the last", at(frame.start), readable(frame.interval)),
    ];
    if !lane.timing().knows_costs() {
        lines.push(say!("Updates: {0}", frame.updates));
    } else {
        lines.push(say!(
            "Updates: {0}, costing {1}. Render: {2}",
            frame.updates,
            readable(frame.update_cost),
            readable(frame.render_cost)
        ));
        lines.push(say!(
            "Took {0} of a {1} budget",
            readable(frame.end - frame.start),
            readable(frame.budget)
        ));
    }
    if frame.ready > frame.end {
        let wait = readable(frame.gpu_start - frame.end);
        lines.push(say!("GPU: {0}, after waiting {1}", readable(frame.gpu_cost()), wait));
    }
    lines.push(say!("Game time: {0}", rounded(frame.totals.game.as_ms(), 1) + " ms"));
    lines.push(match lane.outcome(frame) {
        FrameOutcome::NeverShown => say!("Never shown"),
        FrameOutcome::Waiting if frame.ready > lane.time() => {
            say!("Waiting for the GPU")
        }
        FrameOutcome::Waiting => say!("Waiting for a refresh"),
        FrameOutcome::Shown(time) => say!("Shown at {0}", at(time)),
    });
    lines
}
