//! The text of a key that has a value for each lane, to typed values and back.

use crate::builds::key_rules;
use crate::keys::{Kind, Lanes, Spec, Value};
use crate::refusal::{Checked, ScenarioError, choose, normalised, quoted, refuse};
use crate::words::Joined;

pub(crate) const MOST_LANES: usize = 8;

pub(super) fn is_off(text: &str) -> bool {
    matches!(normalised(text).as_str(), "off" | "false" | "none")
}

pub(super) fn is_default(text: &str) -> bool {
    normalised(text) == "default"
}

/// Refuses an empty value, and one with more than `most` entries.
pub(super) fn check_count(key: &Spec, text: &str, most: usize) -> Checked<()> {
    if text.trim().is_empty() {
        refuse!("{0} needs a value, such as {0}={1}.", key.name, print_value(key, key.default));
    }
    check_most(key, text.split(',').count(), most)
}

pub(super) fn check_most(key: &Spec, count: usize, most: usize) -> Checked<()> {
    if count > most {
        refuse!("{0} has {1} values. The most is {2}.", key.name, count, most);
    }
    Ok(())
}

pub(crate) fn read_lanes(key: &Spec, text: &str) -> Checked<Lanes> {
    if let Some(quantity) = key.quantity() {
        quantity.refuse_decimal_comma(key.name, text, key.shared)?;
    }
    if key.shared && text.contains(',') {
        refuse!("{0} takes one value for all lanes, not {1}.", key.name, quoted(text));
    }
    check_count(key, text, MOST_LANES)?;
    text.split(',').map(|entry| read_value(key, entry.trim())).collect()
}

pub(super) fn read_value(key: &Spec, text: &str) -> Checked<Option<Value>> {
    read_plainly(key, text).map_err(|refusal| {
        key_rules()
            .find_map(|rules| (rules.explain_refusal)(key, text, &refusal))
            .map_or(refusal, ScenarioError)
    })
}

fn read_plainly(key: &Spec, text: &str) -> Checked<Option<Value>> {
    if is_default(text) {
        return Ok(None);
    }
    Ok(Some(match (key.kind, normalised(text).as_str()) {
        _ if key.may_be_off && is_off(text) => Value::Off,
        (Kind::Number(quantity), _) => Value::Number(quantity.read(key.name, text)?),
        (Kind::Switch(_), "false" | "0") => Value::Choice(0),
        (Kind::Switch(_), "true" | "1") => Value::Choice(1),
        _ => Value::Choice(choose(key.name, text, key.words())?),
    }))
}

pub(crate) fn print_value(key: &Spec, value: Value) -> String {
    match (value, key.quantity()) {
        (Value::Number(number), Some(quantity)) => quantity.unit.print(number),
        (Value::Choice(place), _) => key.words()[place].into(),
        _ => "off".into(),
    }
}

/// The inverse of [`read_lanes`]. No values at all are the default too.
pub(crate) fn print_lanes(key: &Spec, values: &[Option<Value>]) -> String {
    let print = |value: &Option<Value>| value.map_or("default".into(), |it| print_value(key, it));
    if values.is_empty() { print(&None) } else { values.iter().map(print).joined(",") }
}
