//! Draws one frame at a time, on the main thread or its own, and hands it to the presenter.

use crate::sim::config::LaneConfig;
use crate::sim::display::presenter::Presenter;
use crate::sim::display::screen::{Output, Screen};
use crate::sim::display::swap_chain::Release;
use crate::sim::history::frame_stats::FrameStats;
use crate::sim::history::log::Log;
use crate::sim::history::records::{Frame, Image, Totals};
use crate::time::Instant;

#[derive(Clone)]
pub(in crate::sim) struct Renderer {
    /// The render under way.
    pub drawing: Option<(Frame, Image)>,
    pub release: Release,
    pub presenter: Presenter,
    pub screen: Screen,
}

impl Renderer {
    pub(in crate::sim) fn new(config: &LaneConfig) -> Renderer {
        Renderer {
            drawing: None,
            release: Release::default(),
            presenter: Presenter::new(config),
            screen: Screen::default(),
        }
    }

    #[inline(always)]
    pub(in crate::sim) fn start(&mut self, frame: Frame, image: Image, config: &LaneConfig) {
        self.release = self.presenter.reserve(&frame, config);
        self.drawing = Some((frame, image));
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
        let Some((frame, image)) = self.drawing.as_ref().filter(|(frame, _)| frame.end <= time)
        else {
            return;
        };
        totals.render_busy += frame.render_cost;
        stats.count(frame, image);
        log.frames.record(|| *frame);
        self.presenter
            .accept(image, &mut Output { screen: &mut self.screen, scanouts: &mut log.scanouts });
        self.drawing = None;
    }

    /// Lets the display refresh up to `time`.
    pub(super) fn present_until(&mut self, time: Instant, log: &mut Log) {
        self.presenter
            .advance(time, &mut Output { screen: &mut self.screen, scanouts: &mut log.scanouts });
    }
}
