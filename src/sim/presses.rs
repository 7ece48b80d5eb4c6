//! Key presses on their way from the player to an update.

use crate::time::Span;

/// Presses that an update has acted on. Each frame carries a copy, from which the display works out latency.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answered {
    pub count: u64,
    pub sum_of_times_ms: f64,
}

/// One update acting on the presses from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    pub first: Span,
    pub last: Span,
    pub at: Span,
    /// How many presses had been answered once this update was done.
    pub answered: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Presses {
    /// What the next update will see, and whether one has already.
    waiting: Answered,
    first: Span,
    last: Span,
    seen: bool,
    pub read: u64,
    pub answered: Answered,
    pub lost: u64,
    /// Times that an update acted on a press that an earlier one had acted on.
    pub repeats: u64,
}

impl Presses {
    /// A frame reads input. A flag forgets the previous frame's press and holds only one; a latch keeps all.
    pub(crate) fn read(&mut self, presses: impl Iterator<Item = Span>, latch: bool) {
        if self.seen || !latch {
            self.clear();
        }
        for at in presses {
            if !latch {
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
    }

    /// An update that ends at `at` looks for a press.
    pub(crate) fn take(&mut self, at: Span, latch: bool) -> Option<Response> {
        if self.waiting.count == 0 || (self.seen && latch) {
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
    pub(crate) fn settled_before(&self, last_read: Span) -> Span {
        if self.waiting.count > 0 && !self.seen { self.first } else { last_read + Span(1) }
    }

    fn clear(&mut self) {
        if !self.seen {
            self.lost += self.waiting.count;
        }
        self.waiting = Answered::default();
        self.seen = false;
    }
}
