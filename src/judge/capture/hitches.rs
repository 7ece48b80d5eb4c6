//! Finds the frames that stand far out from their neighbours, and sets them apart from the rest.
//!
//! Each frame is judged by a window that is centred on it, so nothing depends on where in the file it stands.

use super::late::Late;
use super::pace::Pace;
use crate::capture::Capture;
use crate::judge::measures::{median, sum};
use crate::judge::thresholds::hitch;

pub(super) const NEIGHBOURS: usize = 31;
/// A run of long frames is one hitch up to this many. Beyond, it is a dip, unless it is a freeze.
pub(super) const LONGEST_HITCH: usize = 7;
pub(super) const FRAMES_BETWEEN_HITCHES: usize = 3;
/// A frame is part of a burst if it is this near to one of its frames, and under this many times as long.
const BURST_REACH: usize = 4;
const LIKE_BURST: f64 = 1.25;
/// Where nothing is drawn while nothing changes, a longer gap than this is taken for a pause.
pub(super) const PAUSE_MS: f64 = 100.0;
/// Among others like it, a gap up to this long is a slow frame. An idle page blinks its caret less often.
const SLOWEST_DRAWING_MS: f64 = 450.0;

pub(super) struct Sifted {
    pub hitches: Vec<Late>,
    pub pauses: Vec<Late>,
    /// The frames without either.
    pub pace: Pace,
    /// The median of each frame's neighbours.
    pub local_medians: Vec<f32>,
}

pub(super) fn sift(capture: &Capture) -> Sifted {
    let (drawn_ms, pauses) = without_pauses(capture);
    let frame_ms = drawn_ms.as_deref().unwrap_or(&capture.frame_ms);
    let mut is_calm = vec![true; frame_ms.len()];
    let mut local_medians = Vec::with_capacity(frame_ms.len());
    let (mut standing_out, mut neighbours) = (Vec::new(), Neighbours::at_start(frame_ms));
    for (frame, &ms) in frame_ms.iter().enumerate() {
        neighbours.centre_on(frame);
        let usual_ms = neighbours.median();
        let limit_ms = hitch::CAPTURE_FRAME.limit(neighbours.longest_that_is_no_hitch());
        if ms > limit_ms || is_in_freeze(frame_ms, frame, hitch::CAPTURE_FREEZE.limit(usual_ms)) {
            is_calm[frame] = false;
            standing_out.push((frame, usual_ms, limit_ms));
        }
        local_medians.push(usual_ms as f32);
    }
    // The ends of a long burst have few of its frames around them, but they belong to it and are not isolated.
    for &(frame, _, limit_ms) in standing_out.iter().chain(standing_out.iter().rev()) {
        let mut near =
            frame.saturating_sub(BURST_REACH)..frame_ms.len().min(frame + BURST_REACH + 1);
        let like_ms = limit_ms.max(frame_ms[frame] / LIKE_BURST);
        is_calm[frame] |= near.any(|other| is_calm[other] && frame_ms[other] > like_ms);
    }
    let mut calm_ms: Vec<f32> = frame_ms.iter().map(|ms| *ms as f32).collect();
    let mut hitches = Vec::new();
    for (frame, usual_ms, _) in standing_out.into_iter().filter(|(frame, ..)| !is_calm[*frame]) {
        add_to_hitches(&mut hitches, frame_ms, frame, usual_ms);
        calm_ms[frame] = usual_ms as f32;
    }
    Sifted { hitches, pauses, pace: Pace::of(calm_ms, is_calm), local_medians }
}

fn is_in_freeze(frame_ms: &[f64], frame: usize, limit_ms: f64) -> bool {
    let is_over = |ms: &&f64| **ms > limit_ms;
    let onwards = frame_ms[frame..].iter().take(NEIGHBOURS).take_while(is_over).count();
    let before = || frame_ms[..frame].iter().rev().take(NEIGHBOURS).take_while(is_over).count();
    onwards > 0 && onwards + before() > LONGEST_HITCH
}

fn is_pause(frame_ms: &[f64], frame: usize) -> bool {
    let around = frame.saturating_sub(LONGEST_HITCH)..frame_ms.len().min(frame + LONGEST_HITCH + 1);
    let ms = frame_ms[frame];
    let is_like = |other: &&f64| hitch::CAPTURE_FRAME.limit(**other) >= ms;
    ms > PAUSE_MS
        && (ms > SLOWEST_DRAWING_MS
            || frame_ms[around].iter().filter(is_like).count() <= LONGEST_HITCH)
}

/// The frames with each pause cut to a usual length, if the capture can have any, and the pauses.
fn without_pauses(capture: &Capture) -> (Option<Vec<f64>>, Vec<Late>) {
    if !capture.draws_on_change() {
        return (None, Vec::new());
    }
    let (mut frame_ms, mut pauses) = (capture.frame_ms.clone(), Vec::new());
    let drawn: Vec<f64> = frame_ms.iter().copied().filter(|ms| *ms <= PAUSE_MS).collect();
    let mut usual_ms = if drawn.is_empty() { PAUSE_MS } else { median(&drawn) };
    for frame in 0..frame_ms.len() {
        let ms = frame_ms[frame];
        if is_pause(&capture.frame_ms, frame) {
            if frame >= NEIGHBOURS {
                usual_ms = median(&frame_ms[frame - NEIGHBOURS..frame]);
            }
            pauses.push(Late { frames: frame..frame + 1, ms, usual_ms });
            frame_ms[frame] = usual_ms;
        }
    }
    (Some(frame_ms), pauses)
}

/// The frames around one frame, in order of length. Near either end of the series they stay as they are.
struct Neighbours<'a> {
    frame_ms: &'a [f64],
    sorted: Vec<f64>,
}

impl Neighbours<'_> {
    fn at_start(frame_ms: &[f64]) -> Neighbours<'_> {
        let mut sorted = frame_ms[..frame_ms.len().min(NEIGHBOURS)].to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        Neighbours { frame_ms, sorted }
    }

    /// Moves on by one frame. The one that enters takes the place of the one that leaves, and slides into order.
    fn centre_on(&mut self, frame: usize) {
        let (half, sorted) = (NEIGHBOURS / 2, self.sorted.as_mut_slice());
        let Some(&entering) = self.frame_ms.get(frame + half).filter(|_| frame > half) else {
            return;
        };
        let leaving = self.frame_ms[frame - half - 1];
        let mut place = sorted.partition_point(|ms| *ms < leaving);
        while place > 0 && sorted[place - 1] > entering {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        while place + 1 < sorted.len() && sorted[place + 1] < entering {
            sorted[place] = sorted[place + 1];
            place += 1;
        }
        sorted[place] = entering;
    }

    fn median(&self) -> f64 {
        self.sorted[self.sorted.len() / 2]
    }

    fn longest_that_is_no_hitch(&self) -> f64 {
        let count = self.sorted.len();
        self.sorted[count - 1 - LONGEST_HITCH.min(count / 4)]
    }
}

fn add_to_hitches(hitches: &mut Vec<Late>, frame_ms: &[f64], frame: usize, usual_ms: f64) {
    match hitches.last_mut() {
        Some(last) if frame - last.frames.end < FRAMES_BETWEEN_HITCHES => {
            last.ms += sum(frame_ms[last.frames.end..=frame].iter().copied());
            last.frames.end = frame + 1;
        }
        _ => hitches.push(Late { frames: frame..frame + 1, ms: frame_ms[frame], usual_ms }),
    }
}
