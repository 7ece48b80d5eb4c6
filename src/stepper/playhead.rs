//! The stepper's state, and keeping its lanes at the playhead.

use super::code_step::Next;
use super::host_clock::HostClock;
use super::incident::{Outcome, Search};
use super::stop_search::StopSearch;
use crate::draw::Moment;
use crate::keys::{Given, Spec};
use crate::report::DEFAULT_DURATION;
use crate::scenario::{LATEST, LaneSettings, Plan, Scenario, lanes_of};
use crate::sim::{Fuel, Recording, Run, Verb};
use crate::time::{Instant, Span};
use crate::view::{Panel, Picture, View, lane_names, varying_keys};
use wasm_bindgen::prelude::wasm_bindgen;

/// A seek that has further than this to go before anything need be logged does without logs until then.
const WORTH_SKIPPING: Span = Span::secs(10);

/// Plays a scenario against `requestAnimationFrame` timestamps.
#[wasm_bindgen]
pub struct Stepper {
    pub(super) plan: Plan,
    pub(super) view: View,
    pub(super) run: Run,
    /// The visitor's own.
    #[cfg(feature = "full")]
    pub(super) code: String,
    /// What a link holds for the page around the picture, which alone reads it.
    #[cfg(feature = "full")]
    pub(super) staging: Vec<(&'static str, String)>,
    /// Where the run should be. It is elsewhere only while a seek is being worked through.
    pub(super) playhead: Instant,
    pub(super) furthest: Instant,
    /// These four follow from the plan and the playhead, and are kept because each frame reads them.
    pub(super) duration: Option<Span>,
    varying: Vec<&'static Spec>,
    given: Given,
    changes_passed: usize,
    /// Grows whenever the settings at the playhead, or the view, may have changed.
    pub(super) revision: usize,
    pub(super) playing: bool,
    /// A change to a run with an end applies to the whole of it, wherever the playhead is.
    pub(super) redoes_runs: bool,
    /// `None` is real time, with slow motion around each hitch.
    pub(super) speed: Option<f64>,
    pub(super) clock: HostClock,
    /// The last host frame ran out of fuel.
    pub(super) strained: bool,
    pub(super) stop_search: Option<StopSearch>,
    /// How the last search for an incident ended, until the playhead moves on.
    pub(super) searched: Option<Outcome>,
    /// The lane whose code is shown, and how many lines before its newest the cursor stands.
    pub(super) code_lane: usize,
    pub(super) lines_back: usize,
    pub(super) inspected: Option<(usize, u64)>,
}

fn recording(view: &View, duration: Option<Span>) -> Recording {
    Recording::Recent { history: view.history(duration), lines: view.panels.contains(&Panel::Code) }
}

impl Stepper {
    pub(super) fn start(plan: Plan, view: View, playhead: Instant) -> Stepper {
        let mut stepper = Stepper {
            run: plan.start(recording(&view, plan.base.duration())),
            #[cfg(feature = "full")]
            code: String::new(),
            #[cfg(feature = "full")]
            staging: Vec::new(),
            plan,
            view,
            playhead: Instant::START,
            furthest: Instant::START,
            duration: None,
            varying: Vec::new(),
            given: Given::default(),
            changes_passed: 0,
            revision: 0,
            playing: false,
            redoes_runs: false,
            speed: Some(1.0),
            clock: HostClock::default(),
            strained: false,
            stop_search: None,
            searched: None,
            code_lane: 0,
            lines_back: 0,
            inspected: None,
        };
        stepper.reread_plan();
        stepper.go_to(playhead);
        stepper
    }

    /// Begins another run.
    pub(super) fn load(&mut self, plan: Plan, playhead: Instant) {
        self.run = plan.start(recording(&self.view, plan.base.duration()));
        #[cfg(feature = "full")]
        if !self.code.is_empty() {
            self.run.open_call_logs();
        }
        self.code_lane = self.code_lane.min(plan.base.given.lanes() - 1);
        (self.inspected, self.playhead, self.furthest) = (None, Instant::START, Instant::START);
        self.set_plan(plan);
        self.go_to(playhead);
    }

    /// The lanes are the caller's to bring in line.
    pub(super) fn set_plan(&mut self, plan: Plan) {
        self.plan = plan;
        #[cfg(feature = "full")]
        self.run.cut_call_logs(self.playhead);
        self.reread_plan();
        self.set_playhead(self.playhead);
        self.stop_search = None;
    }

    fn reread_plan(&mut self) {
        self.duration = self.plan.base.duration();
        self.varying = varying_keys(&self.plan);
        self.reread_settings();
    }

    fn reread_settings(&mut self) {
        self.given = self.plan.given_at(self.playhead);
        self.changes_passed = self.plan.changes_by(self.playhead).len();
        self.revision = self.revision.wrapping_add(1);
    }

    pub(super) fn end(&self) -> Instant {
        self.duration.map_or(LATEST, Instant::at)
    }

    /// The moment that makes the figure's point: the end, or a few seconds into an endless run.
    pub(super) fn outcome(&self) -> Instant {
        Instant::at(self.duration.unwrap_or(DEFAULT_DURATION))
    }

    pub(super) fn has_ended(&self) -> bool {
        self.playhead >= self.end()
    }

    pub(super) fn is_working(&self) -> bool {
        self.stop_search.is_some() || !self.has_arrived()
    }

    fn has_arrived(&self) -> bool {
        self.run.is_at(self.playhead) && !self.is_skipping()
    }

    /// The scenario as it stands at the playhead.
    pub(super) fn current(&self) -> Scenario {
        self.plan.scenario_at(self.playhead)
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = LaneSettings<'_>> {
        lanes_of(&self.given)
    }

    pub(super) fn history(&self) -> Span {
        self.view.history(self.duration)
    }

    pub(super) fn set_playhead(&mut self, time: Instant) {
        self.playhead = time.max(Instant::START).min(self.end());
        self.furthest = self.furthest.max(self.playhead);
        (self.lines_back, self.searched) = (0, None);
        if self.plan.changes_by(self.playhead).len() != self.changes_passed {
            self.reread_settings();
        }
    }

    pub(super) fn go_to(&mut self, time: Instant) {
        self.head_for(time);
        self.work();
    }

    fn head_for(&mut self, time: Instant) {
        self.stop_search = None;
        self.set_playhead(time);
        self.clock.restart();
        if self.playhead < self.run.goal() {
            self.rewind();
        } else {
            self.skip_if_far();
        }
    }

    /// The earliest moment that a picture at the playhead can show.
    fn logs_begin(&self) -> Instant {
        self.playhead - self.history()
    }

    /// Goes back far enough for the way to the playhead to refill the logs.
    pub(super) fn rewind(&mut self) {
        self.run.rewind(self.logs_begin(), recording(&self.view, self.duration));
        self.skip_if_far();
    }

    /// Rewinds if the view or the run's end now needs other logs than the lanes keep.
    pub(super) fn rewind_if_logs_differ(&mut self) {
        if !self.is_skipping() && self.run.recording() != recording(&self.view, self.duration) {
            (self.stop_search, self.lines_back) = (None, 0);
            self.rewind();
        }
    }

    fn skip_if_far(&mut self) {
        if !self.is_skipping() && self.logs_begin() - self.run.goal() > WORTH_SKIPPING {
            self.run.rewind(self.run.goal(), Recording::Checkpoints);
        }
    }

    fn is_skipping(&self) -> bool {
        self.run.recording() == Recording::Checkpoints
    }

    /// Spends one slice of fuel on reaching the playhead, and on any search from there.
    pub(super) fn work(&mut self) {
        let fuel = &mut Fuel::slice();
        while self.is_working() && !fuel.is_low() {
            if self.has_arrived() { self.search_for_stop(fuel) } else { self.approach(fuel) }
        }
    }

    fn approach(&mut self, fuel: &mut Fuel) {
        let logs_begin = self.logs_begin();
        if !self.is_skipping() {
            self.run.advance(self.playhead, fuel);
        } else if self.run.is_at(logs_begin) || self.run.goal() > logs_begin {
            self.run.rewind(logs_begin, recording(&self.view, self.duration));
        } else {
            self.run.advance(logs_begin, fuel);
        }
    }

    fn search_for_stop(&mut self, fuel: &mut Fuel) {
        let (end, has_ended, history) = (self.end(), self.has_ended(), self.history());
        match &mut self.stop_search {
            Some(stop_search @ StopSearch::BeginSearch) => {
                let start = if has_ended { Instant::START } else { self.playhead };
                let scout = self.run.fork(start - history, None);
                *stop_search = StopSearch::FindIncident(Search::new(scout, start, has_ended, end));
            }
            Some(StopSearch::FindIncident(search)) => {
                let Some(outcome) = search.work(fuel) else { return };
                self.stop_search = None;
                if let Outcome::Found(incident) = outcome {
                    self.head_for(incident.at);
                    self.code_lane = incident.lane;
                }
                self.searched = Some(outcome);
            }
            Some(StopSearch::StepCode(code_step)) => {
                let next = code_step.look(&self.run.lane(self.code_lane), end);
                match next {
                    Next::Stop(lines_back) => {
                        (self.stop_search, self.lines_back) = (None, lines_back)
                    }
                    Next::RunTo(time) => self.set_playhead(time),
                }
            }
            None => {}
        }
    }

    pub(crate) fn picture(&self) -> Picture<'_> {
        let settings: Vec<_> = self.settings().collect();
        let shows_code = self.view.panels.contains(&Panel::Code);
        Picture {
            lanes: self.run.lanes().collect(),
            names: lane_names(&settings, &self.varying, &self.view.labels),
            settings,
            moment: Moment { time: self.run.reached(), duration: self.duration },
            view: &self.view,
            varying: &self.varying,
            stepping: shows_code.then(|| (self.code_lane, self.updates_after_cursor())),
            inspected: self.inspected,
            speed: if self.playing { self.speed_now() } else { 0.0 },
        }
    }

    /// Updates that cost nothing finish at the instant they start, so the cursor may stand before them.
    fn updates_after_cursor(&self) -> usize {
        let lane = self.run.lane(self.code_lane);
        let ahead = lane.lines().iter().rev().take(self.lines_back + 1).skip(1);
        ahead.filter(|line| line.verb == Verb::Update).count()
    }
}
