//! How the presented frames reached the screen, where the file says.

use super::late::Late;
use crate::capture::{Capture, Timings};
use crate::judge::measures::share;
use crate::judge::thresholds::stutter;

/// A frame may wait behind this many others, so its own length can show on the screen that far from it.
const QUEUED_FRAMES: usize = 4;
/// Late pictures are a fault if they are this share of all, or if one is late by this much.
const LATE_SHARE: f64 = 0.01;
const VERY_LATE_MS: f64 = 50.0;
/// A game that keeps up with its display has this share of its frames shown.
const NEARLY_ALL: f64 = 0.98;

impl Timings {
    /// `None` if the file does not say.
    pub(super) fn is_shown(&self, frame: usize) -> Option<bool> {
        let columns = [&self.display_interval_ms, &self.display_latency_ms];
        let is_known = columns.iter().any(|column| column.is_recorded());
        is_known.then(|| columns.iter().any(|column| column.at(frame).is_some()))
    }
}

/// The share of the frames that were shown. Generated frames would make it say nothing of the screen's rate.
pub(super) fn shown_share(Capture { frame_ms, timings, .. }: &Capture) -> Option<f64> {
    timings.is_shown(0).filter(|_| !timings.presents.is_recorded())?;
    let shown = (0..frame_ms.len()).filter(|frame| timings.is_shown(*frame) == Some(true));
    Some(share(shown.count() as u64, frame_ms.len() as u64))
}

/// The same, but only of a game that drops frames.
pub(super) fn share_despite_drops(capture: &Capture) -> Option<f64> {
    shown_share(capture).filter(|share| *share < NEARLY_ALL)
}

/// Pictures that stayed much longer than any frame near them took.
pub(super) fn find_late_pictures(Capture { frame_ms, timings, .. }: &Capture) -> Vec<Late> {
    let late_picture = |frame: usize| {
        let ms = timings.display_interval_ms.at(frame)?;
        let mut near = frame.checked_sub(QUEUED_FRAMES)?..frame + QUEUED_FRAMES + 1;
        let usual_ms = frame_ms.get(near.clone())?.iter().copied().fold(0.0, f64::max);
        // What a dropped frame does to the picture before it is a still.
        let is_late = ms > stutter::CAPTURE_FRAME.limit(usual_ms)
            && near.all(|other| timings.is_shown(other) == Some(true));
        is_late.then_some(Late { frames: frame..frame + 1, ms, usual_ms })
    };
    (0..frame_ms.len()).filter_map(late_picture).collect()
}

/// Whether the late pictures among so many frames come to a fault.
pub(super) fn are_fault(late: &[Late], frames: usize) -> bool {
    let are_many =
        late.len() >= stutter::CAPTURE_FRAMES && late.len() as f64 >= frames as f64 * LATE_SHARE;
    are_many || late.iter().any(|it| it.lost_ms() >= VERY_LATE_MS)
}
