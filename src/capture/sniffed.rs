//! What the head of a file turned out to be.

use super::choices::Choices;
use super::error::CaptureError;
use super::list::ListShape;
use super::shape::TableShape;
use crate::refusal::quoted;
use crate::words::Joined;
use crate::words::say;

/// With the offset at which the data begins.
pub(super) enum Sniffed {
    Json,
    Table(TableShape, usize),
    List(ListShape, usize),
}

pub(super) fn no_column(headings: &[String], choices: &Choices) -> CaptureError {
    let known = headings.iter().take(12).map(|heading| quoted(heading)).joined(", ");
    CaptureError::new(match choices.column.as_str() {
        "" => say!(
            "No frame times found: no column such as MsBetweenPresents or FrameTime, and no plain list of numbers. Name the column to use. The file has: {0}.",
            known
        ),
        wanted => {
            say!("column: there is no {0}. The file has: {1}.", quoted(wanted), known)
        }
    })
}
