//! The frames since the lane's settings last changed. Findings and rates are about these.

use super::records::{Frame, Image, Sums, Totals};
use crate::sim::scene::Pose;
use crate::time::{Instant, Span};

/// The first frames after a change still carry time from the old settings.
const SETTLING_FRAMES: u8 = 2;
/// The frame that a stall falls in, and those that pay for it.
const FRAMES_BLAMED_ON_A_STALL: u8 = 4;
/// A smaller leap this soon after a larger one is its aftermath.
const AFTERMATH: Span = Span::secs(1);
const SHORTEST_LONG_STEP: Span = Span::ms(50);
const USUAL_STEPS_IN_A_LONG_ONE: i64 = 3;

/// What was done from one frame to a later one.
#[derive(Clone, Copy, Default)]
pub(crate) struct WorkDone {
    pub frames: u64,
    pub time: Span,
    /// That time on the game's scale.
    pub clock: Span,
    pub totals: Totals,
}

impl WorkDone {
    fn between(from: &Frame, to: &Frame, frames: u64) -> WorkDone {
        let (time, clock) = (to.start - from.start, to.due() - from.due());
        WorkDone { frames, time, clock, totals: to.totals.less(from.totals) }
    }

    fn less(self, part: WorkDone) -> WorkDone {
        WorkDone {
            frames: self.frames - part.frames,
            time: self.time - part.time,
            clock: self.clock - part.clock,
            totals: self.totals.less(part.totals),
        }
    }

    fn plus(self, part: WorkDone) -> WorkDone {
        WorkDone {
            frames: self.frames + part.frames,
            time: self.time + part.time,
            clock: self.clock + part.clock,
            totals: self.totals.plus(part.totals),
        }
    }

    pub(crate) fn usual_step(&self) -> Option<Span> {
        (self.totals.updates > 0).then(|| self.totals.game / self.totals.updates as i64)
    }

    /// Whether `step` is far longer than its own.
    pub(crate) fn dwarfed_by(&self, step: Span) -> bool {
        self.usual_step().is_some_and(|usual| step > usual * USUAL_STEPS_IN_A_LONG_ONE)
    }
}

/// A frame in which the game moved much further than it is meant to.
#[derive(Clone, Copy)]
pub(crate) struct TimeJump {
    pub at: Instant,
    pub updates: u64,
    pub gained: Span,
    pub from: Pose,
    pub to: Pose,
}

impl TimeJump {
    fn replace(self, last: &mut Option<TimeJump>) {
        if last.is_none_or(|last| self.gained >= last.gained || self.at - last.at > AFTERMATH) {
            *last = Some(self);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct StatsWindow {
    pub since: Instant,
    settling: u8,
    /// Rates are counted from this frame. `before` is the lane's sums without it.
    pub first: Frame,
    pub before: Sums,
    /// How far behind the clock earlier settings had left the game for good.
    pub forgiven: Span,
    /// Frames after the first, and the part of them that stalls explain.
    frames: u64,
    stalled: WorkDone,
    blamed: u8,
    pub most_updates: u64,
    /// The shorter of the last two calm intervals: a length that has come twice.
    pub repeated_interval: Span,
    /// The number of updates in a frame has been growing, and has met no limit yet.
    pub is_growing: bool,
    pub burst: Option<TimeJump>,
    pub long_step: Option<TimeJump>,
    last_pose: Pose,
}

impl StatsWindow {
    /// Folds in a frame. `sums` do not include it yet.
    #[inline(always)]
    pub(in crate::sim) fn count(
        &mut self,
        before: Option<&Frame>,
        frame: &Frame,
        image: &Image,
        sums: &Sums,
    ) {
        match before {
            Some(before) if self.since == frame.since && self.settling == 0 => {
                self.extend(before, frame, image);
            }
            _ => self.begin(frame, sums),
        }
        self.most_updates = self.most_updates.max(frame.updates);
        self.last_pose = image.pose;
    }

    #[cold]
    fn begin(&mut self, frame: &Frame, sums: &Sums) {
        let is_whole_run = frame.since == Instant::START;
        let settling = if self.since == frame.since { self.settling } else { SETTLING_FRAMES };
        *self = StatsWindow {
            since: frame.since,
            settling: settling.saturating_sub(1),
            first: *frame,
            before: *sums,
            forgiven: if is_whole_run { Span::ZERO } else { frame.lag() - frame.owed },
            ..StatsWindow::default()
        };
    }

    #[inline(always)]
    fn extend(&mut self, before: &Frame, frame: &Frame, image: &Image) {
        if frame.burst || frame.gained > SHORTEST_LONG_STEP {
            self.note_jump(before, frame, image);
        }
        if frame.stalls != before.stalls || self.blamed > 0 {
            self.blame(before, frame);
        } else {
            self.repeated_interval = frame.interval.min(before.interval);
        }
        self.is_growing = frame.updates > 1 && self.grows(before, frame);
        self.frames += 1;
    }

    fn grows(&self, before: &Frame, frame: &Frame) -> bool {
        let has_grown = frame.updates > before.updates.max(2);
        // A visitor's loop does not say what it keeps for later, but the clock shows it.
        let falls_behind = || frame.lag() - before.lag() > frame.gained / frame.updates as i64;
        // A loop that throws time away, or stops short of its debt, has a limit.
        let is_limited = frame.totals.discarded != before.totals.discarded
            || frame.alpha().map_or_else(falls_behind, |alpha| alpha >= 2.0);
        (self.is_growing || has_grown) && !is_limited && frame.gained > Span::ZERO
    }

    #[cold]
    fn blame(&mut self, before: &Frame, frame: &Frame) {
        let left =
            if frame.stalls == before.stalls { self.blamed } else { FRAMES_BLAMED_ON_A_STALL };
        self.blamed = left - 1;
        self.stalled = self.stalled.plus(WorkDone::between(before, frame, 1));
    }

    #[inline(never)]
    fn note_jump(&mut self, before: &Frame, frame: &Frame, image: &Image) {
        let (updates, gained) = (frame.updates, frame.gained);
        let jump =
            TimeJump { at: frame.end, updates, gained, from: self.last_pose, to: image.pose };
        if frame.burst {
            jump.replace(&mut self.burst);
        } else if updates == 1 && self.usual(before).dwarfed_by(gained) {
            jump.replace(&mut self.long_step);
        }
    }

    /// The window up to `last`, without the frames that stalls explain.
    pub(crate) fn calm(&self, last: &Frame) -> WorkDone {
        WorkDone::between(&self.first, last, self.frames).less(self.stalled)
    }

    /// As [`StatsWindow::calm`], unless stalls explain every frame.
    pub(crate) fn usual(&self, last: &Frame) -> WorkDone {
        if self.stalled.frames == self.frames { self.stalled } else { self.calm(last) }
    }
}
