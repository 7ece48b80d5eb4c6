//! When the display puts a finished frame up, and when it refreshes while that one stays.

use super::gpu::{Gpu, Present};
use crate::time::{Instant, Rate, Span};

/// A picture's turn on the screen. The default is the blank that a run starts with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flip {
    /// Its first appearance.
    pub at: Instant,
    /// The number of the first refresh that begins at or after that.
    pub refresh: i64,
    /// How far down the screen a refresh had got when it cut in, from 0 to 1.
    pub tear: Option<f64>,
    rescans: Option<Rescans>,
}

/// What a variable-refresh display does with a picture until another comes.
#[derive(Clone, Copy, Debug)]
struct Rescans {
    /// When the flip's own refresh begins.
    first: Instant,
    /// The driver adds this many, `every` apart. After those the display waits as long as it can.
    planned: i64,
    every: Span,
    longest: Span,
}

impl Rescans {
    /// For a picture that is `expected` to stay so long, on a display whose scan takes `shortest`.
    fn plan(first: Instant, expected: Span, shortest: Span, longest: Span) -> Rescans {
        // Twice the shortest, as rates: periods are rounded down.
        let can_spread = longest + Span::NANOSECOND >= shortest * 2;
        let planned = if can_spread { (expected - Span::NANOSECOND).0 / longest.0 } else { 0 };
        Rescans { first, planned, every: (expected / (planned + 1)).max(shortest), longest }
    }
}

impl Flip {
    pub(crate) fn blank(gpu: Option<&Gpu>) -> Flip {
        let unplanned =
            |longest| Rescans { first: Instant::START, planned: 0, every: longest, longest };
        Flip { rescans: gpu.and_then(|gpu| gpu.longest_hold).map(unplanned), ..Flip::default() }
    }

    #[inline(always)]
    fn rescans(&self) -> Option<&Rescans> {
        self.rescans.as_ref()
    }

    pub(crate) fn is_variable(&self) -> bool {
        self.rescans().is_some()
    }

    /// When a refresh begins, from the one under way as this picture came, if no other comes first.
    pub(crate) fn time_of(&self, refresh: i64, rate: &Rate) -> Instant {
        let Some(rescans) = self.rescans() else { return rate.beat(refresh) };
        let later = refresh - self.refresh;
        let spread = later.min(rescans.planned);
        match later < 0 {
            true => rescans.first - rate.period(),
            false => rescans.first + rescans.every * spread + rescans.longest * (later - spread),
        }
    }

    /// The number of the last refresh to begin by `time`, if no other picture comes first.
    pub(crate) fn refresh_by(&self, time: Instant, rate: &Rate) -> i64 {
        let Some(rescans) = self.rescans() else { return rate.beats_by(time) };
        let up = time - rescans.first;
        let spread = (up.0 / rescans.every.0).min(rescans.planned);
        match up < Span::ZERO {
            true => self.refresh - 1,
            false => self.refresh + spread + (up - rescans.every * spread).0 / rescans.longest.0,
        }
    }

    /// A fixed display's first refresh at or after `ready`, and no earlier than number `earliest`.
    #[inline(always)]
    pub(super) fn at_vblank(earliest: i64, ready: Instant, rate: &Rate) -> Flip {
        let (mut refresh, mut at) = (earliest, rate.beat(earliest));
        if at < ready {
            refresh = rate.beats_by(ready - Span::NANOSECOND) + 1;
            at = rate.beat(refresh);
        }
        Flip { at, refresh, ..Flip::default() }
    }

    /// Whether a frame that is `ready` then may take this flip from the one that is waiting for it.
    #[inline(always)]
    pub(super) fn is_open_at(&self, ready: Instant) -> bool {
        self.refresh > 0 && ready <= self.at
    }

    /// The flip of the next frame. `hold` is in refreshes, and `length` is how long it took to come.
    pub(in crate::sim) fn next(
        &self,
        ready: Instant,
        length: Span,
        hold: i64,
        gpu: &Gpu,
        rate: &Rate,
    ) -> Flip {
        if !gpu.present.queues() && self.is_open_at(ready) {
            return *self;
        }
        let shown_in = self.refresh_by(self.at, rate);
        let is_late = || ready > self.time_of(shown_in + hold, rate);
        let cuts_in =
            gpu.present == Present::Immediate || gpu.present == Present::Relaxed && is_late();
        let earliest = match self.is_variable() {
            _ if cuts_in => ready,
            true => ready.max(self.time_of(shown_in, rate) + rate.period() * hold),
            false => return Flip::at_vblank(shown_in + hold, ready, rate),
        };
        // The last refresh to begin before then, and when its scan is over.
        let under_way = self.refresh_by(earliest - Span::NANOSECOND, rate);
        let began = self.time_of(under_way, rate);
        let over =
            if self.is_variable() { began + rate.period() } else { rate.beat(under_way + 1) };
        let first = earliest.max(over);
        let at = if cuts_in { ready } else { first };
        Flip {
            at,
            refresh: under_way + 1,
            tear: (at < over).then(|| (at - began) / (over - began)),
            rescans: gpu.longest_hold.map(|most| Rescans::plan(first, length, rate.period(), most)),
        }
    }
}
