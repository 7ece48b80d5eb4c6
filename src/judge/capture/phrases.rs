//! How the diagnosis writes its numbers.

use crate::judge::measures::fps;
use crate::number::to_fixed;

pub(super) fn seconds(ms: f64) -> String {
    to_fixed(ms / 1000.0, if ms < 1000.0 { 2 } else { 1 })
}

/// The frame rate at which frames take `frame_ms` each.
pub(super) fn rate(frame_ms: f64) -> String {
    to_fixed(fps(frame_ms), u32::from(frame_ms > 100.0) + u32::from(frame_ms > 1000.0))
}
