//! The time that a visitor's loop throws away. It never says so, but the game falls behind the clock and stays there.

use crate::sim::config::LaneConfig;
use crate::time::{Instant, Span};

/// Steps are rounded to nanoseconds, so a lag that shrinks by less than this is not being made up.
const ROUNDING: Span = Span(1000);

/// The updates between two rests of the thread.
#[derive(Clone, Copy, Default)]
pub(super) struct Burst {
    pub began: Instant,
    pub updates: u64,
    pub gained: Span,
    pub longest_step: Span,
    /// The code drew with an alpha of 1 or more, as it does when whole steps are left over.
    pub has_full_alpha: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LostTime {
    /// When the first burst began, and what it gained. The time before it was never the game's.
    first: Option<(Instant, Span)>,
    played: Span,
    /// A loop whose bursts all gain the same pays no heed to the clock, so it has nothing to throw away.
    follows_clock: bool,
    last_lag: Span,
    total: Span,
}

impl LostTime {
    /// Returns by how much the time thrown away has changed. It falls if the loop makes up what seemed lost.
    pub(super) fn count(&mut self, burst: Burst, config: &LaneConfig) -> Span {
        let (began, first_gain) = *self.first.get_or_insert((burst.began, burst.gained));
        self.follows_clock |= burst.gained != first_gain;
        self.played += burst.gained;
        let lag = burst.began - began - (self.played - first_gain);
        let last_lag = std::mem::replace(&mut self.last_lag, lag);
        // A sound loop may be behind by a remainder, by a late callback, and by the error of its clock.
        let slack = burst.longest_step
            + config.refresh.period()
            + config.clock.unwrap_or_default()
            + config.noise;
        let still_owes = lag < last_lag - ROUNDING || burst.has_full_alpha && burst.updates > 1;
        let total = if lag < self.total {
            if lag > slack { lag } else { Span::ZERO }
        } else if self.follows_clock && !still_owes && last_lag > self.total + slack {
            last_lag
        } else {
            self.total
        };
        total - std::mem::replace(&mut self.total, total)
    }
}
