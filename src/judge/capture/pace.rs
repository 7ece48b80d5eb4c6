//! How fast frames come, hitches apart.

use crate::judge::measures::{Distribution, sum};
use std::ops::Range;

/// Patterns of two, three and four frames all fit it a whole number of times.
pub(super) const PACE_FRAMES: usize = 12;
const SHORTEST_BLOCK_MS: f64 = 250.0;
/// A coarse clock gives frames of no length, which have no rate.
const FASTEST_MS: f64 = 0.001;

/// Frames in which the pace is slower than some limit.
pub(super) struct SlowPassage {
    pub frames: Range<usize>,
    /// How many of them are themselves over the limit.
    pub slow_frames: usize,
}

/// Single precision halves the memory of millions of frames.
pub(super) struct Pace {
    /// The frames, with each hitch cut to the length of its neighbours.
    frame_ms: Vec<f32>,
    is_calm: Vec<bool>,
    /// The mean of the frames around each.
    running_mean: Vec<f32>,
}

fn widened(values: &[f32]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().map(f64::from)
}

impl Pace {
    pub(super) fn of(frame_ms: Vec<f32>, is_calm: Vec<bool>) -> Pace {
        let count = PACE_FRAMES.min(frame_ms.len());
        let mut total = sum(widened(&frame_ms[..count]));
        let mean_around = |frame: usize| {
            let first = frame.saturating_sub(count / 2);
            if first > 0 && first + count <= frame_ms.len() {
                total += f64::from(frame_ms[first + count - 1]) - f64::from(frame_ms[first - 1]);
            }
            (total / count as f64) as f32
        };
        Pace { running_mean: (0..frame_ms.len()).map(mean_around).collect(), frame_ms, is_calm }
    }

    pub(super) fn all_frames(&self) -> Range<usize> {
        0..self.frame_ms.len()
    }

    pub(super) fn at(&self, frame: usize) -> f64 {
        f64::from(self.frame_ms[frame])
    }

    pub(super) fn values(&self, frames: Range<usize>) -> impl Iterator<Item = f64> + Clone {
        widened(&self.frame_ms[frames])
    }

    /// Those of the frames that are no hitches.
    pub(super) fn calm(&self, frames: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        frames.filter(|frame| self.is_calm[*frame])
    }

    pub(super) fn total_ms(&self, frames: Range<usize>) -> f64 {
        sum(self.values(frames))
    }

    pub(super) fn mean_ms(&self, frames: Range<usize>) -> f64 {
        (self.total_ms(frames.clone()) / frames.len().max(1) as f64).max(FASTEST_MS)
    }

    /// The pace that these frames keep to or better for a share of their time.
    pub(super) fn kept_for(&self, frames: Range<usize>, share: f64) -> f64 {
        let paces = widened(&self.running_mean[frames]).step_by(PACE_FRAMES / 2);
        Distribution::of(paces.collect()).percentile_by_time(share).max(FASTEST_MS)
    }

    /// The frames in blocks of a quarter of a second or a little more. What is left over goes to the last.
    pub(super) fn blocks(&self, frames: Range<usize>) -> Vec<Range<usize>> {
        let (mut blocks, mut from, mut ms) = (Vec::new(), frames.start, 0.0);
        for to in (frames.start..=frames.end).step_by(PACE_FRAMES).skip(1) {
            ms += self.total_ms(to - PACE_FRAMES..to);
            if ms >= SHORTEST_BLOCK_MS {
                blocks.push(from..to);
                (from, ms) = (to, 0.0);
            }
        }
        let last_from = blocks.pop().map_or(from, |last| last.start);
        blocks.push(last_from..frames.end);
        blocks
    }

    /// The passages of `frames` in which the pace is slower than the limit at that frame, in order.
    pub(super) fn passages_over(
        &self,
        frames: Range<usize>,
        limit_ms: &dyn Fn(usize) -> f64,
    ) -> Vec<SlowPassage> {
        let is_over = |frame: &usize| self.at(*frame) > limit_ms(*frame);
        let is_slow = |frame: &usize| f64::from(self.running_mean[*frame]) > limit_ms(*frame);
        let mut found: Vec<SlowPassage> = Vec::new();
        for frame in frames.clone().filter(is_slow).filter(is_over) {
            match found.last_mut() {
                Some(last) if frame - last.frames.end < PACE_FRAMES => {
                    (last.frames.end, last.slow_frames) = (frame + 1, last.slow_frames + 1);
                }
                _ => found.push(SlowPassage { frames: frame..frame + 1, slow_frames: 1 }),
            }
        }
        // The mean blurs each end, so the frames themselves say where it is.
        let reach = PACE_FRAMES / 2;
        for passage in &mut found {
            let Range { start, end } = passage.frames;
            let before = (frames.start..start).rev().take(reach).take_while(is_over).count();
            let after = (end..frames.end).take(reach).take_while(is_over).count();
            passage.frames = start - before..end + after;
            passage.slow_frames += before + after;
        }
        found
    }
}
