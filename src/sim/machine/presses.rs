//! Key presses on their way from the player to an update.

use crate::sim::config::InputMode;
use crate::time::Instant;

/// Presses that an update has acted on. Each image carries a copy, from which the screen works out latency.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answered {
    pub count: u64,
    pub sum_of_times_ms: f64,
}

/// One update acting on the presses from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    pub first: Instant,
    pub last: Instant,
    pub at: Instant,
    /// How many presses had been answered once this update was done.
    pub answered: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PressCounts {
    pub caught: u64,
    pub lost: u64,
    pub repeats: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Presses {
    /// What the next update will see, and whether one has already.
    waiting: Answered,
    first: Instant,
    last: Instant,
    seen: bool,
    /// No frame has yet read what the player did from this moment on.
    pub unread_from: Instant,
    pub read: u64,
    pub answered: Answered,
    pub lost: u64,
    /// Times that an update acted on a press that an earlier one had acted on.
    pub repeats: u64,
    pub(in crate::sim) before_change: PressCounts,
}

impl Presses {
    pub(in crate::sim) fn counts(&self) -> PressCounts {
        PressCounts { caught: self.answered.count, lost: self.lost, repeats: self.repeats }
    }

    /// Since the lane's settings last changed.
    pub(crate) fn since_change(&self) -> PressCounts {
        let before = self.before_change;
        PressCounts {
            caught: self.answered.count - before.caught,
            lost: self.lost - before.lost,
            repeats: self.repeats - before.repeats,
        }
    }

    /// A flag forgets the previous frame's press; a latch keeps one that no update has taken.
    pub(in crate::sim) fn begin_frame(&mut self, mode: InputMode) {
        if self.seen || mode == InputMode::Flag {
            self.clear();
        }
    }

    /// The frame reads one press. A flag holds only the last.
    pub(in crate::sim) fn read(&mut self, at: Instant, mode: InputMode) {
        if mode == InputMode::Flag {
            self.clear();
        }
        if self.waiting.count == 0 {
            self.first = at;
        }
        self.last = at;
        self.read += 1;
        self.waiting.count += 1;
        self.waiting.sum_of_times_ms += at.as_ms();
    }

    /// An update that ends at `at` looks for a press.
    #[inline(always)]
    pub(in crate::sim) fn take(&mut self, at: Instant, mode: InputMode) -> Option<Response> {
        if self.waiting.count == 0 || (self.seen && mode == InputMode::Latch) {
            return None;
        }
        if self.seen {
            self.repeats += 1;
        } else {
            self.answered.count += self.waiting.count;
            self.answered.sum_of_times_ms += self.waiting.sum_of_times_ms;
        }
        self.seen = true;
        Some(Response { first: self.first, last: self.last, at, answered: self.answered.count })
    }

    /// Presses before this time have been answered or lost.
    pub(crate) fn settled_before(&self) -> Instant {
        if self.waiting.count > 0 && !self.seen { self.first } else { self.unread_from }
    }

    fn clear(&mut self) {
        if !self.seen {
            self.lost += self.waiting.count;
        }
        self.waiting = Answered::default();
        self.seen = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::at;

    /// Two presses in a frame with no update, then a frame with two: caught, lost, repeated.
    fn outcome(mode: InputMode, press_again: bool) -> [u64; 3] {
        let mut presses = Presses::default();
        [1, 2].into_iter().for_each(|ms| presses.read(at(ms), mode));
        presses.begin_frame(mode);
        if press_again {
            presses.read(at(3), mode);
        }
        for ms in [4, 5] {
            presses.take(at(ms), mode);
        }
        [presses.answered.count, presses.lost, presses.repeats]
    }

    #[test]
    fn a_flag_loses_and_repeats_and_a_latch_does_neither() {
        assert_eq!(outcome(InputMode::Flag, false), [0, 2, 0]);
        assert_eq!(outcome(InputMode::Flag, true), [1, 2, 1]);
        assert_eq!(outcome(InputMode::Latch, true), [3, 0, 0]);
    }
}
