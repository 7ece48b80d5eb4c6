//! Draws one frame at a time, on the main thread or its own, and hands it to the presenter.

use crate::sim::config::LaneConfig;
use crate::sim::display::presenter::Presenter;
use crate::sim::display::screen::{Output, Screen};
use crate::sim::display::swap_chain::Release;
use crate::sim::history::frame_stats::FrameStats;
use crate::sim::history::log::Log;
use crate::sim::history::records::{Frame, Totals};
use crate::time::Instant;

#[derive(Clone)]
pub(in crate::sim) struct Renderer {
    /// That of the render under way, if `is_drawing`. Its image is the presenter's back buffer.
    pub frame: Box<Frame>,
    pub is_drawing: bool,
    pub release: Release,
    pub presenter: Presenter,
    pub screen: Screen,
}

impl Renderer {
    pub(in crate::sim) fn new(config: &LaneConfig) -> Renderer {
        Renderer {
            frame: Box::default(),
            is_drawing: false,
            release: Release::default(),
            presenter: Presenter::new(config),
            screen: Screen::default(),
        }
    }

    /// `frame` and the back buffer have been filled in.
    #[inline(always)]
    pub(super) fn start(&mut self, config: &LaneConfig) {
        self.release = self.presenter.reserve(&self.frame, config);
        self.is_drawing = true;
    }

    /// Finishes the render under way, if it ends by `time`.
    #[inline(always)]
    pub(super) fn finish_by(
        &mut self,
        time: Instant,
        totals: &mut Totals,
        stats: &mut FrameStats,
        log: &mut Log,
    ) {
        if !self.is_drawing || self.frame.end > time {
            return;
        }
        self.is_drawing = false;
        totals.render_busy += self.frame.render_cost;
        log.frames.record(|| *self.frame);
        stats.count(&mut self.frame, &self.presenter.back.image);
        self.presenter
            .accept(&mut Output { screen: &mut self.screen, scanouts: &mut log.scanouts });
    }

    /// Lets the display refresh up to `time`.
    pub(super) fn present_until(&mut self, time: Instant, log: &mut Log) {
        self.presenter
            .advance(time, &mut Output { screen: &mut self.screen, scanouts: &mut log.scanouts });
    }
}
