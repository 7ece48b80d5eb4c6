//! Everything that a lane remembers apart from its log. A checkpoint is a copy of this.

use super::display::Display;
use super::log::{Frame, Totals};
use super::presses::Presses;
use super::trace::Variables;
use crate::scenario::Settings;
use crate::scenes::{Pose, Scene};
use crate::time::Span;
use std::any::Any;
use std::rc::Rc;

/// Figures folded in as frames and updates finish, so that the log can be short.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub frames: u64,
    pub first_frame_start: Span,
    pub first_frame_totals: Totals,
    pub late_frames: u64,
    pub most_updates: u64,
    pub longest_step: Span,
    pub frame_age_sum: Span,
    pub drawn_behind_sum_ms: f64,
    /// Updates cost more time than they buy, and each frame owes more of them.
    pub spiralling: bool,
}

#[derive(Clone)]
pub(crate) struct State {
    pub settings: Settings,
    pub changes_applied: usize,
    pub now: Span,
    pub totals: Totals,
    pub tally: Tally,
    pub scene: Box<dyn Scene>,
    pub previous_pose: Pose,
    pub last_dt: Span,
    /// The frame that the main thread is working on.
    pub frame: Frame,
    pub frames_begun: u64,
    pub logic_done: bool,
    /// The frame being drawn, and when the renderer can take another.
    pub rendering: Option<Frame>,
    pub renderer_free: Span,
    pub display: Display,
    pub presses: Presses,
    pub input_read_at: Span,
    /// What the loop itself keeps from one frame to the next.
    pub variables: Variables,
    pub flag: Option<(&'static str, bool)>,
    pub kept: Option<Rc<dyn Any>>,
}

impl State {
    pub(crate) fn new(settings: Settings) -> State {
        let scene = (settings.scene().start)(&settings);
        State {
            // Until the first update, a blend stands for the step before the game began.
            last_dt: settings.step(),
            settings,
            changes_applied: 0,
            now: Span::ZERO,
            totals: Totals::default(),
            tally: Tally::default(),
            previous_pose: scene.pose(),
            scene,
            frame: Frame::default(),
            frames_begun: 0,
            logic_done: false,
            rendering: None,
            renderer_free: Span::ZERO,
            display: Display::default(),
            presses: Presses::default(),
            input_read_at: Span(-1),
            variables: Variables::default(),
            flag: None,
            kept: None,
        }
    }

    /// Folds in a frame whose rendering has ended.
    pub(crate) fn count(&mut self, frame: &Frame) {
        let tally = &mut self.tally;
        if tally.frames == 0 {
            (tally.first_frame_start, tally.first_frame_totals) = (frame.start, frame.totals);
        }
        tally.frames += 1;
        tally.late_frames += u64::from(frame.is_late());
        tally.most_updates = tally.most_updates.max(frame.updates);
        tally.frame_age_sum += frame.end - frame.start;
        tally.drawn_behind_sum_ms += (frame.start - frame.drawn).as_ms();
        if let Some(before) = self.display.latest() {
            let losing = frame.update_cost > frame.totals.game - before.totals.game
                && frame.totals.discarded == before.totals.discarded;
            tally.spiralling =
                losing && (tally.spiralling || frame.updates > before.updates.max(2));
        }
    }
}
