//! Figures folded in as frames and updates finish, so that the log can be short.

use super::records::{Frame, Totals};
use crate::time::{Instant, Span};

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub frames: u64,
    pub first_frame_start: Instant,
    pub first_frame_totals: Totals,
    /// The newest frame whose rendering has ended.
    pub last_frame: Option<Frame>,
    pub late_frames: u64,
    pub most_updates: u64,
    pub longest_step: Span,
    pub frame_age_sum: Span,
    pub drawn_behind_sum_ms: f64,
    /// Updates cost more time than they buy, and each frame owes more of them.
    pub spiralling: bool,
}

impl Tally {
    /// Folds in a frame whose rendering has ended, and which drew the game time `drawn`.
    #[inline(always)]
    pub(super) fn count(&mut self, frame: &Frame, drawn: Span) {
        match &self.last_frame {
            None => (self.first_frame_start, self.first_frame_totals) = (frame.start, frame.totals),
            Some(before) => {
                let losing = frame.update_cost > frame.totals.game - before.totals.game
                    && frame.totals.discarded == before.totals.discarded;
                self.spiralling =
                    losing && (self.spiralling || frame.updates > before.updates.max(2));
            }
        }
        self.frames += 1;
        self.late_frames += u64::from(frame.is_late());
        self.most_updates = self.most_updates.max(frame.updates);
        self.frame_age_sum += frame.end - frame.start;
        self.drawn_behind_sum_ms += (frame.start.since_start() - drawn).as_ms();
        self.last_frame = Some(*frame);
    }
}
