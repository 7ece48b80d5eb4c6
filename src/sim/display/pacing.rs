//! How evenly pictures have followed one another while nothing disturbed the lane.

use crate::sim::history::records::Scanout;
use crate::time::{Instant, Span};

/// Unevenness below this cannot be seen.
pub(crate) const VISIBLE_MS: f64 = 2.0;
/// One uneven frame upsets this many pictures at most.
const PICTURES_IN_AN_EPISODE: u64 = 4;

/// One picture giving way to the next.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct FrameInterval {
    /// How far the game moved, less how far it should have.
    pub error_ms: f64,
    /// How long the picture was on screen.
    pub held_ms: f64,
}

/// Upsets, with those that come together counted once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stutters {
    pub count: u64,
    first: Instant,
    last: Instant,
    /// The number of the first beat that can start another.
    next_from: u64,
}

impl Stutters {
    fn note(&mut self, beat: u64, now: Instant) {
        if beat >= self.next_from {
            self.next_from = beat + PICTURES_IN_AN_EPISODE;
            self.add(now);
        }
    }

    pub(super) fn add(&mut self, now: Instant) {
        if self.count == 0 {
            self.first = now;
        }
        (self.last, self.count) = (now, self.count + 1);
    }

    pub(crate) fn every(&self) -> Option<Span> {
        (self.count > 1).then(|| (self.last - self.first) / (self.count as i64 - 1))
    }
}

/// Frames as they reach the screen. While a queue fills, the CPU makes them faster than this, and they wait less.
#[derive(Clone, Copy, Default)]
pub(crate) struct Throughput {
    pictures: i64,
    frames: u64,
    time: Span,
    delay: Span,
    waiting: Span,
}

impl Throughput {
    #[inline(always)]
    pub(in crate::sim) fn count(&mut self, before: &Scanout, Scanout { flip, image }: &Scanout) {
        self.pictures += 1;
        self.frames += image.frame - before.image.frame;
        self.time += flip.at - before.at;
        self.delay += flip.at - image.frame_start;
        self.waiting += flip.at - image.finished - image.gpu_cost;
    }

    pub(crate) fn frame_rate(&self) -> Option<f64> {
        (self.time > Span::ZERO).then(|| self.frames as f64 / self.time.as_secs())
    }

    /// The mean time from a frame's start to the screen, and the part of it after the CPU's work that was not the GPU's.
    pub(crate) fn delay_and_wait(&self) -> Option<(Span, Span)> {
        (self.pictures > 0).then(|| (self.delay / self.pictures, self.waiting / self.pictures))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct FramePacing {
    pub throughput: Throughput,
    beats: u64,
    uneven_beats: u64,
    errors: f64,
    squared_errors: f64,
    squared_changes: f64,
    /// Changes that can be seen, and those of over half a refresh.
    pub jolts: Stutters,
    pub jumps: Stutters,
    /// Whether a stall has upset pictures that are left out of the rest.
    pub was_stalled: bool,
    /// When a picture last cut into another.
    pub last_tear: Option<Instant>,
}

impl FramePacing {
    #[inline(always)]
    pub(in crate::sim) fn count(
        &mut self,
        before: FrameInterval,
        beat: FrameInterval,
        now: Instant,
        refresh: Span,
    ) {
        let change = beat.held_ms - before.held_ms;
        self.beats += 1;
        self.errors += beat.error_ms;
        self.squared_errors += beat.error_ms * beat.error_ms;
        self.squared_changes += change * change;
        let (motion, pacing) = ((beat.error_ms - before.error_ms).abs(), change.abs());
        let jolt = if motion > pacing { motion } else { pacing };
        if jolt > VISIBLE_MS {
            self.uneven_beats += 1;
            self.jolts.note(self.beats, now);
            if jolt * 2e6 > refresh.0 as f64 {
                self.jumps.note(self.beats, now);
            }
        }
    }

    pub(crate) fn uneven_share(&self) -> f64 {
        self.uneven_beats as f64 / self.beats.max(1) as f64
    }

    /// The RMS unevenness of motion or of time on screen, whichever is worse. Motion is taken about its
    /// mean, because a game at the wrong speed may still move evenly.
    pub(crate) fn roughness_ms(&self) -> f64 {
        let beats = self.beats.max(1) as f64;
        let spread = self.squared_errors - self.errors * self.errors / beats;
        (spread.max(self.squared_changes) / beats).sqrt()
    }
}
