//! Whether the page is in sight and has the focus, and the order in which a browser tells of a change.

use crate::sim::timing::{Tab, Timing};
use crate::time::Instant;

/// What ends a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WakeReason {
    Frame,
    Timers,
    Blurred,
    Hidden,
    Shown,
    Focused,
    Never,
}

/// What the code has been told so far.
#[derive(Clone, Copy, Default)]
pub(super) struct TabState {
    pub is_hidden: bool,
    is_blurred: bool,
    /// Chromium tells of a return in either order, so returns take turns.
    is_focus_first: bool,
}

impl TabState {
    /// The next thing that the code must be told, if it has not heard all that is true `now`.
    pub(super) fn next_event(&mut self, tab: &Tab, now: Instant) -> Option<WakeReason> {
        let is_hidden = is_within(&tab.hidden, now);
        let is_blurred = is_hidden || is_within(&tab.unfocused, now);
        let is_focus_next = is_blurred || self.is_focus_first || is_hidden == self.is_hidden;
        if is_blurred != self.is_blurred && is_focus_next {
            self.is_blurred = is_blurred;
            Some(if is_blurred { WakeReason::Blurred } else { WakeReason::Focused })
        } else if is_hidden != self.is_hidden {
            self.is_hidden = is_hidden;
            self.is_focus_first ^= !is_hidden;
            Some(if is_hidden { WakeReason::Hidden } else { WakeReason::Shown })
        } else {
            None
        }
    }
}

/// When the player next leaves or comes back.
pub(super) fn next_change(tab: &Tab, now: Instant) -> Option<Instant> {
    let next_of = |stretches: &Timing| {
        let stretch = stretches.stalls_after(now).first()?;
        Some(if stretch.start <= now { stretch.end } else { stretch.start })
    };
    [&tab.hidden, &tab.unfocused].into_iter().filter_map(next_of).min()
}

fn is_within(stretches: &Timing, now: Instant) -> bool {
    stretches.stalls_after(now).first().is_some_and(|stretch| stretch.start <= now)
}
