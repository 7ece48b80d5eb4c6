//! The recent past of one lane.

use super::records::{Frame, Phase, Scanout, UpdateRecord};
use super::ring_buffer::RingBuffer;
use crate::sim::machine::locals::Line;
use crate::sim::machine::presses::Response;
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

pub(in crate::sim) struct Log {
    pub recording: Recording,
    /// The main thread's phases, and the render thread's if there is one.
    pub threads: [RingBuffer<Phase>; 2],
    pub marks: RingBuffer<UpdateRecord>,
    pub frames: RingBuffer<Frame>,
    pub scanouts: RingBuffer<Scanout>,
    pub responses: RingBuffer<Response>,
    pub lines: RingBuffer<Line>,
}

impl Log {
    pub(in crate::sim) fn new(recording: Recording) -> Log {
        let (frames, lines, others) = match recording {
            Recording::Nothing | Recording::Checkpoints => (0, 0, 0),
            Recording::Frames => (usize::MAX, 0, 0),
            Recording::Recent { lines, .. } => {
                (MOST_ENTRIES, if lines { MOST_ENTRIES } else { 0 }, MOST_ENTRIES)
            }
        };
        Log {
            recording,
            threads: [RingBuffer::new(others), RingBuffer::new(others)],
            marks: RingBuffer::new(others),
            frames: RingBuffer::new(frames),
            scanouts: RingBuffer::new(frames),
            responses: RingBuffer::new(others),
            lines: RingBuffer::new(lines),
        }
    }

    /// Empty, with the memory that it had.
    pub(in crate::sim) fn cleared(mut self) -> Log {
        self.threads.iter_mut().for_each(RingBuffer::clear);
        self.marks.clear();
        self.frames.clear();
        self.scanouts.clear();
        self.responses.clear();
        self.lines.clear();
        self
    }

    /// Leaves the same entries whether the lane played to `playhead` or was rewound to it.
    pub(in crate::sim) fn trim(&mut self, playhead: Instant) {
        let Recording::Recent { history, .. } = self.recording else { return };
        let horizon = playhead - history;
        for phases in &mut self.threads {
            phases.forget_past(&|phase| phase.end <= horizon);
        }
        self.marks.forget_past(&|mark| mark.at <= horizon);
        self.frames.forget_past(&|frame| frame.end <= horizon);
        // The last picture shown before the horizon was still on screen then.
        self.scanouts
            .forget(self.scanouts.count_oldest(&|scanout| scanout.at <= horizon).saturating_sub(1));
        self.responses.forget_past(&|response| response.at <= horizon);
        // The last line begun before the horizon may still be running.
        self.lines.forget(self.lines.count_oldest(&|line| line.at <= horizon).saturating_sub(1));
    }

    /// Forgets the frames before the one with this index, and their scans.
    pub(in crate::sim) fn forget_frames_before(&mut self, index: u64) {
        self.frames.forget_past(&|frame| frame.index < index);
        self.scanouts.forget_past(&|scanout| scanout.image.frame < index);
    }
}
