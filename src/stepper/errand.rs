//! Looking for a place to stop, which may take more than one call.

use super::incident::Search;
use super::stride::Stride;

pub(super) enum Errand {
    /// It waits for any seek, so as to copy lanes that are at the playhead.
    BeginSearch,
    FindIncident(Search),
    StepCode(Stride),
}
