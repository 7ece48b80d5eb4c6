//! Playing, pausing and seeking. Each call does at most one slice of work, unless it says otherwise.

use super::playhead::Stepper;
use super::stop_search::StopSearch;
use crate::number::{readable, rounded};
use crate::refusal::{Checked, ScenarioError, refuse};
use crate::report::report;
use crate::scenario::{LATEST, Plan, millions};
use crate::sim::{Fuel, Recording, Run};
use crate::time::{Instant, Span};
use crate::view::View;
use std::ops::Range;
use wasm_bindgen::prelude::wasm_bindgen;

const SLOW_MOTION: f64 = 0.125;
const SLOW_BEFORE: Span = Span::ms(50);
const SLOW_AFTER: Span = Span::ms(90);
/// In a longer hitch only the two ends are slowed.
const SLOW_INSIDE: Span = Span::ms(80);

/// The work that a seek in an endless run may set out on: a minute or two.
const MOST_STEPS_IN_A_SEEK: f64 = 500e6;
/// A caller that needs its answer at once may hold the page for this much: an hour of an ordinary figure.
const MOST_STEPS_AT_ONCE: f64 = 10e6;
/// The estimate knows nothing of a loop's debts, so the real work is counted too.
const MOST_SLICES_AT_ONCE: u32 = 600;

#[wasm_bindgen]
impl Stepper {
    /// A paused run at time 0.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Stepper, ScenarioError> {
        Ok(Stepper::start(Plan::parse(scenario)?, View::default(), Instant::START))
    }

    /// Takes one host timestamp in milliseconds. Returns whether it wants another.
    pub fn advance(&mut self, timestamp_ms: f64) -> bool {
        if self.is_working() {
            self.work();
            self.clock.restart();
        } else if self.playing {
            let target = self.next_playhead(timestamp_ms).min(self.end());
            self.run.advance(target, &mut Fuel::slice());
            self.strained = !self.run.is_at(target);
            self.set_playhead(self.run.goal());
        }
        self.playing &= self.is_working() || !self.has_ended();
        self.playing || self.is_working()
    }

    /// Plays on; at the end of the run, plays the same run again, changes included.
    pub fn play(&mut self) {
        if self.has_ended() {
            self.load(self.plan.clone(), Instant::START);
        }
        (self.playing, self.inspected, self.stop_search) = (true, None, None);
        self.clock.restart();
    }

    pub fn pause(&mut self) {
        (self.playing, self.strained) = (false, false);
    }

    /// Moves the playhead, forward or back; a long way is worked through by later calls to
    /// [`Stepper::advance`]. Refuses a moment of an endless run that is out of reach.
    #[wasm_bindgen(js_name = seek)]
    pub fn try_seek(&mut self, ms: f64) -> Result<(), ScenarioError> {
        let time = Instant::at(Span::from_ms(ms));
        if self.duration.is_none() && time > self.furthest {
            self.check_reach(time)?;
        }
        self.go_to(time);
        Ok(())
    }

    pub fn playhead(&self) -> f64 {
        self.playhead.as_ms()
    }
}

impl Stepper {
    /// As [`Stepper::try_seek`], except that a refusal only leaves the playhead where it is.
    pub fn seek(&mut self, ms: f64) {
        let _ = self.try_seek(ms);
    }

    /// The JSON of the report at the playhead. It first finishes any seek, however long.
    pub fn report(&mut self) -> String {
        while self.is_working() {
            self.work();
            #[cfg(feature = "full")]
            self.run.give_up_on_code();
        }
        let current = self.current();
        report(&self.run, &current, &current.pairs(), self.view.verdict, false)
    }
}

/// For the page's own scripts; not part of the crate's interface.
#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// As [`Stepper::report`], but refuses to finish a seek that would hold the page for long.
    #[wasm_bindgen(js_name = report)]
    pub fn report_promptly(&mut self) -> Result<String, ScenarioError> {
        let ahead = self.run.reached()..self.playhead;
        if self.is_working() && self.plan.work(ahead).steps <= MOST_STEPS_AT_ONCE {
            (0..MOST_SLICES_AT_ONCE).for_each(|_| self.work());
        }
        self.check_arrived()?;
        Ok(self.report())
    }

    /// Whether the lanes have yet to reach the playhead, or the playhead has yet to be found.
    pub fn is_seeking(&self) -> bool {
        self.is_working()
    }

    /// Does one more slice of a seek. Returns whether more is left.
    pub fn seek_on(&mut self) -> bool {
        self.work();
        self.is_working()
    }

    /// Gives up a seek, and pauses where the lanes have got to.
    pub fn stop_seeking(&mut self) {
        self.pause();
        if self.furthest == self.playhead {
            self.furthest = self.run.reached();
        }
        self.go_to(self.run.reached());
    }

    /// Forgets the last timestamp, after a spell in which none were delivered.
    pub fn restart_clock(&mut self) {
        self.clock.restart();
    }

    /// Gives back the lanes' memory. What is left is a run that has yet to reach its playhead.
    pub fn release(&mut self) {
        self.stop_search = None;
        self.run.rewind(Instant::START, Recording::Checkpoints);
    }

    /// With none, real time with slow motion around each hitch.
    pub fn set_speed(&mut self, speed: Option<f64>) -> Result<(), ScenarioError> {
        if speed.is_some_and(|speed| !(0.01..=10.0).contains(&speed)) {
            refuse!("playback: a speed must be from 1/100 to 10.");
        }
        self.speed = speed;
        Ok(())
    }

    /// Pauses on the first lane's next display refresh, or its previous one.
    pub fn step_refresh(&mut self, forward: bool) {
        let rate = self.run.lane(0).config().refresh;
        let beat = if forward {
            rate.beats_by(self.playhead) + 1
        } else {
            rate.beats_by((self.playhead - Span::NANOSECOND).max(Instant::START))
        };
        self.pause();
        self.go_to(rate.beat(beat));
    }

    /// Moves to the end, or a few seconds into an endless run.
    pub fn show_outcome(&mut self) {
        self.go_to(self.outcome());
    }

    /// Pauses on the next event of the scene, dropped frame or burst of updates, and opens that lane's
    /// code. From the end of a run it starts at the beginning. The transport's notice says what it found.
    pub fn next_incident(&mut self) {
        self.pause();
        (self.stop_search, self.searched) = (Some(StopSearch::BeginSearch), None);
        self.work();
    }
}

impl Stepper {
    fn next_playhead(&mut self, timestamp_ms: f64) -> Instant {
        let rate = self.run.lane(0).config().refresh;
        match self.clock.step(timestamp_ms, rate.period()) {
            Some(step) => self.playhead + step.scaled(self.speed_now()),
            // Half a refresh off, the playhead cannot wobble across one.
            None if self.speed_now() == 1.0 => {
                self.playhead.max(rate.beat(rate.beats_by(self.playhead)) + rate.period() / 2)
            }
            None => self.playhead,
        }
    }

    pub(super) fn speed_now(&self) -> f64 {
        self.speed_when(self.playhead)
    }

    pub(super) fn speed_when(&self, time: Instant) -> f64 {
        let near = |stall: &Range<Instant>| {
            let (to_start, to_end) = (stall.start - time, stall.end - time);
            to_start < SLOW_BEFORE && (-to_start < SLOW_INSIDE || to_end < SLOW_INSIDE)
        };
        let next_stall = || self.run.timing().stalls_after(time - SLOW_AFTER).first();
        self.speed.unwrap_or_else(|| if next_stall().is_some_and(near) { SLOW_MOTION } else { 1.0 })
    }

    fn check_reach(&self, time: Instant) -> Checked<()> {
        if time > LATEST {
            refuse!(
                "This run has no end, and no seek reaches past 30 days. Give it a duration, or seek to an earlier time."
            );
        }
        let steps = self.plan.work(self.run.reached()..time).steps;
        if steps > MOST_STEPS_IN_A_SEEK {
            refuse!(
                "Reaching {0} is about {1} million steps of work. The most for one seek is {2} million: seek to an earlier time.",
                readable(time.since_start()),
                millions(steps),
                millions(MOST_STEPS_IN_A_SEEK)
            );
        }
        Ok(())
    }

    /// Refuses while the lanes are not at the playhead.
    pub(super) fn check_arrived(&self) -> Checked<()> {
        if self.is_working() {
            let (run, goal) = self.under_way();
            let seconds = |time: Instant| rounded(time.since_start().as_secs(), 3) + " s";
            refuse!(
                "The run is still being simulated, and has reached {0} of {1}. Wait for it, or go to an earlier time.",
                seconds(run.reached()),
                seconds(goal)
            );
        }
        Ok(())
    }

    /// The lanes that a seek is moving, and where to.
    pub(super) fn under_way(&self) -> (&Run, Instant) {
        match &self.stop_search {
            Some(StopSearch::FindIncident(search)) => (&search.scout, search.until),
            _ => (&self.run, self.playhead),
        }
    }
}
