//! A plan as the `name=value&` fields that a link is made of.

use super::grammar::{CHANGE, parse_pairs};
use super::plan::{Change, Plan};
use crate::refusal::{Checked, normalised};
use crate::words::Joined;

pub(crate) fn split_fields(text: &str) -> Vec<(&str, &str)> {
    text.split('&').map(|field| field.split_once('=').unwrap_or((field, ""))).collect()
}

pub(crate) fn join_fields(fields: &[(&str, String)]) -> String {
    fields.iter().map(|(name, value)| format!("{name}={value}")).joined("&")
}

/// Between two cores, a change that an author scripted is written under this name.
const SCRIPTED: &str = "scripted";

impl Plan {
    /// For a link, in which every change counts as made by hand.
    pub(crate) fn fields(&self) -> Vec<(&'static str, String)> {
        self.fields_with(CHANGE)
    }

    pub(crate) fn from_fields(fields: &[(&str, &str)]) -> Checked<Plan> {
        Plan::from_fields_with(CHANGE, fields)
    }

    /// As [`Plan::fields`], and it says which changes were scripted.
    pub(crate) fn exact_fields(&self) -> Vec<(&'static str, String)> {
        self.fields_with(SCRIPTED)
    }

    pub(crate) fn from_exact_fields(fields: &[(&str, &str)]) -> Checked<Plan> {
        Plan::from_fields_with(SCRIPTED, fields)
    }

    fn fields_with(&self, scripted: &'static str) -> Vec<(&'static str, String)> {
        let name = |change: &Change| if change.is_scripted { scripted } else { CHANGE };
        let mut fields = self.base.pairs();
        fields.extend(self.changes().iter().map(|change| (name(change), change.print())));
        fields
    }

    fn from_fields_with(scripted: &str, fields: &[(&str, &str)]) -> Checked<Plan> {
        let (mut pairs, mut changes) = (Vec::new(), Vec::new());
        for &(name, value) in fields {
            match &*normalised(name) {
                CHANGE => changes.push(Change::read(value, false)?),
                name if name == scripted => changes.push(Change::read(value, true)?),
                _ => pairs.push((name, value)),
            }
        }
        Plan::new(parse_pairs(&pairs)?, changes)
    }
}
