//! A run with a playhead: host timestamps in; pause, speed, seek and step.

mod aim;
mod code;
mod edit;
mod host_clock;
mod incident;
mod inspect;
#[cfg(feature = "tools")]
mod link;
mod status;
#[cfg(feature = "tools")]
mod tools;

use crate::metrics;
use crate::scenario::{Key, Plan, Scenario, ScenarioError};
use crate::sim::{Recording, Run};
use crate::time::Span;
use crate::view::{Panel, Picture, View, varying_keys};
use host_clock::HostClock;
use wasm_bindgen::prelude::wasm_bindgen;

/// The effort allowed in one host frame: a few milliseconds. A heavier run plays slower.
const FRAME_FUEL: u64 = 60_000;
/// The effort allowed in one call that moves the playhead. The rest is done on later host frames.
const SEEK_FUEL: u64 = 600_000;
/// How far back the scrubber of an endless run reaches.
const SCRUB_REACH: Span = Span::secs(60);
/// The playhead's limit, which keeps every time within what a link can say.
const LATEST: Span = Span(crate::scenario::INSTANT.max);

const SLOW_MOTION: f64 = 0.125;
const SLOW_BEFORE: Span = Span::ms(50);
const SLOW_AFTER: Span = Span::ms(90);
/// In a longer hitch only the two ends are slowed.
const SLOW_INSIDE: Span = Span::ms(80);

/// Plays a scenario against `requestAnimationFrame` timestamps.
#[wasm_bindgen]
pub struct Stepper {
    plan: Plan,
    run: Run,
    view: View,
    duration: Option<Span>,
    varying: Vec<Key>,
    /// Where the run should be. It is behind only while a long seek is being worked through.
    playhead: Span,
    furthest: Span,
    playing: bool,
    /// `None` is real time, with slow motion around each hitch.
    speed: Option<f64>,
    clock: HostClock,
    /// The last host frame ran out of fuel.
    strained: bool,
    /// The lane whose code is shown, and how many lines before its newest the cursor stands.
    code_lane: usize,
    lines_back: usize,
    inspected: Option<(usize, u64)>,
}

#[wasm_bindgen]
impl Stepper {
    /// A paused run at time 0.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Stepper, ScenarioError> {
        Ok(Stepper::start(Scenario::parse(scenario)?.into(), View::default()))
    }

    /// Takes one host timestamp in milliseconds. Returns whether it wants another.
    pub fn advance(&mut self, timestamp_ms: f64) -> bool {
        if self.is_seeking() {
            self.run.advance(self.playhead, FRAME_FUEL * 3);
            self.clock.restart();
        } else if self.playing {
            let rate = self.run.lanes[0].read().state.settings.refresh();
            let target = match self.clock.step(timestamp_ms, rate.period()) {
                Some(step) => self.playhead + step.scaled(self.speed_now()),
                // Half a refresh off, the playhead cannot wobble across one.
                None if self.speed_now() == 1.0 => {
                    self.playhead.max(rate.beat(rate.beats_by(self.playhead)) + rate.period() / 2)
                }
                None => self.playhead,
            };
            let target = target.min(self.end());
            self.run.advance(target, FRAME_FUEL);
            self.strained = self.run.time < target;
            self.set_playhead(self.run.time);
        }
        self.playing &= self.is_seeking() || !self.has_ended();
        self.playing || self.is_seeking()
    }

    /// Plays on; at the end of the run, starts it again with the current settings.
    pub fn play(&mut self) {
        if self.has_ended() {
            self.restart();
        }
        self.playing = true;
        self.inspected = None;
        self.clock.restart();
    }

    pub fn pause(&mut self) {
        self.playing = false;
        self.strained = false;
    }

    /// Moves the playhead, forward or back.
    pub fn seek(&mut self, ms: f64) {
        self.go_to(Span::from_ms(ms));
    }

    pub fn playhead(&self) -> f64 {
        self.playhead.as_ms()
    }

    /// The JSON of the report at the playhead.
    pub fn report(&mut self) -> String {
        self.finish_seek();
        metrics::report(&self.run, &self.current(), false)
    }
}

/// For the page's own scripts; not part of the crate's interface.
#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_seeking(&self) -> bool {
        self.run.time < self.playhead
    }

    /// Forgets the last timestamp, after a spell in which none were delivered.
    pub fn restart_clock(&mut self) {
        self.clock.restart();
    }

    /// Gives back the lanes' memory. Nothing but [`Stepper::rebuild`] may be called next.
    pub fn release(&mut self) {
        self.run.lanes = Vec::new();
    }

    pub fn rebuild(&mut self) {
        self.run = Run::new(&self.plan, recording(&self.view, self.duration));
        self.go_to(self.playhead);
    }

    pub fn set_speed(&mut self, speed: Option<f64>) {
        self.speed = speed;
    }

    /// Pauses on the first lane's next display refresh, or its previous one.
    pub fn step_refresh(&mut self, forward: bool) {
        let rate = self.run.lanes[0].read().state.settings.refresh();
        let beat = if forward {
            rate.beats_by(self.playhead) + 1
        } else {
            rate.beats_by((self.playhead - Span(1)).max(Span::ZERO))
        };
        self.pause();
        self.go_to(rate.beat(beat));
    }

    /// Moves to the moment that makes the figure's point: the end, or a few seconds into an endless run.
    pub fn show_outcome(&mut self) {
        self.go_to(self.outcome());
    }
}

impl Stepper {
    fn start(plan: Plan, view: View) -> Stepper {
        let duration = plan.base.duration();
        let mut stepper = Stepper {
            run: Run::new(&plan, recording(&view, duration)),
            varying: varying_keys(&plan),
            plan,
            view,
            duration,
            playhead: Span::ZERO,
            furthest: Span::ZERO,
            playing: false,
            speed: Some(1.0),
            clock: HostClock::default(),
            strained: false,
            code_lane: 0,
            lines_back: 0,
            inspected: None,
        };
        stepper.go_to(Span::ZERO);
        stepper
    }

    fn end(&self) -> Span {
        self.duration.unwrap_or(LATEST)
    }

    fn outcome(&self) -> Span {
        self.duration.unwrap_or(crate::DEFAULT_DURATION)
    }

    fn has_ended(&self) -> bool {
        self.playhead >= self.end()
    }

    fn speed_now(&self) -> f64 {
        let near = |hitch: &std::ops::Range<Span>| {
            let (to_start, to_end) = (hitch.start - self.playhead, hitch.end - self.playhead);
            to_start < SLOW_BEFORE && (-to_start < SLOW_INSIDE || to_end < SLOW_INSIDE)
        };
        let at_hitch = || {
            self.run.workload.hitches_after(self.playhead - SLOW_AFTER).first().is_some_and(near)
        };
        self.speed.unwrap_or_else(|| if at_hitch() { SLOW_MOTION } else { 1.0 })
    }

    /// The scenario as it stands at the playhead.
    fn current(&self) -> Scenario {
        self.plan.scenario_at(self.playhead).tidied()
    }

    fn set_playhead(&mut self, time: Span) {
        self.playhead = time.clamp(Span::ZERO, self.end());
        self.furthest = self.furthest.max(self.playhead);
        self.lines_back = 0;
    }

    fn go_to(&mut self, time: Span) {
        self.set_playhead(time);
        self.clock.restart();
        if self.playhead < self.run.time {
            self.replay();
        } else {
            self.run.advance(self.playhead, SEEK_FUEL);
        }
    }

    /// Runs up to the playhead again under the current plan, from far enough back to refill the log.
    fn replay(&mut self) {
        self.varying = varying_keys(&self.plan);
        let from = self.playhead - self.view.history(self.duration);
        self.run.rewind(from, &self.plan, recording(&self.view, self.duration));
        self.run.advance(self.playhead, SEEK_FUEL);
    }

    fn finish_seek(&mut self) {
        if self.is_seeking() {
            self.run.advance(self.playhead, u64::MAX);
        }
    }

    pub(crate) fn picture(&self) -> Picture<'_> {
        Picture {
            run: &self.run,
            view: &self.view,
            duration: self.duration,
            varying: &self.varying,
            stepping: self
                .view
                .panels
                .contains(&Panel::Code)
                .then(|| (self.code_lane, self.updates_after_cursor())),
            inspected: self.inspected,
        }
    }
}

fn recording(view: &View, duration: Option<Span>) -> Recording {
    Recording::Recent { history: view.history(duration), lines: view.panels.contains(&Panel::Code) }
}
