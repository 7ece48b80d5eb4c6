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
    let offer = say!("Did you mean {0}?", nearest(&word, known).0);
    refuse!(
        "{0}: {1} is unknown. {2} Known: {3}.",
        subject,
        quoted(found),
        offer,
        known.iter().joined(", ")
    )
}

/// The known word that is fewest edits away, and how many.
pub(crate) fn nearest<'a>(word: &str, known: &[&'a str]) -> (&'a str, usize) {
    let distances = known.iter().map(|name| (*name, edit_distance(word, name)));
    distances.min_by_key(|(_, distance)| *distance).unwrap_or_default()
}

fn edit_distance(typed: &str, known: &str) -> usize {
    let mut row: Vec<usize> = (0..=known.len()).collect();
    for letter in typed.bytes().take(LONGEST_QUOTE) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, wanted) in known.bytes().enumerate() {
            let replaced = diagonal + usize::from(letter != wanted);
            diagonal = row[i + 1];
            row[i + 1] = replaced.min(diagonal + 1).min(row[i] + 1);
        }
    }
    row[known.len()]
}
