//! The time as a loop reads it, which may be noisy and coarse.

use super::costs::swing;
use crate::sim::config::LaneConfig;
use crate::time::{Instant, Span};
use rand_pcg::Pcg32;

/// A browser's clock starts well before a game does. The offset decides how its milliseconds round.
pub(in crate::sim) const PAGE_AGE: Span = Span::secs(1);
/// The streams of luck below this one belong to costs and scenes.
const FIRST_STREAM: u64 = 1 << 32;

impl LaneConfig {
    #[inline(always)]
    pub(super) fn has_exact_clock(&self) -> bool {
        self.noise == Span::ZERO && self.clock.is_none()
    }

    pub(in crate::sim) fn read_clock(&self, now: Instant) -> Instant {
        let now = if self.noise > Span::ZERO { now + self.error_at(now) } else { now };
        self.clock.map_or(now, |step| now.whole(step))
    }

    /// It drifts from one random value to the next, too slowly for the clock ever to run backwards.
    /// So two readings at one instant agree, as do two lanes.
    #[cold]
    fn error_at(&self, now: Instant) -> Span {
        let (time, apart) = (now.since_start(), self.noise * 2);
        let draw = |index: i64| {
            swing(&mut Pcg32::new(
                self.seed.into(),
                FIRST_STREAM + (time.0 / apart.0 + index) as u64,
            ))
        };
        let between = draw(0) + (draw(1) - draw(0)) * (time % apart / apart);
        self.noise.scaled((between + 1.0) / 2.0)
    }
}
