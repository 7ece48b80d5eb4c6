//! The words that name lanes, figures and frames.

use super::options::Measure;
use crate::catalogue::{LOOP, keys};
use crate::keys::{Kind, Spec, Unit, Value};
use crate::loops::Form;
use crate::metrics::Recent;
use crate::number::{brief, percent, readable, rounded};
use crate::scenario::{LaneSettings, Plan, print_value};
use crate::sim::{Fate, Frame, LaneView};
use crate::time::{Instant, Rate, Span};
use crate::words::{Joined, say, translate};

pub(crate) struct LaneName {
    pub title: String,
    /// The settings that tell this lane from the others.
    pub settings: Vec<String>,
    /// Their values alone, for where there is little room.
    pub values: String,
    /// One line that names no other lane.
    pub short: String,
}

/// The keys that were given different values for different lanes, at any point of the plan.
pub(crate) fn varying_keys(plan: &Plan) -> Vec<&'static Spec> {
    let changed_apart =
        |key| plan.changes().iter().any(|change| change.key == key && change.values.len() > 1);
    let varies = |key| plan.base.given.values(key).len() > 1 || changed_apart(key);
    keys().filter(|&key| *key != LOOP.spec && varies(key)).collect()
}

/// A key's name in the words of the lane's engine, if it has any.
pub(crate) fn setting_label(lane: &LaneSettings, key: &Spec) -> String {
    lane.game_loop.word_for(key).map_or_else(|| translate(key.label), |word| word.name.into())
}

fn value_text(lane: &LaneSettings, key: &Spec) -> String {
    let value = lane.settings.value(key);
    let (Value::Number(number), Some(quantity)) = (value, key.quantity()) else {
        return translate(&print_value(key, value));
    };
    match quantity.unit {
        // Unity's Fixed Timestep, and its kin, name the period of what `tick` gives as a rate.
        _ if lane.game_loop.form_of(key) == Form::Period => {
            readable(Rate::from_microhertz(number).period())
        }
        Unit::Cost | Unit::Time => readable(Span(number)),
        unit @ (Unit::Percent | Unit::Factor | Unit::Count) => unit.print(number),
        unit => format!("{} {}", rounded(unit.amount(number), 3), unit.symbol()),
    }
}

pub(crate) fn lane_names(lanes: &[LaneSettings], varying: &[&Spec]) -> Vec<LaneName> {
    let mut names = Vec::new();
    for lane in lanes {
        let title = translate(lane.game_loop.title);
        let (mut labelled, mut bare) = (Vec::new(), Vec::new());
        for &key in varying.iter().filter(|key| lane.uses(key)) {
            let value = value_text(lane, key);
            let is_choice = !key.words().is_empty();
            labelled.push(format!(
                "{}{} {value}",
                setting_label(lane, key),
                if is_choice { ":" } else { "" }
            ));
            if lane.settings.value(key) != Value::Off {
                // A word such as "swept" speaks for itself; a number or "on" does not.
                bare.push(if matches!(key.kind, Kind::Choice(_)) {
                    value
                } else {
                    format!("{} {value}", translate(key.label))
                });
            }
        }
        let values = if bare.is_empty() {
            labelled.iter().take(1).joined("")
        } else {
            bare.iter().joined(", ")
        };
        let short = match lanes.iter().filter(|other| other.game_loop == lane.game_loop).count() {
            1 => title.clone(),
            _ if labelled.is_empty() => format!("{title} {}", names.len() + 1),
            alike if alike < lanes.len() => format!("{title}: {values}"),
            _ if labelled.len() == 1 => labelled[0].clone(),
            _ => values.clone(),
        };
        names.push(LaneName { title, settings: labelled, values, short });
    }
    names
}

/// What a lane is called in a blind test.
pub(super) fn letter(lane: usize) -> String {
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
        Measure::Unseen => say!("{0} fps, {1} never shown", fps, recent.showings.unseen),
        Measure::Age => say!("each frame {0} old", readable(recent.frame_age)),
        Measure::Delay => say!("drawn {0} late", readable(recent.drawn_behind)),
        Measure::Burst => say!("most updates in a frame: {0}", recent.most_updates),
        Measure::Latency => say!("press to picture: {0}", readable(recent.latency()?)),
        Measure::Judder => judder_text(recent),
        Measure::None => return None,
    })
}

pub(super) fn judder_text(recent: &Recent) -> String {
    say!("judder {0} ms", rounded(recent.showings.judder_ms(), 1))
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
    lines.push(say!("Game time: {0}", rounded(frame.totals.game.as_ms(), 1) + " ms"));
    lines.push(match lane.fate(frame) {
        Fate::NeverShown => say!("Never shown"),
        Fate::Waiting => say!("Waiting for a refresh"),
        Fate::Shown(time) => say!("Shown at {0}", at(time)),
    });
    lines
}
