//! What is on the screen, and how evenly its pictures have moved.

use super::records::Scan;
use super::ring::Ring;
use crate::time::{Instant, Rate, Span};

#[derive(Clone, Default)]
pub(crate) struct Screen {
    showing: Option<Scan>,
    first_refresh: Option<i64>,
    shown: u64,
    /// Images replaced before a refresh showed them.
    pub unseen: u64,
    squared_errors: f64,
    pub stutters: u64,
    first_stutter: Instant,
    last_stutter: Instant,
    latency_sum_ms: f64,
}

/// Where a presenter sends images.
pub(super) struct Output<'a> {
    pub screen: &'a mut Screen,
    pub scans: &'a mut Ring<Scan>,
}

impl Output<'_> {
    pub(super) fn scan_out(&mut self, scan: &Scan, refresh: &Rate) {
        self.screen.show(scan, refresh);
        self.scans.record(|| *scan);
    }

    pub(super) fn discard(&mut self) {
        self.screen.unseen += 1;
    }
}

impl Screen {
    fn show(&mut self, scan: &Scan, refresh: &Rate) {
        let (image, now) = (&scan.image, scan.at);
        let mut answered_before = Default::default();
        match &self.showing {
            None => self.first_refresh = Some(scan.refresh),
            Some(before) => {
                answered_before = before.image.answered;
                let error = (image.drawn - before.image.drawn) - (now - before.at);
                self.squared_errors += error.as_ms() * error.as_ms();
                if error.0.abs() * 2 > refresh.period().0 {
                    self.count_stutter(now);
                }
            }
        }
        if image.answered.count > answered_before.count {
            let newly_answered = (image.answered.count - answered_before.count) as f64;
            self.latency_sum_ms += newly_answered * now.as_ms()
                - (image.answered.sum_of_times_ms - answered_before.sum_of_times_ms);
        }
        self.shown += 1;
        self.showing = Some(*scan);
    }

    fn count_stutter(&mut self, now: Instant) {
        if self.stutters == 0 {
            self.first_stutter = now;
        }
        self.last_stutter = now;
        self.stutters += 1;
    }

    pub(crate) fn showing(&self) -> Option<&Scan> {
        self.showing.as_ref()
    }

    /// The number of the refresh that showed the first picture.
    pub(crate) fn first_refresh(&self) -> Option<i64> {
        self.first_refresh
    }

    pub(crate) fn repeated_refreshes(&self, time: Instant, refresh: &Rate) -> u64 {
        let refreshes = self.first_refresh.map_or(0, |first| refresh.beats_by(time) - first + 1);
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
        let answered = self.showing.as_ref()?.image.answered.count;
        (answered > 0).then(|| self.latency_sum_ms / answered as f64)
    }
}
