//! What the visitor chose in place of our guesses.

use super::numbers::TimeUnit;

/// Empty text leaves a guess to us.
#[derive(Default)]
pub(super) struct Choices {
    pub as_list: bool,
    /// Whether the numbers are running times and not lengths.
    pub running: Option<bool>,
    pub column: String,
    pub unit: Option<TimeUnit>,
    pub stream: String,
}
