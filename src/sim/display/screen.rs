//! What is on the screen, and how evenly its pictures have moved.

use super::pacing::{FrameInterval, FramePacing, Stutters};
use crate::sim::history::records::Scanout;
use crate::sim::history::ring_buffer::RingBuffer;
use crate::time::{Instant, Rate, Span};

/// After the start, a change or a stall, this many pictures say nothing of the loop's evenness.
const UNSETTLED_PICTURES: u8 = 4;

/// Over the pictures so far. The difference of two describes a part of the run.
#[derive(Clone, Copy, Default)]
pub(crate) struct PresentStats {
    pub shown: u64,
    /// Images replaced before a refresh showed them.
    pub unseen: u64,
    /// Refreshes at which a new picture was due and did not come.
    pub dropped: u64,
    pub torn: u64,
    pub answered: u64,
    latency_sum_ms: f64,
    /// From each frame's start to its first appearance.
    delay: Span,
    /// Pictures that followed another, and the squares of their errors of motion.
    beats: u64,
    squared_errors: f64,
}

impl PresentStats {
    pub(crate) fn less(self, earlier: PresentStats) -> PresentStats {
        PresentStats {
            shown: self.shown - earlier.shown,
            unseen: self.unseen - earlier.unseen,
            dropped: self.dropped - earlier.dropped,
            torn: self.torn - earlier.torn,
            answered: self.answered - earlier.answered,
            delay: self.delay - earlier.delay,
            latency_sum_ms: self.latency_sum_ms - earlier.latency_sum_ms,
            beats: self.beats - earlier.beats,
            squared_errors: self.squared_errors - earlier.squared_errors,
        }
    }

    pub(crate) fn judder_ms(&self) -> f64 {
        (self.squared_errors.max(0.0) / self.beats.max(1) as f64).sqrt()
    }

    /// The mean time from a frame's start to its first appearance.
    pub(crate) fn display_latency(&self) -> Span {
        self.delay / self.shown.max(1) as i64
    }

    /// The mean time from a press to the first picture that answers it.
    pub(crate) fn latency_ms(&self) -> Option<f64> {
        (self.answered > 0).then(|| self.latency_sum_ms / self.answered as f64)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Screen {
    showing: Option<Box<Scanout>>,
    first_refresh: Option<i64>,
    counts: PresentStats,
    /// Refreshes with nothing new, before the picture on screen.
    repeats: i64,
    squared_changes: f64,
    pub stutters: Stutters,
    last_beat: FrameInterval,
    unsettled: u8,
    /// These two are of the settings under which the picture on screen was begun.
    before_change: PresentStats,
    pacing: FramePacing,
}

/// Where a presenter sends images.
pub(in crate::sim) struct Output<'a> {
    pub screen: &'a mut Screen,
    pub scanouts: &'a mut RingBuffer<Scanout>,
}

impl Output<'_> {
    /// Returns the image that has left the screen.
    #[inline(always)]
    pub(super) fn scan_out(
        &mut self,
        scanout: Box<Scanout>,
        refresh: &Rate,
    ) -> Option<Box<Scanout>> {
        self.screen.count(&scanout, refresh);
        self.scanouts.record(|| *scanout);
        self.screen.showing.replace(scanout)
    }

    pub(super) fn discard(&mut self, scanout: Box<Scanout>) -> Box<Scanout> {
        self.screen.counts.unseen += 1;
        scanout
    }
}

impl Screen {
    #[inline(always)]
    fn count(&mut self, scanout: &Scanout, refresh: &Rate) {
        let (image, now, counts) = (&scanout.image, scanout.at, &mut self.counts);
        let mut answered_before = Default::default();
        if let Some(before) = &self.showing {
            answered_before = before.image.answered;
            let held = now - before.at;
            let error = scanout.motion_error(before);
            let beat = FrameInterval { error_ms: error.as_ms(), held_ms: held.as_ms() };
            let last = std::mem::replace(&mut self.last_beat, beat);
            counts.beats += 1;
            counts.squared_errors += beat.error_ms * beat.error_ms;
            if counts.shown > 1 {
                self.squared_changes +=
                    (beat.held_ms - last.held_ms) * (beat.held_ms - last.held_ms);
            }
            if error.0.abs() * 2 > refresh.period().0 {
                self.stutters.add(now);
            }
            if scanout.refresh > before.refresh + 1 {
                self.repeats += scanout.refresh - before.refresh - 1;
                counts.dropped += (scanout.refresh - before.next_due(refresh)).max(0) as u64;
            }
            if (image.since, image.stalls) != (before.image.since, before.image.stalls) {
                (self.unsettled, self.pacing.was_stalled) = (UNSETTLED_PICTURES, true);
            }
            if image.since != before.image.since {
                (self.before_change, self.pacing) = (*counts, FramePacing::default());
            }
            if scanout.tear.is_some() {
                self.pacing.last_tear = Some(now);
            }
            match self.unsettled.checked_sub(1) {
                Some(left) => self.unsettled = left,
                None => {
                    self.pacing.count(last, beat, now, refresh.period());
                    self.pacing.throughput.count(before, scanout);
                }
            }
        } else {
            (self.first_refresh, self.unsettled) = (Some(scanout.refresh), UNSETTLED_PICTURES);
        }
        if image.answered.count > answered_before.count {
            let newly_answered = (image.answered.count - answered_before.count) as f64;
            counts.answered = image.answered.count;
            counts.latency_sum_ms += newly_answered * now.as_ms()
                - (image.answered.sum_of_times_ms - answered_before.sum_of_times_ms);
        }
        counts.shown += 1;
        counts.delay += now - image.frame_start;
        counts.torn += u64::from(scanout.tear.is_some());
    }

    pub(crate) fn showing(&self) -> Option<&Scanout> {
        self.showing.as_deref()
    }

    /// The number of the refresh that showed the first picture.
    pub(crate) fn first_refresh(&self) -> Option<i64> {
        self.first_refresh
    }

    /// Over the whole run up to `time`.
    pub(crate) fn counts(&self, time: Instant, refresh: &Rate) -> PresentStats {
        let overdue = self
            .showing()
            .map_or(0, |scanout| refresh.beats_by(time) + 1 - scanout.next_due(refresh));
        PresentStats { dropped: self.counts.dropped + overdue.max(0) as u64, ..self.counts }
    }

    /// The counts before the settings of `since`, and the pacing under them, once they have reached the screen.
    pub(crate) fn window(&self, since: Instant) -> Option<(PresentStats, FramePacing)> {
        (self.showing()?.image.since == since).then_some((self.before_change, self.pacing))
    }

    pub(crate) fn repeated_refreshes(&self, time: Instant, refresh: &Rate) -> u64 {
        let since =
            self.showing().map_or(0, |scanout| scanout.refresh_by(time, refresh) - scanout.refresh);
        (self.repeats + since.max(0)) as u64
    }

    pub(crate) fn judder_ms(&self) -> f64 {
        self.counts.judder_ms()
    }

    pub(crate) fn uneven_ms(&self) -> f64 {
        (self.squared_changes / (self.counts.shown.max(3) - 2) as f64).sqrt()
    }
}
