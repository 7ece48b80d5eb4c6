//! A plan as the `name=value&` fields that a link is made of.

use super::grammar::{key_named, parse_pairs};
use super::lists::{print_instant, read_instant};
use super::plan::{Change, Plan};
use super::values::{print_lanes, read_lanes};
use crate::keys::Kind;
use crate::refusal::{Checked, quoted, refuse};
use crate::words::Joined;

const CHANGE: &str = "change";

pub(crate) fn split_fields(text: &str) -> Vec<(&str, &str)> {
    text.split('&').map(|field| field.split_once('=').unwrap_or((field, ""))).collect()
}

pub(crate) fn join_fields(fields: &[(&str, String)]) -> String {
    fields.iter().map(|(name, value)| format!("{name}={value}")).joined("&")
}

impl Plan {
    pub(crate) fn fields(&self) -> Vec<(&'static str, String)> {
        let mut fields = self.base.pairs();
        for Change { at, key, values } in self.changes() {
            let (at, values) = (print_instant(*at), print_lanes(key, values));
            fields.push((CHANGE, format!("{at}:{}:{values}", key.name)));
        }
        fields
    }

    pub(crate) fn from_fields(fields: &[(&str, &str)]) -> Checked<Plan> {
        let (mut pairs, mut changes) = (Vec::new(), Vec::new());
        for &(name, value) in fields {
            match name {
                CHANGE => changes.push(read_change(value)?),
                _ => pairs.push((name, value)),
            }
        }
        Plan::new(parse_pairs(&pairs)?, changes)
    }
}

fn read_change(text: &str) -> Checked<Change> {
    let [at, name, values] = text.split(':').collect::<Vec<_>>()[..] else {
        refuse!(
            "change: {0} should be a time, a key and a value, as in 2s:render:20ms.",
            quoted(text)
        );
    };
    let (key, at) = (key_named("change", name)?, read_instant("change", at)?);
    // A list is never live, which the plan will say.
    let values = if let Kind::List(_) = key.kind { Vec::new() } else { read_lanes(key, values)? };
    Ok(Change { at, key, values })
}
