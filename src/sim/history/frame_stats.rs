//! Figures folded in as frames and updates finish, so that the log can be short.

use super::records::{Frame, Image, Sums};
use super::stats_window::StatsWindow;
use crate::time::Span;

#[derive(Clone, Default)]
pub(crate) struct FrameStats {
    pub sums: Sums,
    /// The newest frame whose rendering has ended.
    last_frame: Box<Frame>,
    pub most_updates: u64,
    pub longest_step: Span,
    pub window: StatsWindow,
}

impl FrameStats {
    pub(crate) fn last_frame(&self) -> Option<Frame> {
        (self.sums.frames > 0).then_some(*self.last_frame)
    }

    /// Folds in a frame whose rendering has ended, and keeps it. The caller gets another box in exchange.
    #[inline(always)]
    pub(in crate::sim) fn count(&mut self, frame: &mut Box<Frame>, image: &Image) {
        let sums = &mut self.sums;
        self.window.count((sums.frames > 0).then_some(&self.last_frame), frame, image, sums);
        sums.frames += 1;
        sums.late += u64::from(frame.is_late());
        sums.missed += u64::from(frame.missed);
        sums.age += frame.end - frame.start;
        sums.drawn_behind_ms += (frame.clock - image.drawn).as_ms();
        self.most_updates = self.most_updates.max(frame.updates);
        std::mem::swap(&mut self.last_frame, frame);
    }
}
