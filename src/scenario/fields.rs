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

impl Plan {
    pub(crate) fn fields(&self) -> Vec<(&'static str, String)> {
        let mut fields = self.base.pairs();
        fields.extend(self.changes().iter().map(|change| (CHANGE, change.print())));
        fields
    }

    pub(crate) fn from_fields(fields: &[(&str, &str)]) -> Checked<Plan> {
        let (mut pairs, mut changes) = (Vec::new(), Vec::new());
        for &(name, value) in fields {
            match &*normalised(name) {
                CHANGE => changes.push(Change::read(value, false)?),
                _ => pairs.push((name, value)),
            }
        }
        Plan::new(parse_pairs(&pairs)?, changes)
    }
}
