//! A part of a capture that has one pace and one bottleneck.

use super::cadence::Cadence;
use super::cause::Cause;
use super::hitches::LONGEST_HITCH;
use super::late::Late;
use super::load::Load;
use super::pace::{PACE_FRAMES, Pace};
use crate::capture::Capture;
use crate::judge::measures::{median, sum};
use crate::judge::thresholds::too_slow;
use std::ops::Range;

/// The usual pace is the one that is kept or bettered for this share of the time, so many dips do not become the rule.
const USUAL_SHARE: f64 = 0.2;
/// The pace at either end is measured over one part in this many.
const END_PARTS: usize = 10;
/// A dip loses at least this much time.
const SMALLEST_DIP_MS: f64 = 20.0;

pub(super) struct Stretch {
    pub frames: Range<usize>,
    /// When it starts and how long it lasts, hitches and all.
    pub start_ms: f64,
    pub ms: f64,
    /// The mean frame, hitches apart.
    pub pace_ms: f64,
    /// The pace at its two ends. These differ only if it drifts all the way through.
    pub opening_ms: f64,
    pub closing_ms: f64,
    pub bottleneck: Cause,
    pub load: Load,
    pub cadence: Cadence,
    /// The usual pace of each half.
    halves_ms: [f64; 2],
}

impl Stretch {
    pub(super) fn of(
        capture: &Capture,
        pace: &Pace,
        frames: Range<usize>,
        start_ms: f64,
        bottleneck: Cause,
        cadence: Cadence,
    ) -> Stretch {
        let Range { start, end } = frames;
        let (half, part) = (frames.len().div_ceil(2), frames.len().div_ceil(END_PARTS));
        // The running mean at either end is partly that of the stretch beside it.
        let edge = (PACE_FRAMES / 2).min(half - 1);
        let halves_ms = [start + edge..start + half, end - half..end - edge]
            .map(|half| pace.kept_for(half, USUAL_SHARE));
        let (pace_ms, drift_ms) = (pace.mean_ms(frames.clone()), halves_ms[1] - halves_ms[0]);
        // The drift and the end's own frames must agree, or a dip there would pass for a slide.
        let at_end = |drift_ms: f64, end| median(&[pace_ms, pace_ms + drift_ms, pace.mean_ms(end)]);
        Stretch {
            start_ms,
            ms: sum(capture.frame_ms[frames.clone()].iter().copied()),
            pace_ms,
            opening_ms: at_end(-drift_ms, start..start + part),
            closing_ms: at_end(drift_ms, end - part..end),
            bottleneck,
            load: Load::of(&capture.timings, pace, frames.clone()),
            cadence,
            halves_ms,
            frames,
        }
    }

    pub(super) fn end_ms(&self) -> f64 {
        self.start_ms + self.ms
    }

    /// Whether vsync or a cap holds it at its rate, as far as the file can tell.
    pub(super) fn is_held(&self) -> bool {
        let Cadence { is_near_cap, is_exact, .. } = self.cadence;
        match self.bottleneck {
            Cause::Display => true,
            Cause::Gpu | Cause::Cpu => false,
            Cause::Unknown => {
                self.cadence.is_likely_cap()
                    || self.cadence.is_cap()
                    || is_exact && is_near_cap
                    || (is_exact || is_near_cap) && self.load.is_idle()
            }
        }
    }

    /// Whether time that counts as the CPU's is likely to be sleep: real work seldom keeps so even a pace, or so round a one.
    pub(super) fn may_be_asleep(&self) -> bool {
        self.cadence.is_exact || self.cadence.is_near_cap
    }

    /// The usual pace at a frame. It follows a drift, so that the end of a slide is no dip.
    fn usual_ms(&self, frame: usize) -> f64 {
        let [first, second] = self.halves_ms;
        let along = (frame - self.frames.start) as f64 / self.frames.len() as f64;
        let on_line = first + (second - first) * (along * 2.0 - 0.5);
        on_line.max(first.min(second)).min(self.opening_ms.max(self.closing_ms))
    }

    /// The passages that are much slower than its usual pace.
    pub(super) fn dips(&self, pace: &Pace) -> impl Iterator<Item = Late> {
        let limit_ms = |frame| too_slow::CAPTURE_PACE.limit(self.usual_ms(frame));
        let passages = pace.passages_over(self.frames.clone(), &limit_ms).into_iter();
        let dips =
            passages.filter(|passage| passage.slow_frames > LONGEST_HITCH).map(|passage| Late {
                ms: pace.total_ms(passage.frames.clone()),
                usual_ms: self.usual_ms(passage.frames.start),
                frames: passage.frames,
            });
        dips.filter(|dip| dip.lost_ms() >= SMALLEST_DIP_MS)
    }
}
