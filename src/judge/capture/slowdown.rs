//! Lasting changes of pace, read off the stretches: a fall, a slide or a slow start.

use super::cuts::ALIKE;
use super::pace::Pace;
use super::stretch::Stretch;
use crate::judge::measures::{first_largest, sum};
use crate::judge::thresholds::too_slow::{CAPTURE_FALL, CAPTURE_PACE};
use std::ops::Range;

/// A fall is sudden if one cut holds this share of all that is lost at cuts, on a logarithmic scale.
const SUDDEN_SHARE: f64 = 0.85;
/// A slide begins and ends where the pace comes this near to its extremes.
const LEVEL_WITHIN: f64 = 1.03;
/// A level start or end of a slide's stretches is left out of it if it takes this share of their time.
const LEVEL_SHARE: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// The pace changes at one cut.
    Sudden,
    /// It changes at several.
    Stages,
    /// It changes mostly within stretches.
    Slide,
}

/// Some stretches that are slower than the game has shown that it can be.
pub(super) struct Slowdown<'a> {
    pub stretches: &'a [Stretch],
    pub fast_ms: f64,
    pub slow_ms: f64,
    pub shape: Shape,
}

impl Slowdown<'_> {
    pub(super) fn frames(&self) -> Range<usize> {
        self.stretches[0].frames.start..self.stretches[self.stretches.len() - 1].frames.end
    }

    pub(super) fn ms(&self) -> f64 {
        self.stretches[self.stretches.len() - 1].end_ms() - self.stretches[0].start_ms
    }

    /// The frames of a slide in which the pace is changing. Its stretches may begin or end level.
    ///
    /// A straight line goes through the moments by which it has lost a quarter and three quarters. Each is found by the
    /// time spent below that level, which noise does not move.
    pub(super) fn sliding_frames(&self, pace: &Pace) -> Range<usize> {
        let (frames, blocks) = (self.frames(), pace.blocks(self.frames()));
        let total_ms = pace.total_ms(frames.clone());
        let [early, late] = [0.25, 0.75].map(|lost| {
            let level_ms = self.fast_ms + (self.slow_ms - self.fast_ms) * lost;
            let faster = blocks.iter().filter(|&block| pace.mean_ms(block.clone()) < level_ms);
            sum(faster.map(|block| pace.total_ms(block.clone()))) / total_ms
        });
        let frame_at = |share: f64| {
            let mut left_ms = total_ms * share;
            let is_before = |ms: &f64| {
                left_ms -= ms;
                left_ms > 0.0
            };
            frames.start + pace.values(frames.clone()).take_while(is_before).count()
        };
        let (from, to) = (early - (late - early) / 2.0, late + (late - early) / 2.0);
        let start = if from > LEVEL_SHARE { frame_at(from) } else { frames.start };
        start..if to < 1.0 - LEVEL_SHARE { frame_at(to) } else { frames.end }
    }
}

/// The pace at the opening and the closing of each stretch in turn.
fn ends_ms(stretches: &[Stretch]) -> Vec<f64> {
    stretches.iter().flat_map(|stretch| [stretch.opening_ms, stretch.closing_ms]).collect()
}

/// The fastest and the slowest pace that lasts.
pub(super) fn extremes_ms(stretches: &[Stretch]) -> [f64; 2] {
    [f64::min, f64::max].map(|pick| ends_ms(stretches).into_iter().reduce(pick).unwrap_or_default())
}

/// The deepest fall from any pace to a later one.
pub(super) fn find_slowdown(stretches: &[Stretch]) -> Option<Slowdown<'_>> {
    let (ends, mut best) = (ends_ms(stretches), 0);
    let falls = (1..ends.len()).filter_map(|to| {
        best = if ends[to - 1] < ends[best] { to - 1 } else { best };
        (ends[to] > CAPTURE_FALL.limit(ends[best])).then_some((best, to))
    });
    let (best, worst) = first_largest(falls, |(from, to)| ends[*to] / ends[*from])?;
    let to = (best..worst).find(|end| ends[*end] * LEVEL_WITHIN > ends[worst]).unwrap_or(worst);
    let from = (best..to).rfind(|end| ends[*end] < ends[best] * LEVEL_WITHIN).unwrap_or(best);
    let (first, last, depth) = (from / 2, to / 2, libm::log(ends[to] / ends[from]));
    let jump = |cut: &usize| libm::log(stretches[*cut].opening_ms / stretches[cut - 1].closing_ms);
    let at_cuts = sum((first + 1..=last).map(|cut| jump(&cut)));
    let Some(cut) = first_largest(first + 1..=last, jump).filter(|_| at_cuts > depth / 2.0) else {
        let stretches = &stretches[first..=last];
        return Some(Slowdown {
            stretches,
            fast_ms: ends[from],
            slow_ms: ends[to],
            shape: Shape::Slide,
        });
    };
    if jump(&cut) < at_cuts * SUDDEN_SHARE {
        let (fast_ms, slow_ms) = (stretches[first].pace_ms, stretches[last].pace_ms);
        return Some(Slowdown {
            stretches: &stretches[first + 1..=last],
            fast_ms,
            slow_ms,
            shape: Shape::Stages,
        });
    }
    let (fast_ms, slow_ms) = (stretches[cut - 1].pace_ms, stretches[cut].pace_ms);
    let stays_down = |stretch: &&Stretch| stretch.pace_ms * ALIKE > slow_ms;
    let count = stretches[cut + 1..].iter().take_while(stays_down).count();
    Some(Slowdown {
        stretches: &stretches[cut..=cut + count],
        fast_ms,
        slow_ms,
        shape: Shape::Sudden,
    })
}

/// The stretches at the start that are much slower than a later one. No fall leads to them, but they are as slow.
pub(super) fn find_slow_start<'a>(stretches: &'a [Stretch], pace: &Pace) -> Option<Slowdown<'a>> {
    let [fast_ms, _] = extremes_ms(stretches);
    let is_slow = |stretch: &&Stretch| stretch.opening_ms > CAPTURE_PACE.limit(fast_ms);
    let all = stretches;
    let stretches = &all[..all.iter().take_while(is_slow).count()];
    let first = stretches.first()?;
    // A stretch that rises and falls may be slow on the whole, and still open at full speed. Its fall tells of that.
    let opens_slowly =
        pace.mean_ms(pace.blocks(first.frames.clone()).swap_remove(0)) > fast_ms * ALIKE;
    (opens_slowly || find_slowdown(all).is_none()).then_some(Slowdown {
        stretches,
        fast_ms,
        slow_ms: first.opening_ms,
        shape: Shape::Stages,
    })
}

/// How often the pace falls, at once or by degrees. A fall is over once the pace has come back by as much.
pub(super) fn count_falls(stretches: &[Stretch]) -> usize {
    let (mut falls, mut is_down, mut extreme_ms) = (0, false, f64::INFINITY);
    for ms in ends_ms(stretches) {
        let (fast_ms, slow_ms) = if is_down { (ms, extreme_ms) } else { (extreme_ms, ms) };
        if slow_ms > CAPTURE_FALL.limit(fast_ms) {
            is_down = !is_down;
            falls += usize::from(is_down);
        }
        extreme_ms = if is_down { extreme_ms.max(ms) } else { extreme_ms.min(ms) };
    }
    falls
}
