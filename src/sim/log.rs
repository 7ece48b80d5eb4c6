//! The recent past of one lane.

use super::locals::Line;
use super::presses::Response;
use super::records::{Frame, Mark, Phase, Scan};
use super::ring::Ring;
use crate::time::{Instant, Span};

/// For each kind of entry. With the time limit, this bounds the memory of an endless run.
const MOST_ENTRIES: usize = 8192;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recording {
    Nothing,
    /// Only what a rewind needs.
    Checkpoints,
    /// Every frame and scan until it is taken, and nothing else.
    Frames,
    /// Everything within this long of the playhead; `lines` adds each line of code run.
    Recent {
        history: Span,
        lines: bool,
    },
}

pub(super) struct Log {
    pub recording: Recording,
    /// The main thread's phases, and the render thread's if there is one.
    pub threads: [Ring<Phase>; 2],
    pub marks: Ring<Mark>,
    pub frames: Ring<Frame>,
    pub scans: Ring<Scan>,
    pub responses: Ring<Response>,
    pub lines: Ring<Line>,
}

impl Log {
    pub(super) fn new(recording: Recording) -> Log {
        let (frames, lines, others) = match recording {
            Recording::Nothing | Recording::Checkpoints => (0, 0, 0),
            Recording::Frames => (usize::MAX, 0, 0),
            Recording::Recent { lines, .. } => {
                (MOST_ENTRIES, if lines { MOST_ENTRIES } else { 0 }, MOST_ENTRIES)
            }
        };
        Log {
            recording,
            threads: [Ring::new(others), Ring::new(others)],
            marks: Ring::new(others),
            frames: Ring::new(frames),
            scans: Ring::new(frames),
            responses: Ring::new(others),
            lines: Ring::new(lines),
        }
    }

    /// Empty, with the memory that it had.
    pub(super) fn cleared(mut self) -> Log {
        self.threads.iter_mut().for_each(Ring::clear);
        self.marks.clear();
        self.frames.clear();
        self.scans.clear();
        self.responses.clear();
        self.lines.clear();
        self
    }

    /// Leaves the same entries whether the lane played to `playhead` or was rewound to it.
    pub(super) fn trim(&mut self, playhead: Instant) {
        let Recording::Recent { history, .. } = self.recording else { return };
        let horizon = playhead - history;
        for phases in &mut self.threads {
            phases.forget_past(&|phase| phase.end <= horizon);
        }
        self.marks.forget_past(&|mark| mark.at <= horizon);
        self.frames.forget_past(&|frame| frame.end <= horizon);
        // The last picture shown before the horizon was still on screen then.
        self.scans.forget(self.scans.count_past(&|scan| scan.at <= horizon).saturating_sub(1));
        self.responses.forget_past(&|response| response.at <= horizon);
        // The last line begun before the horizon may still be running.
        self.lines.forget(self.lines.count_past(&|line| line.at <= horizon).saturating_sub(1));
    }

    /// Forgets the frames before the one with this index, and their scans.
    pub(super) fn forget_frames_before(&mut self, index: u64) {
        self.frames.forget_past(&|frame| frame.index < index);
        self.scans.forget_past(&|scan| scan.image.frame < index);
    }
}
