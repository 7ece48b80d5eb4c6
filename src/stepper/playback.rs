//! Whether a run is playing and how fast, and so where each animation frame should take the playhead.

use super::host_clock::HostClock;
use super::playhead::Playhead;
use crate::refusal::{Checked, refuse};
use crate::sim::Timing;
use crate::time::{Instant, Span};
use std::ops::Range;

const SLOW_MOTION: f64 = 0.125;
const SLOW_BEFORE: Span = Span::ms(50);
const SLOW_AFTER: Span = Span::ms(90);
/// In a longer hitch only the two ends are slowed.
const SLOW_INSIDE: Span = Span::ms(80);

pub(super) struct Playback {
    is_playing: bool,
    /// `None` is real time, with slow motion around each hitch.
    speed: Option<f64>,
    clock: HostClock,
    /// The last animation frame ran out of fuel.
    is_strained: bool,
}

impl Playback {
    /// Paused, at real time.
    pub(super) fn new() -> Playback {
        let clock = HostClock::default();
        Playback { is_playing: false, speed: Some(1.0), clock, is_strained: false }
    }

    /// Paused, at the same speed.
    pub(super) fn paused_copy(&self) -> Playback {
        Playback { speed: self.speed, ..Playback::new() }
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
    }

    pub(super) fn pause(&mut self) {
        (self.is_playing, self.is_strained) = (false, false);
    }

    /// Forgets the last timestamp, so that the time since then does not count.
    pub(super) fn restart_clock(&mut self) {
        self.clock.restart();
    }

    pub(super) fn set_speed(&mut self, speed: Option<f64>) -> Checked<()> {
        if speed.is_some_and(|speed| !(0.01..=10.0).contains(&speed)) {
            refuse!("playback: a speed must be from 1/100 to 10.");
        }
        self.speed = speed;
        Ok(())
    }

    /// Moves the playhead on for an animation frame.
    pub(super) fn advance(&mut self, playhead: &mut Playhead, timestamp_ms: f64) {
        let (time, rate) = (playhead.time(), playhead.run().lane(0).config().refresh);
        let speed = self.speed_at(playhead.run().timing(), time);
        let target = match self.clock.step(timestamp_ms, rate.period()) {
            Some(step) => time + step.scaled(speed),
            // Half a refresh off, the playhead cannot wobble across one.
            None if speed == 1.0 => time.max(rate.beat(rate.beats_by(time)) + rate.period() / 2),
            None => time,
        };
        self.is_strained = !playhead.play_to(target);
    }

    pub(super) fn speed_at(&self, timing: &Timing, time: Instant) -> f64 {
        let near = |stall: &Range<Instant>| {
            let (to_start, to_end) = (stall.start - time, stall.end - time);
            to_start < SLOW_BEFORE && (-to_start < SLOW_INSIDE || to_end < SLOW_INSIDE)
        };
        let next_stall = || timing.stalls_after(time - SLOW_AFTER).first();
        self.speed.unwrap_or_else(|| if next_stall().is_some_and(near) { SLOW_MOTION } else { 1.0 })
    }

    pub(super) fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub(super) fn is_strained(&self) -> bool {
        self.is_strained
    }
}
