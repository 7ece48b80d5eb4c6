//! What each lane is called, and the settings that tell it from the others.

use crate::builds::MODULES;
use crate::catalogue::{LOOP, keys};
use crate::keys::common::FPS;
use crate::keys::{Kind, Spec, Unit, Value};
use crate::loops::Form;
use crate::number::{readable, rounded};
use crate::refusal::{Checked, quoted, refuse};
use crate::scenario::{LaneSettings, Plan, print_value};
use crate::time::{Rate, Span};
use crate::words::{Joined, say, translate};

/// Any longer, and a name would be squeezed past reading. A Chinese character counts as two.
const LONGEST_LABEL: usize = 24;

pub(crate) struct LaneName {
    pub title: String,
    /// The title is its loop's.
    pub is_by_loop: bool,
    /// The settings that tell this lane from the others.
    pub settings: Vec<String>,
    /// Their values alone, for where there is little room.
    pub values: String,
    /// One line that names no other lane.
    pub short: String,
}

/// How a module names a lane from its settings, those of all lanes, and the keys that vary. It may pass.
pub(crate) type LaneNaming = fn(&LaneSettings, &[LaneSettings], &[&Spec]) -> Option<OwnName>;

pub(crate) struct OwnName {
    /// With none, the lane keeps its loop's title.
    pub title: Option<String>,
    pub details: Vec<String>,
    /// Whether these words already give a key's value.
    pub covers: fn(&Spec) -> bool,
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

/// A value that is no number, as people read it.
pub(crate) fn word_text(lane: &LaneSettings, key: &Spec) -> String {
    match lane.value(key) {
        Value::Choice(place) if !key.titles.is_empty() => key.titles[place].into(),
        _ if *key == FPS.spec && lane.caps_at_refresh() => say!("as the display"),
        value => translate(&print_value(key, value)),
    }
}

fn value_text(lane: &LaneSettings, key: &Spec) -> String {
    let value = lane.value(key);
    let (Value::Number(number), Some(quantity)) = (value, key.quantity()) else {
        return word_text(lane, key);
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

/// A lane's own name, before it is compared with the others'.
fn name_of(lane: &LaneSettings, lanes: &[LaneSettings], varying: &[&Spec]) -> LaneName {
    let own = MODULES.iter().find_map(|module| module.lane_naming?(lane, lanes, varying));
    let OwnName { title, details: mut labelled, covers } =
        own.unwrap_or(OwnName { title: None, details: Vec::new(), covers: |_| false });
    let mut bare = labelled.clone();
    for &key in varying.iter().filter(|key| lane.uses(key) && !covers(key)) {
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
            } else if lane.game_loop.form_of(key) == Form::Period {
                say!("Step {0}", value)
            } else {
                format!("{} {value}", translate(key.label))
            });
        }
    }
    let values =
        if bare.is_empty() { labelled.iter().take(1).joined("") } else { bare.iter().joined(", ") };
    let is_by_loop = title.is_none();
    let title = title.unwrap_or_else(|| translate(lane.game_loop.title));
    LaneName { short: title.clone(), title, is_by_loop, settings: labelled, values }
}

pub(crate) fn lane_names(
    lanes: &[LaneSettings],
    varying: &[&Spec],
    labels: &[String],
) -> Vec<LaneName> {
    let mut names: Vec<_> = lanes.iter().map(|lane| name_of(lane, lanes, varying)).collect();
    for place in 0..names.len() {
        let LaneName { title, settings, values, .. } = &names[place];
        names[place].short = match names.iter().filter(|other| other.title == *title).count() {
            1 => continue,
            _ if settings.is_empty() => say!("{0}, lane {1}", title, place + 1),
            alike if alike < lanes.len() => format!("{title}: {values}"),
            _ if settings.len() == 1 => settings[0].clone(),
            _ => values.clone(),
        };
    }
    for (name, label) in names.iter_mut().zip(labels).filter(|(_, label)| !label.is_empty()) {
        // What the lane is goes under what the author calls it.
        name.settings.insert(0, std::mem::replace(&mut name.title, label.clone()));
        name.values = std::mem::replace(&mut name.short, label.clone());
        name.is_by_loop = false;
    }
    names
}

/// Names between commas, Chinese ones too, in which `\` makes the next character plain.
pub(crate) fn read_labels(list: &str, lanes: usize) -> Checked<Vec<String>> {
    let (mut labels, mut label, mut chars) = (Vec::new(), String::new(), list.chars());
    loop {
        match chars.next() {
            Some('\\') => label.push(chars.next().unwrap_or('\\')),
            end @ (Some(',' | '，') | None) => {
                let width = |c| if c < '\u{2e80}' { 1 } else { 2 };
                if label.trim().chars().map(width).sum::<usize>() > LONGEST_LABEL {
                    refuse!(
                        "labels: {0} is longer than {1} letters, and would not fit.",
                        quoted(label.trim()),
                        LONGEST_LABEL
                    );
                }
                labels.push(String::from(std::mem::take(&mut label).trim()));
                if end.is_none() {
                    break;
                }
            }
            Some(c) => label.push(if c < ' ' { ' ' } else { c }),
        }
    }
    if labels.iter().skip(lanes).any(|label| !label.is_empty()) {
        refuse!(
            "labels: there are more names than lanes, of which there are {0}. Write a comma in a name as \\,",
            lanes
        );
    }
    Ok(labels)
}

pub(crate) fn print_labels(labels: &[String]) -> String {
    let named = labels.iter().rposition(|label| !label.is_empty()).map_or(0, |last| last + 1);
    labels[..named]
        .iter()
        .map(|label| label.replace('\\', "\\\\").replace(',', "\\,").replace('，', "\\，"))
        .joined(",")
}
