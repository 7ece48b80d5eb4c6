//! Choosing which frames of a capture the lanes replay.

use super::refresh::live_refresh_hz;
use super::study::Study;
use crate::judge::measures::{frame_rate, median, sum};
use crate::number::{to_fixed, within};
use crate::record::record;
use crate::words::{Joined, say};
use std::iter::repeat_n;
use std::ops::Range;

/// Engines that smooth their frame times need a run-up: Phaser's cool-down is 120 frames.
const RUN_UP_FRAMES: usize = 130;
const AFTERMATH_MS: f64 = 250.0;
/// Neither the way to a frame nor its aftermath has more frames than this.
const MOST_FRAMES_BESIDE: usize = 3000;
const LONGEST_FILLER_MS: f64 = 1000.0 / 30.0;
const LONGEST_RUN_MS: f64 = 3_600_000.0;

record! {
    /// The frames of a capture from `from` up to but not including `to`, ready for the lanes.
    struct Replay {
        from: usize,
        to: usize,
        /// The pair that gives them to a scenario, with any made-up frames that go first.
        pair: String,
        description: String,
    }
}

/// Frames that keep to a display's rate would all fall on its refreshes, where the least noise drops one. So they
/// start half a refresh late.
fn late_start_ms(refresh_hz: f64) -> f64 {
    500.0 / refresh_hz
}

fn frames_pair(filler_ms: &[f64], frame_ms: &[f64]) -> String {
    let frames = filler_ms.iter().chain(frame_ms).map(|ms| to_fixed(*ms, 6));
    format!("frames={}", frames.joined(","))
}

/// The pairs that start the lanes on a browser's first few frames, on a display like its own.
pub(crate) fn live_start(frame_ms: &[f64]) -> String {
    let hz = within(live_refresh_hz(frame_ms).round(), 1.0, 1000.0);
    format!("{} refresh={hz}Hz", frames_pair(&[late_start_ms(hz)], frame_ms))
}

/// A frame or a stretch that lies outside the capture is taken as the nearest that is in it.
impl Study {
    /// The frames around `frame`, starting so that the ball is about to touch the wall when it comes. The ball takes
    /// `to_wall_ms` to get there, and as long to come back.
    pub(crate) fn replay_aimed_at(&self, frame: usize, to_wall_ms: f64) -> Replay {
        let (frame_ms, frame) = (self.frame_ms(), self.nearest_frame(frame));
        let mut arrival_ms = to_wall_ms - self.refresh_hz().map_or(0.0, late_start_ms);
        let (mut from, mut before_ms, mut aimed_from) = (frame, 0.0, None);
        while from > 0 && frame - from < MOST_FRAMES_BESIDE {
            let next_ms = before_ms + frame_ms[from - 1];
            if next_ms > arrival_ms {
                aimed_from = Some(from);
                if frame - from >= RUN_UP_FRAMES {
                    break;
                }
                arrival_ms +=
                    ((next_ms - arrival_ms) / (to_wall_ms * 2.0)).ceil() * to_wall_ms * 2.0;
            }
            (before_ms, from) = (next_ms, from - 1);
        }
        let mut filler_ms = self.late_start();
        if aimed_from.is_none() && from == 0 {
            // The capture begins too late for the ball to get there.
            let usual_ms =
                median(&frame_ms[..frame_ms.len().min(RUN_UP_FRAMES)]).min(LONGEST_FILLER_MS);
            let count =
                if usual_ms > 0.0 { ((arrival_ms - before_ms) / usual_ms) as usize } else { 0 };
            filler_ms.extend(repeat_n(usual_ms, count.min(MOST_FRAMES_BESIDE)));
        }
        self.replay(&filler_ms, aimed_from.unwrap_or(from)..self.end_of_aftermath(frame))
    }

    /// A frame with its run-up and its aftermath.
    pub(super) fn replay_leading_to(&self, frame: usize) -> Replay {
        self.replay(&[], frame.saturating_sub(RUN_UP_FRAMES)..self.end_of_aftermath(frame))
    }

    /// A stretch, or as much of its start as one run can hold, up to `most_frames` of the capture's own.
    pub(crate) fn replay_of(&self, stretch: Range<usize>, most_frames: usize) -> Replay {
        let (frame_ms, from) = (self.frame_ms(), self.nearest_frame(stretch.start));
        let end = stretch.end.min(frame_ms.len()).min(from + most_frames);
        let (mut to, mut total_ms) = (from + 1, frame_ms[from]);
        while to < end && total_ms + frame_ms[to] < LONGEST_RUN_MS - 1000.0 {
            (total_ms, to) = (total_ms + frame_ms[to], to + 1);
        }
        self.replay(&self.late_start(), from..to)
    }

    /// As much of the capture as one run of `most_frames` can hold, around its worst frame.
    pub(crate) fn widest_replay(&self, most_frames: usize) -> Replay {
        let (frame_ms, worst) = (self.frame_ms(), self.statistics.worst_frame());
        let (mut frames, mut total_ms) = (worst..worst + 1, frame_ms[worst]);
        loop {
            let count = frames.len();
            let beside =
                [frames.start.checked_sub(1), Some(frames.end).filter(|to| *to < frame_ms.len())];
            for frame in beside.into_iter().flatten() {
                if frames.len() < most_frames && total_ms + frame_ms[frame] < LONGEST_RUN_MS - 1.0 {
                    total_ms += frame_ms[frame];
                    frames = frames.start.min(frame)..frames.end.max(frame + 1);
                }
            }
            if frames.len() == count {
                return self.replay(&[], frames);
            }
        }
    }

    fn nearest_frame(&self, frame: usize) -> usize {
        frame.min(self.frame_ms().len() - 1)
    }

    fn late_start(&self) -> Vec<f64> {
        self.refresh_hz().map(late_start_ms).into_iter().collect()
    }

    fn end_of_aftermath(&self, frame: usize) -> usize {
        let (frame_ms, mut to, mut after_ms) = (self.frame_ms(), frame + 1, 0.0);
        while to < frame_ms.len() && after_ms < AFTERMATH_MS && to - frame < MOST_FRAMES_BESIDE {
            (after_ms, to) = (after_ms + frame_ms[to], to + 1);
        }
        to
    }

    fn replay(&self, filler_ms: &[f64], Range { start: from, end: to }: Range<usize>) -> Replay {
        let frame_ms = &self.frame_ms()[from..to];
        let total_ms = sum(frame_ms.iter().copied());
        let mut sentences = vec![say!(
            "The lanes replay frames {0} to {1}: {2} s at {3} fps.",
            from + 1,
            to,
            to_fixed(total_ms / 1000.0, 2),
            to_fixed(frame_rate(frame_ms.len(), total_ms), 1)
        )];
        if filler_ms.len() > 1 {
            sentences.push(say!(
                "{0} made-up frames go first, to bring the ball to the wall.",
                filler_ms.len()
            ));
        }
        sentences.push(match self.refresh_hz() {
            Some(hz) => say!("Its display seems to run at {0} Hz.", hz),
            None => say!("The capture does not show its display's refresh rate."),
        });
        Replay {
            from,
            to,
            pair: frames_pair(filler_ms, frame_ms),
            description: sentences.join(" "),
        }
    }
}
