//! Times at which the picture stood still although the game went on presenting frames.

use super::late::Late;
use super::pace::Pace;
use crate::capture::Capture;
use crate::judge::measures::sum;

/// A game that outruns its display always drops frames. No display keeps a picture for this long on that account.
const STILL_MS: f64 = 25.0;
/// Stills are a fault if one has this many frames and lasts this long, or if they take this share of the time.
const FROZEN_FRAMES: usize = 4;
const FROZEN_MS: f64 = 100.0;
const STILL_SHARE: f64 = 0.1;

/// How long its picture stayed. If the frame that was shown is a hitch, that time may have passed before it was.
pub(super) fn held_ms(still: &Late, frame_ms: &[f64], pace: &Pace) -> f64 {
    still.ms - frame_ms[still.frames.start] + pace.at(still.frames.start)
}

/// Each is a frame that was shown, with those after it that were not. There are none if they come to no fault.
pub(super) fn find_stills(Capture { frame_ms, timings, .. }: &Capture, pace: &Pace) -> Vec<Late> {
    if timings.is_shown(0).is_none() {
        return Vec::new();
    }
    let is_shown = |frame: &usize| timings.is_shown(*frame) == Some(true);
    let (mut stills, mut from, mut still_ms, mut is_frozen) = (Vec::new(), 0, 0.0, false);
    for to in (1..frame_ms.len()).filter(is_shown).chain([frame_ms.len()]) {
        let frames = std::mem::replace(&mut from, to)..to;
        // A hitch beside a dropped frame is told of as a hitch.
        let paced_ms = pace.total_ms(frames.clone());
        if frames.len() > 1 && paced_ms > STILL_MS {
            still_ms += paced_ms;
            is_frozen |= frames.len() >= FROZEN_FRAMES && paced_ms >= FROZEN_MS;
            let ms = sum(frame_ms[frames.clone()].iter().copied());
            stills.push(Late { ms, usual_ms: pace.mean_ms(frames.clone()), frames });
        }
    }
    let are_many = still_ms > FROZEN_MS.max(pace.total_ms(pace.all_frames()) * STILL_SHARE);
    if is_frozen || are_many { stills } else { Vec::new() }
}
