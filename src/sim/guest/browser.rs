//! The browser that a visitor's own code runs in: its clocks, and when its callbacks come.
//! Time passes here at once, and every call is written down for a lane to play back.

use super::call_log::{Call, CallKind};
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

/// What ends a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WakeReason {
    Frame,
    Timers,
    Hidden,
    Shown,
    Never,
}

#[derive(Clone, Copy, Default)]
struct Page {
    is_hidden: bool,
    /// The first refresh, or recorded frame, that has had no animation callbacks.
    next_frame: i64,
    timers_ran: Instant,
    /// Something has been updated since the last render.
    is_in_frame: bool,
    has_updated: bool,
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

    /// What `performance.now()` gives.
    pub(crate) fn timestamp(&self) -> f64 {
        (self.processor.state.config.read_clock(self.now()) + PAGE_AGE).as_ms()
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

    /// A frame begins with the callback that first updates or renders after the last render.
    pub(crate) fn call(&mut self, line: u32, kind: CallKind) {
        self.page.has_updated |= matches!(kind, CallKind::Update(_));
        let kind = match kind {
            // Before the first update there is only one state to draw.
            CallKind::Render(_) if !self.page.has_updated => CallKind::Render(None),
            other => other,
        };
        match kind {
            CallKind::Update(_) | CallKind::Render(_) => {
                if !self.page.is_in_frame {
                    self.begin_frame(line);
                }
                self.page.is_in_frame = matches!(kind, CallKind::Update(_));
                self.first_line = None;
            }
            CallKind::Line => self.first_line = self.first_line.or(Some(self.calls.len())),
            CallKind::Wait(_) => self.first_line = None,
            _ => {}
        }
        let call = Call { at: self.now(), line, kind };
        self.processor.begin(&call);
        self.calls.push(call);
        self.finish_call();
    }

    fn begin_frame(&mut self, line: u32) {
        let Some(place) = self.first_line else { return self.call(line, CallKind::Input) };
        // No time has passed since that line, so the frame may as well begin there.
        self.calls[place].kind = CallKind::Input;
        self.processor.input();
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
        self.first_line = None;
        loop {
            let now = self.now();
            let stall = self.processor.workload.tab.hidden.stalls_after(now).first();
            let is_hidden = stall.is_some_and(|stall| stall.start <= now);
            let change = stall.map(|stall| if is_hidden { stall.end } else { stall.start });
            if is_hidden != std::mem::replace(&mut self.page.is_hidden, is_hidden) {
                return if is_hidden { WakeReason::Hidden } else { WakeReason::Shown };
            }
            let frame = self.next_frame().filter(|_| wants_frame && !is_hidden);
            if let Some((number, _)) = frame.filter(|(_, at)| *at == now) {
                self.page.next_frame = number + 1;
                return WakeReason::Frame;
            }
            let timer = timer.and_then(|due| self.timer_fires(due));
            if timer.is_some_and(|at| at <= now) {
                self.page.timers_ran = now;
                return WakeReason::Timers;
            }
            match [frame.map(|(_, at)| at), timer, change].into_iter().flatten().min() {
                Some(until) => self.call(0, CallKind::Wait(until)),
                None => return WakeReason::Never,
            }
        }
    }

    /// The number and time of the next one that finds the thread free, and the GPU not too far behind.
    fn next_frame(&self) -> Option<(i64, Instant)> {
        let (timing, rate) = (self.timing(), &self.processor.state.config.refresh);
        if timing.knows_costs() {
            let free = self.now().max(self.processor.state.renderer.release.renderer);
            let passed = rate.beats_by((free - Span::NANOSECOND).max(Instant::START));
            let number = self.page.next_frame.max(passed + 1);
            return Some((number, rate.beat(number)));
        }
        let number = self.page.next_frame.max(timing.frames_before(self.now()) as i64);
        Some((number, timing.frame_start(number as u64)?))
    }

    /// In a replay the thread is free only as a recorded frame starts.
    fn timer_fires(&self, due: Instant) -> Option<Instant> {
        let timing = self.timing();
        if !timing.knows_costs() {
            return timing.frame_start(timing.frames_before(due));
        }
        let due = self.processor.state.config.timer.map_or(due, |timer| due.rounded_up(timer));
        let allowed = self.page.timers_ran + HIDDEN_TIMERS_EVERY;
        Some(if self.page.is_hidden { due.max(allowed) } else { due })
    }

    fn timing(&self) -> &Timing {
        &self.processor.workload.timing
    }
}
