//! What the visitor chose in place of our guesses.

use super::format::Meaning;
use super::units::Unit;

/// Empty text leaves a guess to us.
#[derive(Default)]
pub(super) struct Choices {
    pub as_list: bool,
    pub meaning: Option<Meaning>,
    pub column: String,
    pub unit: Option<Unit>,
    pub stream: String,
}

impl Choices {
    /// The place of the column, if it was chosen by its number.
    pub(super) fn column_place(&self) -> Option<usize> {
        self.column.parse::<usize>().ok()?.checked_sub(1)
    }
}
