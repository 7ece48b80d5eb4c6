//! The words that name lanes, figures and frames.

use crate::lists::Lists;
use crate::metrics::Summary;
use crate::number::{brief, percent, readable, rounded};
use crate::scenario::{Key, Kind, Plan, Settings, Unit};
use crate::sim::{Frame, Lane, Run};
use crate::time::Span;
use crate::words::{say, translate};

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
pub(crate) fn varying_keys(plan: &Plan) -> Vec<Key> {
    let changed_apart =
        |key| plan.changes.iter().any(|change| change.key == key && change.values.len() > 1);
    let per_lane = Key::ALL.iter().copied().filter(|&key| key != Key::Loop && !key.spec().shared);
    per_lane.filter(|&key| plan.base.values(key).len() > 1 || changed_apart(key)).listed()
}

/// A key's name in the words of the lane's engine, if it has any.
pub(crate) fn setting_label(settings: &Settings, key: Key) -> String {
    let words = settings.game_loop().engine.as_ref().map_or(&[][..], |engine| engine.words);
    words
        .iter()
        .find(|(known, _)| *known == key)
        .map_or_else(|| translate(key.spec().label), |(_, word)| (*word).into())
}

/// A key's own name is the shortest in English, and means nothing in another language.
fn brief_label(key: Key) -> String {
    let label = translate(key.spec().label);
    if label == key.spec().label { key.name().into() } else { label }
}

fn value_text(settings: &Settings, key: Key) -> String {
    match key.spec().kind {
        // Unity's Fixed Timestep, and its kin, name the period of what `tick` gives as a rate.
        _ if key == Key::Tick && settings.game_loop().names_tick_by_period() => {
            readable(settings.step())
        }
        Kind::Number(quantity) if !settings.is_off(key) => match quantity.unit {
            Unit::Cost | Unit::Time => readable(settings.span(key)),
            unit @ (Unit::Percent | Unit::Factor | Unit::Count) => unit.print(settings.raw(key)),
            unit => format!("{} {}", rounded(settings.number(key), 3), unit.symbol()),
        },
        _ => translate(&key.print(&[settings.raw(key)])),
    }
}

pub(crate) fn lane_names(run: &Run, varying: &[Key]) -> Vec<LaneName> {
    let loop_of = |lane: &Lane| lane.read().state.settings.raw(Key::Loop);
    let mut names = Vec::new();
    for lane in &run.lanes {
        let settings = &lane.read().state.settings;
        let title = translate(settings.game_loop().title);
        let (mut labelled, mut bare) = (Vec::new(), Vec::new());
        for &key in varying.iter().filter(|&&key| settings.reads(key)) {
            let value = value_text(settings, key);
            let is_choice = matches!(key.spec().kind, Kind::Choice(_));
            labelled.push(format!(
                "{}{} {value}",
                setting_label(settings, key),
                if is_choice { ":" } else { "" }
            ));
            if !settings.is_off(key) {
                // A word such as "swept" speaks for itself; a number or "on" does not.
                bare.push(if is_choice && key.choices()[0] != "off" {
                    value
                } else {
                    format!("{} {value}", brief_label(key))
                });
            }
        }
        let values = if bare.is_empty() {
            labelled.iter().take(1).joined("")
        } else {
            bare.iter().joined(", ")
        };
        let short = match run.lanes.iter().filter(|other| loop_of(other) == loop_of(lane)).count() {
            1 => title.clone(),
            _ if labelled.is_empty() => format!("{title} {}", names.len() + 1),
            alike if alike < run.lanes.len() => format!("{title}: {values}"),
            _ if labelled.len() == 1 => labelled[0].clone(),
            _ => values.clone(),
        };
        names.push(LaneName { title, settings: labelled, values, short });
    }
    names
}

pub(crate) fn measure_text(measure: &str, summary: &Summary) -> Option<String> {
    if summary.frames < 2 {
        return None;
    }
    let fps = brief(summary.frame_rate);
    Some(match measure {
        "rates" => say!("{0} fps, {1} updates/s", fps, rounded(summary.update_rate, 0)),
        "frame-time" => {
            say!("{0} fps, {1} a frame", fps, readable(Span::from_ms(1000.0 / summary.frame_rate)))
        }
        "cpu" => say!("CPU {0} busy", percent(summary.cpu_busy)),
        "unseen" => say!("{0} fps, {1} never shown", fps, summary.unseen_frames),
        "age" => say!("each frame {0} old", readable(summary.frame_age)),
        "delay" => say!("drawn {0} late", readable(summary.drawn_behind)),
        "burst" => say!("most updates in a frame: {0}", summary.most_updates),
        "latency" => say!("press to picture: {0}", readable(summary.latency?)),
        _ => return None,
    })
}

/// One frame's numbers, a line each.
pub(crate) fn describe_frame(
    lane_name: &str,
    frame: &Frame,
    playhead: Span,
    replay: bool,
) -> Vec<String> {
    let at = |time: Span| rounded(time.as_ms(), 1) + " ms";
    let mut lines = vec![
        say!("{0}, frame {1}", lane_name, frame.index),
        say!("Starts at {0}, {1} after the last", at(frame.start), readable(frame.interval)),
    ];
    if replay {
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
    lines.push(say!("Game time: {0}", at(frame.totals.game)));
    lines.push(match frame.shown {
        None => say!("Never shown"),
        Some(time) if time > playhead => say!("Waiting for a refresh"),
        Some(time) => say!("Shown at {0}", at(time)),
    });
    lines
}
