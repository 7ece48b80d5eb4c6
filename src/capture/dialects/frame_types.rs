//! PresentMon's `FrameType`, which tells the frames that the game's loop ran from those that were generated.

use crate::capture::headings::plain;
use crate::refusal::quoted;
use crate::words::say;

const APPLICATION: &str = "application";
const UNMARKED: [&str; 5] = ["", "notset", "unspecified", "unknown", "na"];
/// The name of a generated type has one of these in it.
const GENERATORS: [&str; 8] =
    ["amd", "intel", "nvidia", "afmf", "xess", "dlss", "generated", "repeated"];

#[derive(Default)]
pub(super) struct FrameTypes {
    has_application: bool,
    has_warned: bool,
}

impl FrameTypes {
    /// A type that is new to us is generated if it stands beside the application's own, and is that one otherwise.
    pub(super) fn is_own(&mut self, frame_type: &str, warnings: &mut Vec<String>) -> bool {
        // Most rows are decided without the cost of making the name plain.
        let name = match frame_type {
            "" => return true,
            "Application" => None,
            other => Some(plain(other)),
        };
        let Some(name) = name.filter(|name| name != APPLICATION) else {
            self.has_application = true;
            return true;
        };
        if UNMARKED.contains(&name.as_str()) {
            return true;
        }
        if self.has_application || GENERATORS.iter().any(|word| name.contains(word)) {
            return false;
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            warnings.push(say!(
                "The FrameType {0} is unknown, so rows of it before the first Application were counted as frames of the game.",
                quoted(frame_type)
            ));
        }
        true
    }
}
