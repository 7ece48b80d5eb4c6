//! Looking for a place to stop, which may take more than one call.

use super::code_step::CodeStep;
use super::incident::Search;

pub(super) enum StopSearch {
    /// It waits for any seek, so as to copy lanes that are at the playhead.
    BeginSearch,
    FindIncident(Search),
    StepCode(CodeStep),
}
