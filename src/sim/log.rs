//! The recent past of one lane, which every view reads.

use super::presses::{Answered, Response};
use super::trace::Line;
use crate::scenes::Pose;
use crate::time::Span;

/// For each kind of entry. With the time limit, this bounds the memory of an endless run.
const MOST_ENTRIES: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Update,
    /// Work done once a frame: callbacks and loading.
    Logic,
    Render,
    Sleep,
    /// For a refresh, or for the render thread.
    Wait,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Phase {
    pub activity: Activity,
    pub start: Span,
    pub end: Span,
}

/// Where one update left the scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub at: Span,
    pub pose: Pose,
    pub tunnelled: bool,
}

/// Sums since the start of the run. The difference of two gives a rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub updates: u64,
    pub game: Span,
    pub discarded: Span,
    pub main_busy: Span,
    pub render_busy: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub index: u64,
    pub start: Span,
    /// From the previous frame's start to this one's.
    pub interval: Span,
    /// The interval as the loop saw it: read from its clock, and clamped.
    pub elapsed: Span,
    pub budget: Span,
    pub updates: u64,
    pub update_cost: Span,
    pub render_start: Span,
    pub render_cost: Span,
    pub end: Span,
    pub alpha: Option<f64>,
    /// As they stood when rendering began.
    pub totals: Totals,
    pub answered: Answered,
    /// The game time that the picture stands for, and the picture.
    pub drawn: Span,
    pub pose: Pose,
    /// The number of the refresh that it takes, and its time; no time if a newer frame took it instead.
    pub refresh: i64,
    pub shown: Option<Span>,
    /// A recorded frame that the loop let pass without drawing.
    pub skipped: bool,
}

impl Frame {
    pub(crate) fn is_late(&self) -> bool {
        self.end - self.start > self.budget
    }

    pub(crate) fn shown_by(&self, time: Span) -> Option<Span> {
        self.shown.filter(|shown| *shown <= time)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recording {
    Nothing,
    /// Every frame of the run, and nothing else.
    Rows,
    /// Everything within this long of the playhead; `lines` adds each line of code run.
    Recent {
        history: Span,
        lines: bool,
    },
}

/// A bounded queue that reads as a slice, and ignores entries while its room is zero.
pub(crate) struct Ring<T> {
    entries: Vec<T>,
    /// Entries before this are forgotten. They are removed once they outnumber the rest.
    first: usize,
    room: usize,
}

impl<T: Copy> Ring<T> {
    fn new(room: usize) -> Ring<T> {
        Ring { entries: Vec::new(), first: 0, room }
    }

    #[inline(always)]
    pub(crate) fn is_recording(&self) -> bool {
        self.room > 0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.room
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: T) {
        if self.is_recording() {
            self.forget(usize::from(self.is_full()));
            self.entries.push(entry);
        }
    }

    /// The entries from the first that `is_past` rejects.
    pub(crate) fn since(&self, is_past: impl Fn(&T) -> bool) -> std::slice::Iter<'_, T> {
        self[self.count_past(&is_past)..].iter()
    }

    fn count_past(&self, is_past: &dyn Fn(&T) -> bool) -> usize {
        self.partition_point(is_past)
    }

    fn forget(&mut self, count: usize) {
        self.first += count;
        if self.first > self.len() {
            self.entries.copy_within(self.first.., 0);
            self.entries.truncate(self.len());
            self.first = 0;
        }
    }

    fn forget_past(&mut self, is_past: &dyn Fn(&T) -> bool) {
        self.forget(self.count_past(is_past));
    }
}

impl<T> std::ops::Deref for Ring<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.entries[self.first..]
    }
}

impl<T> std::ops::DerefMut for Ring<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.entries[self.first..]
    }
}

pub(crate) struct Log {
    /// The main thread's phases, and the render thread's if there is one.
    pub threads: [Ring<Phase>; 2],
    pub marks: Ring<Mark>,
    pub frames: Ring<Frame>,
    pub responses: Ring<Response>,
    pub lines: Ring<Line>,
    pub history: Span,
}

impl Log {
    pub(crate) fn new(recording: Recording) -> Log {
        let (history, room, lines) = match recording {
            Recording::Recent { history, lines } => (history, MOST_ENTRIES, lines),
            _ => (Span::NEVER, 0, false),
        };
        Log {
            threads: [Ring::new(room), Ring::new(room)],
            marks: Ring::new(room),
            frames: Ring::new(if recording == Recording::Rows { usize::MAX } else { room }),
            responses: Ring::new(room),
            lines: Ring::new(if lines { room } else { 0 }),
            history,
        }
    }

    /// Leaves the same entries whether the lane played to `playhead` or was rewound to it.
    pub(crate) fn trim(&mut self, playhead: Span) {
        let horizon = playhead - self.history;
        self.threads
            .iter_mut()
            .for_each(|phases| phases.forget_past(&|phase| phase.end <= horizon));
        self.marks.forget_past(&|mark| mark.at <= horizon);
        self.frames.forget_past(&|frame| frame.end <= horizon);
        self.responses.forget_past(&|response| response.at <= horizon);
        // The last line begun before the horizon may still be running.
        self.lines.forget(self.lines.count_past(&|line| line.at <= horizon).saturating_sub(1));
    }
}
