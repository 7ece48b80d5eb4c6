//! Refusals, and the pieces that their messages share.

use crate::words::{Joined, say};
use std::fmt;

/// Why a scenario or a link was refused: the key, what was found and what would be accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError(pub(crate) String);

impl fmt::Display for ScenarioError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ScenarioError {}

pub(crate) type Checked<T> = Result<T, ScenarioError>;

/// Returns a [`ScenarioError`] with a translated message.
macro_rules! refuse {
    ($($sentence:tt)*) => {
        return Err($crate::refusal::ScenarioError($crate::words::say!($($sentence)*)))
    };
}
pub(crate) use refuse;

const LONGEST_QUOTE: usize = 60;

pub(crate) fn quoted(found: &str) -> String {
    let mut chars = found.chars();
    let mut quote = String::from('"');
    chars.by_ref().take(LONGEST_QUOTE).for_each(|c| quote.push(c));
    quote + if chars.next().is_some() { "…\"" } else { "\"" }
}

/// Letter case and `_` for `-` make no difference.
pub(crate) fn normalised(word: &str) -> String {
    let mut text = word.trim().split('_').joined("-");
    text.make_ascii_lowercase();
    text
}

/// The position of `found` among `known`, or a refusal that offers the nearest.
pub(crate) fn choose(subject: &str, found: &str, known: &[&str]) -> Checked<usize> {
    let word = normalised(found);
    if let Some(position) = known.iter().position(|name| *name == word) {
        return Ok(position);
    }
    let offer =
        say!("Did you mean {0}?", near_miss(&word, known).unwrap_or(nearest(&word, known).0));
    refuse!(
        "{0}: {1} is unknown. {2} Known: {3}.",
        subject,
        quoted(found),
        offer,
        known.iter().joined(", ")
    )
}

/// The known word that is fewest edits away, and how many. Of two as near, one of the same length.
fn nearest<'a>(word: &str, known: &[&'a str]) -> (&'a str, usize) {
    let distances = known.iter().map(|name| (*name, edit_distance(word, name)));
    distances
        .min_by_key(|(name, distance)| (*distance, name.len() != word.len()))
        .unwrap_or_default()
}

/// The known name that `word` must have been meant as: a slip away from it, or it with more on the end.
pub(crate) fn near_miss<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let (name, distance) = nearest(word, known);
    let is_stem = |name: &&str| {
        let rest = word.as_bytes().strip_prefix(name.as_bytes());
        rest.is_some_and(|rest| name.len() > 3 || name.len() == 3 && rest.first() == Some(&b'-'))
    };
    let is_slip = distance <= word.len().min(6) / 3;
    is_slip.then_some(name).or(known.iter().copied().filter(is_stem).max_by_key(|name| name.len()))
}

/// Two letters that are swapped count as one edit.
fn edit_distance(typed: &str, known: &str) -> usize {
    let (typed, known) = (typed.as_bytes(), known.as_bytes());
    let mut row: Vec<usize> = (0..=known.len()).collect();
    let mut above = row.clone();
    for (i, &letter) in typed.iter().enumerate().take(LONGEST_QUOTE) {
        let two_above = std::mem::replace(&mut above, row.clone());
        row[0] += 1;
        for (j, &wanted) in known.iter().enumerate() {
            let replaced = above[j] + usize::from(letter != wanted);
            row[j + 1] = replaced.min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && letter == known[j - 1] && typed[i - 1] == wanted {
                row[j + 1] = row[j + 1].min(two_above[j - 1] + 1);
            }
        }
    }
    row[known.len()]
}
