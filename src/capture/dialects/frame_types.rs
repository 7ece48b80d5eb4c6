//! PresentMon's `FrameType`, which tells the frames that the game's loop ran from those that were generated.

use crate::capture::headings::plain;
use crate::capture::shape::TableShape;
use crate::refusal::quoted;
use crate::words::say;

const OWN: [&str; 6] = ["", "application", "notset", "unspecified", "unknown", "na"];
/// The name of a generated type has one of these in it.
const GENERATORS: [&str; 8] =
    ["amd", "intel", "nvidia", "afmf", "xess", "dlss", "generated", "repeated"];

pub(super) struct FrameTypes {
    has_application: bool,
    has_warned: bool,
}

impl FrameTypes {
    pub(super) fn new(shape: &TableShape) -> FrameTypes {
        FrameTypes { has_application: shape.has_application_frames, has_warned: false }
    }

    /// A type that is new to us is generated if it stands beside the application's own, and is that one otherwise.
    pub(super) fn is_own(&mut self, frame_type: &str, warnings: &mut Vec<String>) -> bool {
        // Most rows are decided without the cost of making the name plain.
        if matches!(frame_type, "" | "Application") {
            return true;
        }
        let name = plain(frame_type);
        if OWN.contains(&name.as_str()) {
            return true;
        }
        if self.has_application || GENERATORS.iter().any(|word| name.contains(word)) {
            return false;
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            warnings.push(say!(
                "The FrameType {0} is unknown, so its rows were counted as frames of the game.",
                quoted(frame_type)
            ));
        }
        true
    }
}
