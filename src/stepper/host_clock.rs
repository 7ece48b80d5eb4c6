//! Turns the visitor's animation timestamps into steps of the playhead.

use crate::time::Span;

/// A longer gap is a stall or a hidden tab. The run does not leap over it.
const LONGEST_GAP: Span = Span::ms(250);
/// Timestamps may be rounded to 1 ms, which would put a 60 Hz playhead now before and now after each refresh.
const SNAP_WITHIN: Span = Span(1_500_000);
/// Snapping that has gained or lost this much is not on a matching display.
const MOST_DRIFT: Span = Span::ms(4);
/// Each frame forgives this share of the drift, which absorbs 59.94 against 60.
const FORGIVEN_ONE_IN: i64 = 32;
const FRAMES_BEFORE_RETRY: u32 = 240;

#[derive(Default)]
pub(super) struct HostClock {
    last: Option<f64>,
    drift: Span,
    unsnapped_frames: u32,
}

impl HostClock {
    pub(super) fn restart(&mut self) {
        self.last = None;
    }

    /// The time since the last timestamp, snapped to the simulated display's `period` if the host matches it.
    /// `None` for the first timestamp after a restart.
    pub(super) fn step(&mut self, timestamp_ms: f64, period: Span) -> Option<Span> {
        let gap = Span::from_ms(timestamp_ms - self.last.replace(timestamp_ms)?).max(Span::ZERO);
        if gap > LONGEST_GAP {
            return Some(period.min(LONGEST_GAP));
        }
        self.unsnapped_frames = self.unsnapped_frames.saturating_sub(1);
        let snapped = match gap / period {
            ratio if ratio >= 0.75 => period * ratio.round() as i64,
            ratio if ratio >= 0.2 => period / (1.0 / ratio).round().max(2.0) as i64,
            _ => gap,
        };
        if self.unsnapped_frames > 0 || (gap - snapped).0.abs() > SNAP_WITHIN.0 {
            return Some(gap);
        }
        self.drift += gap - snapped - self.drift / FORGIVEN_ONE_IN;
        if self.drift.0.abs() <= MOST_DRIFT.0 {
            return Some(snapped);
        }
        self.unsnapped_frames = FRAMES_BEFORE_RETRY;
        Some((snapped + std::mem::take(&mut self.drift)).max(Span::ZERO))
    }
}
