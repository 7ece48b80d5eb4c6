//! Carries out a loop's verbs in simulated time, as far as the playhead and no further.

use super::log::{Activity, Frame, Log, Mark, Phase, Recording, Totals};
use super::state::State;
use super::workload::Workload;
use crate::scenario::Key;
use crate::scenes::Context;
use crate::time::Span;
use std::rc::Rc;

const CHECKPOINT_EVERY: Span = Span::secs(2);
/// Enough for the scrubber's minute, and for the history that a picture at its start needs.
const MOST_CHECKPOINTS: usize = 64;

/// Which moment of the game a render shows.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Latest,
    Between(f64),
    Ahead(Span),
}

/// What to do when the time `wake` is reached.
#[derive(Clone, Copy)]
enum Then {
    Return,
    FinishUpdate(Span),
    FinishLogic(Option<Draw>),
    StartRender(Draw),
    FinishRender,
    /// `wake` is looked up afresh each time, because a live recording may not have got there yet.
    NextRecorded,
}

pub(crate) struct Processor {
    pub state: State,
    pub log: Log,
    pub workload: Rc<Workload>,
    pub changes: Vec<(Span, Key, i64)>,
    pub checkpoints: Vec<State>,
    keeps_checkpoints: bool,
    /// Restored from a checkpoint, with the loop not yet back at the top of its frame.
    pub resuming: bool,
    pub lag_slot: Option<usize>,
    /// The playhead.
    pub limit: Span,
    pub wake: Span,
    then: Then,
    /// The cost of the work under way on the main thread.
    cost: Span,
    /// A measure of the real work done, so that the host can stop in time.
    pub effort: u64,
}

impl Processor {
    pub(crate) fn new(
        state: State,
        workload: Rc<Workload>,
        changes: Vec<(Span, Key, i64)>,
        recording: Recording,
    ) -> Processor {
        Processor {
            resuming: state.frames_begun > 0,
            limit: Span(-1),
            wake: state.now,
            state,
            log: Log::new(recording),
            workload,
            changes,
            checkpoints: Vec::new(),
            keeps_checkpoints: matches!(recording, Recording::Recent { .. }),
            lag_slot: None,
            then: Then::Return,
            cost: Span::ZERO,
            effort: 0,
        }
    }

    pub(crate) fn wants_checkpoint(&self) -> bool {
        let last = self.checkpoints.last().map_or(Span::ZERO, |checkpoint| checkpoint.now);
        self.keeps_checkpoints && self.state.now - last >= CHECKPOINT_EVERY
    }

    pub(crate) fn checkpoint(&mut self) {
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints.remove(0);
        }
        self.checkpoints.push(self.state.clone());
    }

    /// Goes on with the verb under way. True if it finished by the playhead.
    pub(crate) fn resume(&mut self) -> bool {
        loop {
            if matches!(self.then, Then::NextRecorded) {
                self.wake = self.workload.recorded_start(self.state.frames_begun as usize);
            }
            if self.wake > self.limit {
                return false;
            }
            self.state.now = self.wake;
            self.effort += 1;
            while let Some(&(_, key, value)) =
                self.changes.get(self.state.changes_applied).filter(|change| change.0 < self.wake)
            {
                self.state.settings.0[key as usize] = value;
                self.state.changes_applied += 1;
            }
            self.state.totals.main_busy += std::mem::take(&mut self.cost);
            match std::mem::replace(&mut self.then, Then::Return) {
                Then::Return | Then::NextRecorded | Then::FinishLogic(None) => return true,
                Then::FinishUpdate(dt) => self.finish_update(dt),
                Then::FinishLogic(Some(draw)) => self.render(draw),
                Then::StartRender(draw) => self.start_render(draw),
                Then::FinishRender => self.finish_render(self.wake),
            }
        }
    }

    /// Brings what runs beside the loop up to the playhead: the render thread and the display.
    pub(crate) fn settle(&mut self) {
        self.finish_render(self.limit);
        self.state.display.refresh_until(self.limit, self.state.settings.refresh());
        self.log.trim(self.limit);
    }

    /// The totals at the playhead, counting the time spent so far on unfinished work.
    pub(crate) fn totals(&self) -> Totals {
        let mut totals = self.state.totals;
        if self.cost > Span::ZERO {
            totals.main_busy += self.workload.running_time(self.state.now, self.limit);
        }
        if let Some(frame) = &self.state.rendering {
            totals.render_busy += self.workload.running_time(frame.render_start, self.limit);
        }
        totals
    }

    pub(crate) fn input(&mut self) {
        self.begin_frame();
        let state = &mut self.state;
        let since = std::mem::replace(&mut state.input_read_at, state.now);
        let mut actions: &[(Span, usize)] = &[];
        if self.workload.has_input() {
            state.presses.read(
                self.workload.presses(since, state.now),
                state.settings.choice(Key::Input) == "latch",
            );
            actions = self.workload.actions(since, state.now);
        }
        let context =
            Context::new(&state.settings, state.now, state.totals.game, state.frame.interval);
        state.scene.begin_frame(&context, actions);
    }

    pub(crate) fn update(&mut self, dt: Span) {
        let state = &mut self.state;
        state.last_dt = dt;
        let base = state.settings.span(Key::Update) + state.scene.update_cost(&state.settings);
        let index = state.totals.updates;
        self.work(Activity::Update, base, index, Then::FinishUpdate(dt));
        self.state.frame.update_cost += self.cost;
    }

    /// The work that is done once a frame, whatever the number of updates.
    pub(crate) fn logic(&mut self, then: Option<Draw>) {
        let state = &mut self.state;
        state.logic_done = true;
        let context =
            Context::new(&state.settings, state.now, state.totals.game, state.frame.interval);
        let calls = state.settings.span(Key::CallCost) * state.settings.raw(Key::Scripts);
        let base = calls + state.scene.frame_logic(&context);
        let index = state.frame.index;
        self.effort += state.scene.effort();
        self.work(Activity::Logic, base, index, Then::FinishLogic(then));
    }

    pub(crate) fn render(&mut self, draw: Draw) {
        if self.state.logic_done {
            self.wait(Activity::Wait, self.state.renderer_free, Then::StartRender(draw));
        } else {
            self.logic(Some(draw));
        }
    }

    pub(crate) fn present(&mut self) {
        if self.workload.is_replay() {
            self.then = Then::NextRecorded;
        } else if !self.state.settings.has_render_thread() {
            self.wait(Activity::Wait, self.state.renderer_free, Then::Return);
        }
    }

    pub(crate) fn sleep(&mut self, length: Span) {
        if length > Span::ZERO && !self.workload.is_replay() {
            let timer = self.state.settings.optional_span(Key::Timer).unwrap_or(Span(1));
            let latest = self.state.now + length + timer - Span(1);
            self.wait(Activity::Sleep, latest.whole(timer), Then::Return);
        }
    }

    pub(crate) fn wait_for_refresh(&mut self) {
        let rate = self.state.settings.refresh();
        self.wait(Activity::Wait, rate.beat(rate.beats_by(self.state.now) + 1), Then::Return);
    }

    /// Lets one recorded frame pass undrawn. It still gets its row.
    pub(crate) fn skip_recorded_frame(&mut self) {
        self.begin_frame();
        let (now, totals) = (self.state.now, self.state.totals);
        self.log.frames.push(Frame {
            skipped: true,
            render_start: now,
            end: now,
            totals,
            ..self.state.frame
        });
        self.then = Then::NextRecorded;
    }

    fn begin_frame(&mut self) {
        let state = &mut self.state;
        let interval = state.now - state.frame.start;
        let (index, budget) = (state.frames_begun, state.settings.budget());
        state.frame = Frame {
            index,
            start: state.now,
            interval,
            elapsed: interval,
            budget,
            ..Frame::default()
        };
        state.frames_begun += 1;
        state.logic_done = false;
    }

    fn work(&mut self, activity: Activity, base: Span, index: u64, then: Then) {
        let start = self.state.now;
        self.cost = self.workload.cost(base, &self.state.settings, start, activity as u64, index);
        self.wake = self.workload.finish(start, self.cost);
        self.then = then;
        if self.wake > start || activity == Activity::Update {
            self.log.threads[0].push(Phase { activity, start, end: self.wake });
        }
    }

    fn wait(&mut self, activity: Activity, until: Span, then: Then) {
        self.then = then;
        if until > self.state.now {
            self.wake = self.workload.wake(until);
            self.log.threads[0].push(Phase { activity, start: self.state.now, end: self.wake });
        }
    }

    fn finish_update(&mut self, dt: Span) {
        let state = &mut self.state;
        state.totals.updates += 1;
        state.totals.game += dt;
        state.frame.updates += 1;
        state.tally.longest_step = state.tally.longest_step.max(dt);
        let mut context =
            Context::new(&state.settings, state.now, state.totals.game, state.frame.interval);
        if self.workload.has_input()
            && let Some(response) =
                state.presses.take(state.now, state.settings.choice(Key::Input) == "latch")
        {
            context.pressed = true;
            self.log.responses.push(response);
        }
        state.previous_pose = state.scene.pose();
        let tunnelled = state.scene.update(dt, &context).tunnelled;
        self.log.marks.push(Mark { at: state.now, pose: state.scene.pose(), tunnelled });
    }

    fn start_render(&mut self, draw: Draw) {
        self.finish_render(self.state.now);
        let alpha = self.alpha();
        let replay = self.workload.is_replay();
        let state = &mut self.state;
        let (settings, start, game) = (&state.settings, state.now, state.totals.game);
        let (pose, drawn) = match draw {
            Draw::Latest => (state.scene.pose(), game),
            Draw::Between(alpha) => (
                state.previous_pose.towards(state.scene.pose(), alpha),
                game - state.last_dt.scaled(1.0 - alpha),
            ),
            Draw::Ahead(lag) => (state.scene.pose().ahead(lag), game + lag),
        };
        let pose =
            state.scene.compose(pose, &Context::new(settings, start, game, state.frame.interval));
        let render_cost = self.workload.cost(
            settings.span(Key::Render),
            settings,
            start,
            Activity::Render as u64,
            state.frame.index,
        );
        let end = self.workload.finish(start, render_cost);
        let vsync = if replay { 0 } else { settings.vsync() };
        let refresh = state.display.refresh_for(end, settings.refresh(), vsync);
        let shown = settings.refresh().beat(refresh);
        let (totals, answered) = (state.totals, state.presses.answered);
        state.rendering = Some(Frame {
            render_start: start,
            render_cost,
            end,
            alpha,
            totals,
            answered,
            drawn,
            pose,
            refresh,
            shown: Some(shown),
            ..state.frame
        });
        state.renderer_free = if vsync > 0 { shown } else { end };
        let threaded = settings.has_render_thread() && !replay;
        self.log.threads[usize::from(threaded)].push(Phase {
            activity: Activity::Render,
            start,
            end,
        });
        if !threaded {
            (self.wake, self.then) = (end, Then::FinishRender);
        }
    }

    fn finish_render(&mut self, by: Span) {
        let state = &mut self.state;
        let Some(frame) = state.rendering.take_if(|frame| frame.end <= by) else { return };
        state.totals.render_busy += frame.render_cost;
        state.count(&frame);
        if state.display.accept(frame, state.settings.refresh())
            && let Some(replaced) = self.log.frames.iter_mut().rev().find(|frame| !frame.skipped)
        {
            replaced.shown = None;
        }
        self.log.frames.push(frame);
    }
}
