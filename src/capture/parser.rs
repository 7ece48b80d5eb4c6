//! What the reader of each format has in common.

use super::error::Read;
use super::streams::Found;
use crate::words::say;

pub(super) trait Parser {
    fn push(&mut self, text: &[u8]) -> Read<()>;
    fn finish(self: Box<Self>) -> Read<Found>;
}

pub(super) fn cut_off_note() -> String {
    say!("The last line is cut off, so it was left out.")
}
