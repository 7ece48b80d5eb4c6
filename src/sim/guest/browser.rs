//! The browser that a visitor's own code runs in: its clocks, and when its callbacks come.
//! Time passes here at once, and every call is written down for a lane to play back.

use super::call_log::{Call, CallKind, Caller};
use super::lost_time::{Burst, LostTime};
use super::tab::{TabState, WakeReason, next_change};
use crate::sim::history::log::{Log, Recording};
use crate::sim::machine::clock::PAGE_AGE;
use crate::sim::machine::fuel::Fuel;
use crate::sim::machine::processor::Processor;
use crate::sim::machine::state::State;
use crate::sim::timing::{Timing, Workload};
use crate::sim::world::node::NodeSetup;
use crate::time::{Instant, Span};
use std::rc::Rc;

const HIDDEN_TIMERS_EVERY: Span = Span::secs(1);
/// Chromium takes about this long from a refresh to its callbacks, so their timestamp is already in the past.
const DISPATCH_DELAY: Span = Span(500_000);

/// How far the frame has got.
#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Drawn,
    Updating,
    /// The thread has rested since its updates, whose callback began then.
    Suspended(Instant),
}

#[derive(Clone, Copy, Default)]
struct Page {
    tab: TabState,
    /// The first refresh, or recorded frame, that has had no animation callbacks.
    next_frame: i64,
    /// The refresh that the latest of them were for.
    frame_time: Instant,
    timers_ran: Instant,
    caller: Caller,
    progress: Progress,
    burst: Burst,
    lost_time: LostTime,
}

/// The callbacks for one refresh, or for one recorded frame.
#[derive(Clone, Copy)]
struct AnimationFrame {
    number: i64,
    time: Instant,
    runs_at: Instant,
}

/// A browser between two callbacks.
#[derive(Clone)]
pub(crate) struct BrowserSnapshot(State, Page);

pub(crate) struct Browser {
    processor: Processor,
    page: Page,
    calls: Vec<Call>,
    /// The place among them of the callback's first line, until it has begun a frame.
    first_line: Option<usize>,
}

impl Browser {
    /// A snapshot must be from a run that was the same up to there.
    pub(crate) fn new(
        setup: NodeSetup,
        workload: Workload,
        from: Option<BrowserSnapshot>,
    ) -> Browser {
        let start =
            || BrowserSnapshot(State::new(workload.timing.fit(setup.config)), Page::default());
        let BrowserSnapshot(state, page) = from.unwrap_or_else(start);
        let log = Log::new(Recording::Nothing);
        let mut processor = Processor::new(state, Rc::new(workload), setup.changes, log);
        processor.playhead = Instant::NEVER;
        Browser { processor, page, calls: Vec::new(), first_line: None }
    }

    pub(crate) fn snapshot(&self) -> BrowserSnapshot {
        BrowserSnapshot(self.processor.state.clone(), self.page)
    }

    pub(crate) fn now(&self) -> Instant {
        self.processor.state.now
    }

    /// What `performance.now()` gives. A recording has the times that its game read, so nothing is added to those.
    pub(crate) fn performance_now(&self) -> f64 {
        let delay = if self.timing().knows_costs() { DISPATCH_DELAY } else { Span::ZERO };
        self.read_clock(self.now() + delay)
    }

    /// What animation callbacks are given.
    pub(crate) fn frame_timestamp(&self) -> f64 {
        self.read_clock(self.page.frame_time)
    }

    fn read_clock(&self, time: Instant) -> f64 {
        (self.processor.state.config.read_clock(time) + PAGE_AGE).as_ms()
    }

    pub(crate) fn tick_rate(&self) -> f64 {
        self.processor.state.config.tick.hz()
    }

    pub(crate) fn seed(&self) -> u32 {
        self.processor.state.config.seed
    }

    pub(crate) fn calls_made(&self) -> u64 {
        self.processor.state.calls_made
    }

    /// Those made since it was last asked.
    pub(crate) fn take_calls(&mut self) -> Vec<Call> {
        self.first_line = None;
        std::mem::take(&mut self.calls)
    }

    pub(crate) fn update(&mut self, line: u32, step: Span) {
        self.enter_frame(line);
        let burst = &mut self.page.burst;
        burst.updates += 1;
        burst.gained += step;
        burst.longest_step = burst.longest_step.max(step);
        self.call(line, CallKind::Update(step));
    }

    pub(crate) fn render(&mut self, line: u32, alpha: Option<f64>) {
        self.enter_frame(line);
        self.page.progress = Progress::Drawn;
        self.page.burst.has_full_alpha = alpha >= Some(1.0);
        // Before the first update there is only one state to draw.
        let has_updated = self.processor.state.totals.updates > 0;
        self.call(line, CallKind::Render(alpha.filter(|_| has_updated)));
    }

    /// A line of the code has run.
    pub(crate) fn trace_line(&mut self, line: u32) {
        self.first_line = self.first_line.or(Some(self.calls.len()));
        self.call(line, CallKind::Line);
    }

    pub(crate) fn trace_numbers(&mut self, numbers: Box<[f64]>) {
        self.call(0, CallKind::Numbers(numbers));
    }

    /// A frame has all the updates since the last render, and starts with the callback that draws it.
    fn enter_frame(&mut self, line: u32) {
        let (first_line, caller) = (self.first_line.take(), self.page.caller);
        match (std::mem::replace(&mut self.page.progress, Progress::Updating), first_line) {
            (Progress::Updating, _) => {}
            (Progress::Suspended(began), _) => {
                self.call(0, CallKind::Restart(caller, self.now() - began))
            }
            (Progress::Drawn, None) => self.call(line, CallKind::Input(caller)),
            // No time has passed since that line, so the frame may as well begin there.
            (Progress::Drawn, Some(place)) => {
                self.calls[place].kind = CallKind::Input(caller);
                self.processor.input();
                self.finish_call();
            }
        }
    }

    fn call(&mut self, line: u32, kind: CallKind) {
        let call = Call { at: self.now(), line, kind };
        self.processor.begin(&call);
        self.calls.push(call);
        self.finish_call();
    }

    fn finish_call(&mut self) {
        self.processor.fuel = Fuel::slice();
        while !self.processor.resume() {
            self.processor.fuel = Fuel::slice();
        }
    }

    /// Lets the thread rest until there is a callback to run. `timer` is when the earliest is due.
    pub(crate) fn wait(&mut self, wants_frame: bool, timer: Option<Instant>) -> WakeReason {
        self.end_callbacks();
        let reason = self.rest(wants_frame, timer);
        self.page.caller = match reason {
            WakeReason::Frame => Caller::AnimationFrame,
            WakeReason::Timers => Caller::Timer,
            _ => Caller::Other,
        };
        self.page.burst = Burst { began: self.now(), ..Burst::default() };
        reason
    }

    fn end_callbacks(&mut self) {
        self.first_line = None;
        let Page { progress, burst, lost_time, .. } = &mut self.page;
        if *progress == Progress::Updating {
            *progress = Progress::Suspended(burst.began);
        }
        if burst.updates > 0 {
            let lost = lost_time.count(*burst, &self.processor.state.config);
            if lost != Span::ZERO {
                self.call(0, CallKind::Discard(lost));
            }
        }
    }

    fn rest(&mut self, wants_frame: bool, timer: Option<Instant>) -> WakeReason {
        loop {
            let (now, tab) = (self.now(), &self.processor.workload.tab);
            if let Some(event) = self.page.tab.next_event(tab, now) {
                return event;
            }
            let frame = self.next_frame().filter(|_| wants_frame && !self.page.tab.is_hidden);
            let timer = timer.and_then(|due| self.timer_fires(due));
            let is_timer_due = timer.is_some_and(|at| at <= now);
            // On a busy thread, frames and timers take turns.
            let is_timers_turn = is_timer_due && self.page.caller == Caller::AnimationFrame;
            if let Some(frame) = frame.filter(|frame| frame.runs_at == now && !is_timers_turn) {
                (self.page.next_frame, self.page.frame_time) = (frame.number + 1, frame.time);
                return WakeReason::Frame;
            }
            if is_timer_due {
                self.page.timers_ran = now;
                return WakeReason::Timers;
            }
            let wakes = [frame.map(|frame| frame.runs_at), timer, next_change(tab, now)];
            match wakes.into_iter().flatten().min() {
                Some(until) => self.call(0, CallKind::Wait(until)),
                None => return WakeReason::Never,
            }
        }
    }

    /// A refresh that has passed with no callbacks gets them as soon as the thread is free, and the GPU has room.
    fn next_frame(&self) -> Option<AnimationFrame> {
        let (timing, rate) = (self.timing(), &self.processor.state.config.refresh);
        if timing.knows_costs() {
            let free = self.now().max(self.processor.state.renderer.release.renderer);
            let number = self.page.next_frame.max(rate.beats_by(free));
            let time = rate.beat(number);
            return Some(AnimationFrame { number, time, runs_at: time.max(free) });
        }
        let number = self.page.next_frame.max(timing.frames_before(self.now()) as i64);
        let time = timing.frame_start(number as u64)?;
        Some(AnimationFrame { number, time, runs_at: time })
    }

    /// In a replay the thread is free only as a recorded frame starts.
    fn timer_fires(&self, due: Instant) -> Option<Instant> {
        let timing = self.timing();
        if !timing.knows_costs() {
            return timing.frame_start(timing.frames_before(due));
        }
        let due = self.processor.state.config.timer.map_or(due, |timer| due.rounded_up(timer));
        let allowed = self.page.timers_ran + HIDDEN_TIMERS_EVERY;
        Some(if self.page.tab.is_hidden { due.max(allowed) } else { due })
    }

    fn timing(&self) -> &Timing {
        &self.processor.workload.timing
    }
}
