//! Everything that a lane remembers apart from its log. A checkpoint is a copy of this.

use super::locals::Locals;
use super::presses::Presses;
use super::renderer::Renderer;
use crate::sim::config::LaneConfig;
use crate::sim::history::frame_stats::FrameStats;
use crate::sim::history::records::{Frame, Image, Totals};
use crate::sim::scene::{Context, Pose, Scene};
use crate::time::{Instant, Span};
use std::ops::Range;

/// Which moment of the game a render shows.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Draw {
    Latest,
    Between(f64),
    Ahead(Span),
}

#[derive(Clone)]
pub(in crate::sim) struct State {
    pub config: LaneConfig,
    pub changes_applied: usize,
    pub now: Instant,
    pub totals: Totals,
    pub stats: FrameStats,
    pub scene: Box<dyn Scene>,
    /// As the scene says.
    pub scene_works_each_frame: bool,
    /// After the latest update, and before it.
    pub pose: Pose,
    pub previous_pose: Pose,
    pub last_dt: Span,
    /// The frame that the main thread is working on, with nothing of its render.
    pub frame: Frame,
    /// What its updates cost before it was restarted.
    earlier_work: Span,
    pub frames_begun: u64,
    pub logic_done: bool,
    pub renderer: Renderer,
    pub presses: Presses,
    pub locals: Locals,
    /// Its place on its call log.
    pub calls_made: u64,
}

impl State {
    pub(in crate::sim) fn new(config: LaneConfig) -> State {
        State {
            changes_applied: 0,
            now: Instant::START,
            totals: Totals::default(),
            stats: FrameStats::default(),
            scene: config.scene.boxed(),
            scene_works_each_frame: config.scene.works_each_frame(),
            pose: config.scene.pose(),
            previous_pose: config.scene.pose(),
            // Until the first update, a blend stands for the step before the game began.
            last_dt: config.step(),
            frame: Frame::default(),
            earlier_work: Span::ZERO,
            frames_begun: 0,
            logic_done: false,
            renderer: Renderer::new(&config),
            presses: Presses::default(),
            locals: Locals::of(config.program),
            calls_made: 0,
            config,
        }
    }

    #[inline(always)]
    pub(super) fn context(&self) -> Context {
        let (now, game, interval) = (self.now, self.totals.game, self.frame.interval);
        Context { now, game, interval, pressed: false, is_played: self.presses.read > 0 }
    }

    /// What the player does from this moment on has yet to reach the game.
    #[inline(always)]
    pub(super) fn unheard_from(&self) -> Instant {
        (self.now.next() - self.config.input_delay).max(Instant::START)
    }

    #[inline(always)]
    pub(in crate::sim) fn begin_frame(&mut self) {
        let frame = &mut self.frame;
        frame.index = self.frames_begun;
        frame.interval = self.now - frame.start;
        frame.elapsed = frame.interval;
        frame.start = self.now;
        frame.clock += frame.interval.at_scale(self.config.time_scale);
        frame.since = self.config.since;
        frame.budget = self.config.budget();
        (frame.updates, frame.gained, frame.update_cost) = (0, Span::ZERO, Span::ZERO);
        self.frames_begun += 1;
        (self.logic_done, self.earlier_work, frame.since_updates) = (false, Span::ZERO, Span::ZERO);
    }

    /// Moves the frame's start to now. In a browser the thread may rest between updates and their render, and that is not work.
    pub(in crate::sim) fn restart_frame(&mut self, since_updates: Span) {
        let frame = &mut self.frame;
        let later = self.now - frame.start;
        frame.interval += later;
        (frame.start, frame.elapsed) = (self.now, frame.interval);
        frame.clock += later;
        frame.since_updates = since_updates;
        self.earlier_work = frame.update_cost;
    }

    /// Hands the frame to the renderer, which will have drawn it by `end`. The GPU's part follows.
    #[inline(always)]
    pub(super) fn start_render(
        &mut self,
        draw: Draw,
        cost: Span,
        end: Instant,
        on_gpu: Range<Instant>,
    ) {
        let (latest, game) = (self.pose, self.totals.game);
        let (pose, drawn) = match draw {
            Draw::Latest => (latest, game),
            Draw::Between(alpha) => {
                (self.previous_pose.towards(latest, alpha), game - self.last_dt.scaled(1.0 - alpha))
            }
            Draw::Ahead(lag) => (latest.ahead(lag), game + lag),
        };
        let (pace, time_scale) = (self.config.pace(), self.config.time_scale);
        let on_cpu = end - self.frame.start + self.earlier_work;
        let gpu_cost = on_gpu.end - on_gpu.start;
        let cycle = self.config.gpu().map_or(on_cpu, |gpu| gpu.cycle(on_cpu, gpu_cost));
        self.renderer.presenter.back.image = Image {
            frame: self.frame.index,
            frame_start: self.frame.start,
            begun: self.now,
            finished: end,
            ready: on_gpu.end,
            gpu_cost,
            drawn,
            blended: drawn != game,
            pose,
            answered: self.presses.answered,
            since: self.frame.since,
            stalls: self.frame.stalls,
            pace,
            time_scale,
        };
        if self.scene_works_each_frame {
            let context = self.context();
            self.scene.compose(&mut self.renderer.presenter.back.image.pose, &context);
        }
        *self.renderer.frame = Frame {
            owed: self.locals.owed().unwrap_or_default(),
            missed: cycle > self.config.allowance(),
            burst: self.frame.updates > 2 && self.is_burst(pace.at_scale(time_scale)),
            render_start: self.now,
            render_cost: cost,
            end,
            gpu_start: on_gpu.start,
            ready: on_gpu.end,
            step: self.locals.accumulator.map(|_| self.config.step()),
            totals: self.totals,
            ..self.frame
        };
        self.renderer.start(&self.config);
    }

    /// Whether the frame has gained twice what one on time would, and two steps more.
    fn is_burst(&self, on_time: Span) -> bool {
        let Frame { gained, updates, .. } = self.frame;
        // Half a step of that is let go, because steps are rounded down.
        gained > on_time * 2 - self.last_dt / 2
            && gained - gained * 3 / (updates as i64 * 2) > on_time
    }

    /// The frame under way, as one that passes undrawn.
    pub(super) fn skipped_frame(&self) -> Frame {
        let (now, totals) = (self.now, self.totals);
        Frame {
            render_start: now,
            end: now,
            gpu_start: now,
            ready: now,
            totals,
            skipped: true,
            ..self.frame
        }
    }
}
