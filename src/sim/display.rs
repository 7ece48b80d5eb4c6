//! Which finished frame each refresh shows, and how evenly the pictures move.

use super::log::Frame;
use crate::time::{Rate, Span};

#[derive(Clone, Default)]
pub(crate) struct Display {
    pub showing: Option<Frame>,
    /// Finished, and waiting for its refresh.
    pub waiting: Option<Frame>,
    first_refresh: i64,
    pub shown: u64,
    pub unseen: u64,
    squared_errors: f64,
    pub stutters: u64,
    first_stutter: Span,
    last_stutter: Span,
    latency_sum_ms: f64,
}

impl Display {
    /// The newest finished frame.
    pub(crate) fn latest(&self) -> Option<&Frame> {
        self.waiting.as_ref().or(self.showing.as_ref())
    }

    /// The number of the refresh that a frame ending at `end` takes.
    pub(crate) fn refresh_for(&self, end: Span, rate: Rate, vsync: i64) -> i64 {
        let first_after = if end > Span::ZERO { rate.beats_by(end - Span(1)) + 1 } else { 1 };
        first_after.max(self.latest().map_or(0, |frame| frame.refresh) + vsync)
    }

    /// Takes a finished frame, and says whether it replaced one that nobody saw.
    pub(crate) fn accept(&mut self, frame: Frame, rate: Rate) -> bool {
        let replaces =
            self.waiting.as_ref().is_some_and(|waiting| waiting.refresh == frame.refresh);
        if replaces {
            self.unseen += 1;
        } else {
            self.refresh_until(Span::NEVER, rate);
        }
        self.waiting = Some(frame);
        replaces
    }

    pub(crate) fn refresh_until(&mut self, time: Span, rate: Rate) {
        let Some(now) = self.waiting.as_ref().and_then(|frame| frame.shown_by(time)) else {
            return;
        };
        let Some(frame) = self.waiting.take() else { return };
        let mut answered_before = Default::default();
        match &self.showing {
            None => self.first_refresh = frame.refresh,
            Some(before) => {
                answered_before = before.answered;
                let error = (frame.drawn - before.drawn) - (now - before.shown.unwrap_or_default());
                self.squared_errors += error.as_ms() * error.as_ms();
                if error.0.abs() * 2 > rate.period().0 {
                    self.count_stutter(now);
                }
            }
        }
        let newly_answered = (frame.answered.count - answered_before.count) as f64;
        self.latency_sum_ms += newly_answered * now.as_ms()
            - (frame.answered.sum_of_times_ms - answered_before.sum_of_times_ms);
        self.shown += 1;
        self.showing = Some(frame);
    }

    fn count_stutter(&mut self, now: Span) {
        if self.stutters == 0 {
            self.first_stutter = now;
        }
        self.last_stutter = now;
        self.stutters += 1;
    }

    /// The number of the refresh that showed the first picture.
    pub(crate) fn first_refresh(&self) -> Option<i64> {
        (self.shown > 0).then_some(self.first_refresh)
    }

    pub(crate) fn repeated_refreshes(&self, time: Span, rate: Rate) -> u64 {
        let refreshes = self.first_refresh().map_or(0, |first| rate.beats_by(time) - first + 1);
        (refreshes.max(0) as u64).saturating_sub(self.shown)
    }

    pub(crate) fn judder_ms(&self) -> f64 {
        (self.squared_errors / (self.shown.max(2) - 1) as f64).sqrt()
    }

    pub(crate) fn stutter_every(&self) -> Option<Span> {
        (self.stutters > 1)
            .then(|| (self.last_stutter - self.first_stutter) / (self.stutters as i64 - 1))
    }

    /// The mean time from a press to the first picture that answers it.
    pub(crate) fn latency_ms(&self) -> Option<f64> {
        let answered = self.showing.as_ref()?.answered.count;
        (answered > 0).then(|| self.latency_sum_ms / answered as f64)
    }
}
