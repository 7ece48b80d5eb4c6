//! Finds the hitches, the dips and the uneven frames in a series of frames.
//!
//! Each frame is judged by a window that is centred on it, so nothing depends on where in the file it stands. The
//! hitches are found first and cut down, so that they do not drag the pace by which the rest is found.

use crate::judge::measures::{Distribution, Excess, fps, frame_rate, is_near, share, sum};
use crate::judge::thresholds::{hitch, stutter};
use std::collections::VecDeque;
use std::ops::Range;

const NEIGHBOURS: usize = 31;
/// A run of long frames is one hitch up to this many, and a slow stretch beyond.
const LONGEST_HITCH: usize = 7;
const FRAMES_BETWEEN_HITCHES: usize = 3;
/// Patterns of two, three and four frames all fit it a whole number of times.
const PACE_FRAMES: usize = 12;
const DIP: Excess = Excess { factor: 1.25, ms: 3.0 };
/// A frame is steady if it is within this share of the median.
pub(super) const STEADY_WITHIN: f64 = 0.1;
/// A frame has missed one refresh if it is this near to two of its neighbours.
const DOUBLED_WITHIN: f64 = 0.15;
/// Uneven frames are counted over this many, to find where they are thickest.
const THICKNESS_FRAMES: usize = NEIGHBOURS * 4;

/// One long frame, or a few that come together.
pub(super) struct Hitch {
    pub frames: Range<usize>,
    pub ms: f64,
    /// The median of the frames around it.
    pub usual_ms: f64,
}

/// Frames in which the pace is slower than some limit.
pub(super) struct SlowStretch {
    pub frames: Range<usize>,
    /// Their length, hitches apart.
    pub ms: f64,
    /// How many of them are themselves over the limit.
    pub slow_frames: usize,
}

impl SlowStretch {
    pub(super) fn mean_ms(&self) -> f64 {
        self.ms / self.frames.len() as f64
    }
}

/// The frames that are much longer than their neighbours, but are neither hitches nor the start of a dip.
#[derive(Default)]
pub(super) struct UnevenFrames {
    pub count: usize,
    /// Those that last twice as long.
    pub doubled: usize,
    /// The frame around which they are thickest.
    pub thickest_at: usize,
}

pub(super) struct Survey {
    pub total_ms: f64,
    pub pace: Pace,
    /// The pace that the frames keep for most of their time.
    pub usual_ms: f64,
    pub hitches: Vec<Hitch>,
    pub dips: Vec<SlowStretch>,
    pub uneven: UnevenFrames,
    /// The mean rate of the frames near the median.
    pub common_fps: f64,
}

impl Survey {
    pub(super) fn of(frame_ms: &[f64], median_ms: f64) -> Survey {
        let mut without_hitches = Vec::with_capacity(frame_ms.len());
        let mut local_medians = Vec::with_capacity(frame_ms.len());
        let mut hitches = Vec::new();
        let (mut common_frames, mut common_ms) = (0, 0.0);
        let mut neighbours = Neighbours::at_start(frame_ms);
        for (frame, &ms) in frame_ms.iter().enumerate() {
            neighbours.centre_on(frame);
            let (usual_ms, long_ms) = (neighbours.median(), neighbours.longest_that_is_no_hitch());
            let is_hitch = ms > hitch::CAPTURE_FRAME.limit(long_ms);
            if is_hitch {
                add_to_hitches(&mut hitches, frame_ms, frame, usual_ms);
            }
            without_hitches.push(if is_hitch { usual_ms } else { ms } as f32);
            local_medians.push(usual_ms as f32);
            // A late frame and the short one after it both count, but only well inside steady stretches:
            // a beat of many seconds is a difference of one part in a thousand.
            if is_near(long_ms, median_ms, STEADY_WITHIN)
                && (ms - median_ms).abs() < median_ms / 2.0
            {
                (common_frames, common_ms) = (common_frames + 1, common_ms + ms);
            }
        }
        let pace = Pace::of(without_hitches);
        let usual_ms = Distribution::of(widened(&pace.running_mean).collect()).median_by_time();
        let dips = pace.stretches_over(DIP.limit(usual_ms));
        Survey {
            total_ms: sum(frame_ms.iter().copied()),
            uneven: find_uneven(&pace.frame_ms, &local_medians, &dips, &hitches),
            common_fps: match common_ms > 0.0 {
                true => frame_rate(common_frames, common_ms),
                false => fps(median_ms),
            },
            pace,
            usual_ms,
            hitches,
            dips,
        }
    }
}

/// The share of frames that are within a share of `usual_ms`.
pub(super) fn share_near(frame_ms: &[f64], usual_ms: f64, within: f64) -> f64 {
    let near = frame_ms.iter().filter(|ms| is_near(**ms, usual_ms, within));
    share(near.count() as u64, frame_ms.len() as u64)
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

fn add_to_hitches(hitches: &mut Vec<Hitch>, frame_ms: &[f64], frame: usize, usual_ms: f64) {
    match hitches.last_mut() {
        Some(last) if frame - last.frames.end < FRAMES_BETWEEN_HITCHES => {
            last.ms += sum(frame_ms[last.frames.end..=frame].iter().copied());
            last.frames.end = frame + 1;
        }
        _ => hitches.push(Hitch { frames: frame..frame + 1, ms: frame_ms[frame], usual_ms }),
    }
}

/// How fast frames come, hitches apart. Single precision halves the memory of millions of frames.
pub(super) struct Pace {
    /// The frames, with each hitch cut to the length of its neighbours.
    frame_ms: Vec<f32>,
    running_mean: Vec<f32>,
}

fn widened(values: &[f32]) -> impl Iterator<Item = f64> {
    values.iter().copied().map(f64::from)
}

impl Pace {
    fn of(frame_ms: Vec<f32>) -> Pace {
        let count = PACE_FRAMES.min(frame_ms.len());
        let mut total = sum(widened(&frame_ms[..count]));
        let mean_around = |frame: usize| {
            let first = frame.saturating_sub(count / 2);
            if first > 0 && first + count <= frame_ms.len() {
                total += f64::from(frame_ms[first + count - 1]) - f64::from(frame_ms[first - 1]);
            }
            (total / count as f64) as f32
        };
        Pace { running_mean: (0..frame_ms.len()).map(mean_around).collect(), frame_ms }
    }

    /// The stretches in which the pace is slower than `limit_ms`, in order.
    pub(super) fn stretches_over(&self, limit_ms: f64) -> Vec<SlowStretch> {
        let is_over = |ms: &&f32| f64::from(**ms) > limit_ms;
        let mut found: Vec<SlowStretch> = Vec::new();
        for (frame, (ms, mean)) in self.frame_ms.iter().zip(&self.running_mean).enumerate() {
            if !(is_over(&ms) && is_over(&mean)) {
                continue;
            }
            match found.last_mut() {
                Some(last) if frame - last.frames.end < PACE_FRAMES => {
                    (last.frames.end, last.slow_frames) = (frame + 1, last.slow_frames + 1);
                }
                _ => found.push(SlowStretch { frames: frame..frame + 1, ms: 0.0, slow_frames: 1 }),
            }
        }
        for stretch in &mut found {
            // The mean blurs each end, so the frames themselves say where it is.
            let Range { start, end } = stretch.frames;
            let before =
                self.frame_ms[..start].iter().rev().take(PACE_FRAMES).take_while(is_over).count();
            let after = self.frame_ms[end..].iter().take(PACE_FRAMES).take_while(is_over).count();
            stretch.frames = start - before..end + after;
            stretch.slow_frames += before + after;
            stretch.ms = sum(widened(&self.frame_ms[stretch.frames.clone()]));
        }
        found.retain(|stretch| stretch.slow_frames > LONGEST_HITCH);
        found
    }
}

fn find_uneven(
    frame_ms: &[f32],
    local_medians: &[f32],
    dips: &[SlowStretch],
    hitches: &[Hitch],
) -> UnevenFrames {
    let (mut uneven, mut recent, mut thickest) = (UnevenFrames::default(), VecDeque::new(), 0);
    let (mut dips, mut hitches) = (dips.iter().peekable(), hitches.iter().peekable());
    for frame in 1..frame_ms.len() {
        dips.next_if(|dip| frame >= dip.frames.end);
        hitches.next_if(|hitch| frame >= hitch.frames.end + FRAMES_BETWEEN_HITCHES);
        let dip_start = dips.peek().map_or(usize::MAX, |dip| dip.frames.start);
        // These are told of already, and so are the short frames that make up for a hitch.
        if frame == dip_start || hitches.peek().is_some_and(|hitch| frame >= hitch.frames.start) {
            continue;
        }
        let (ms, before) = (f64::from(frame_ms[frame]), frame_ms[frame - 1]);
        let usual_ms =
            f64::from(if frame > dip_start { before } else { before.min(local_medians[frame]) });
        if ms <= stutter::CAPTURE_FRAME.limit(usual_ms) {
            continue;
        }
        uneven.count += 1;
        uneven.doubled += usize::from((ms / usual_ms - 2.0).abs() < DOUBLED_WITHIN);
        recent.push_back(frame);
        while recent[0] + THICKNESS_FRAMES < frame {
            recent.pop_front();
        }
        if recent.len() > thickest {
            (thickest, uneven.thickest_at) = (recent.len(), recent[recent.len() / 2]);
        }
    }
    uneven
}
