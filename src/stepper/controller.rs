//! The stepper itself. It passes each command to the part that owns it, and keeps the parts in step.
//!
//! Each call does at most one slice of work, unless it says otherwise. A refused command changes nothing.

use super::code_cursor::CodeCursor;
use super::code_step::StepBy;
use super::edits::{Edit, Editor, with_action};
use super::frame_picker::FramePicker;
use super::hitch::{WithHitch, with_hitch};
use super::incident_search::Outcome;
use super::incidents::{IncidentFinder, last_failure, lines_back_to};
use super::link::PageFields;
use super::playback::Playback;
use super::playhead::Playhead;
use super::view_state::ViewState;
use crate::draw::Marker;
use crate::keys::Choice;
use crate::number::rounded;
use crate::refusal::{Checked, ScenarioError, normalised, refuse};
use crate::report::report;
use crate::scenario::{Plan, PlayerAction, Scenario, read_instant, split_pairs};
use crate::sim::{Fuel, Run};
use crate::time::{Instant, Span};
use crate::view::{CODE, Picture, TIMELINE, View, read_labels};

/// A caller that needs its answer at once may hold the page for this much: an hour of an ordinary figure.
const MOST_STEPS_AT_ONCE: f64 = 10e6;
/// The estimate knows nothing of a loop's debts, so the real work is counted too.
const MOST_SLICES_AT_ONCE: u32 = 600;

/// Plays a scenario against `requestAnimationFrame` timestamps.
pub struct Stepper {
    pub(super) playhead: Playhead,
    pub(super) playback: Playback,
    pub(super) view: ViewState,
    pub(super) cursor: CodeCursor,
    pub(super) incidents: IncidentFinder,
    pub(super) picker: FramePicker,
    editor: Editor,
    /// What lanes with `loop=yours` run.
    pub(super) code: String,
    pub(super) page_fields: PageFields,
}

impl Stepper {
    /// A paused run at time 0.
    pub fn new(scenario: &str) -> Result<Stepper, ScenarioError> {
        Ok(Stepper::start(Plan::parse(scenario)?, View::default(), Instant::START))
    }

    /// Takes one host timestamp in milliseconds. Returns whether it wants another.
    pub fn advance(&mut self, timestamp_ms: f64) -> bool {
        if self.is_seeking() {
            self.work();
            self.playback.restart_clock();
        } else if self.playback.is_playing() {
            self.playback.advance(&mut self.playhead, timestamp_ms);
            self.forget_place();
        }
        if !self.is_seeking() && self.playhead.has_ended() {
            self.playback.set_playing(false);
        }
        self.playback.is_playing() || self.is_seeking()
    }

    /// Plays on; at the end of the run, plays the same run again, changes included.
    pub fn play(&mut self) {
        if self.playhead.has_ended() {
            self.load(self.playhead.plan().clone(), Instant::START);
        }
        self.cancel_searches();
        self.picker = FramePicker::default();
        self.playback.set_playing(true);
        self.playback.restart_clock();
    }

    pub fn pause(&mut self) {
        self.playback.pause();
    }

    /// Moves the playhead, forward or back; a long way is worked through by later calls to
    /// [`Stepper::advance`]. Refuses a moment of an endless run that is out of reach.
    pub fn try_seek(&mut self, ms: f64) -> Result<(), ScenarioError> {
        let time = Instant::at(Span::from_ms(ms));
        self.playhead.check_reach(time)?;
        self.go_to(time);
        Ok(())
    }

    /// As [`Stepper::try_seek`], except that a refusal only leaves the playhead where it is.
    pub fn seek(&mut self, ms: f64) {
        let _ = self.try_seek(ms);
    }

    /// In milliseconds.
    pub fn playhead(&self) -> f64 {
        self.playhead.time().as_ms()
    }

    /// Sets `key=value` pairs for one lane, or for all. Live keys change from the playhead on; any
    /// other starts the run again. At the end of a run, the whole of it is done over to the same end.
    pub fn edit(&mut self, pairs: &str, lane: Option<usize>) -> Result<(), ScenarioError> {
        self.change_to(self.playhead.scenario().edited(pairs, lane)?)
    }

    /// The JSON of the report at the playhead. It first finishes any seek, however long.
    pub fn report(&mut self) -> String {
        while self.seek_on() {
            self.playhead.run().give_up_on_code();
        }
        let (scenario, topic) = (self.playhead.scenario(), self.view.get().verdict);
        report(self.playhead.run(), &scenario, &scenario.pairs(), topic, None)
    }
}

/// Moving the playhead, for the page's own scripts.
#[doc(hidden)]
impl Stepper {
    /// As [`Stepper::report`], but refuses to finish a seek that would hold the page for long.
    pub fn report_promptly(&mut self) -> Checked<String> {
        let ahead = self.playhead.run().reached()..self.playhead.time();
        if self.is_seeking() && self.playhead.plan().work(ahead).steps <= MOST_STEPS_AT_ONCE {
            (0..MOST_SLICES_AT_ONCE).for_each(|_| self.work());
        }
        self.require_picture()?;
        Ok(self.report())
    }

    /// Refuses during a seek, when the lanes are not at one time.
    pub fn require_picture(&self) -> Checked<()> {
        if let Some((run, goal)) = self.seek_under_way() {
            let seconds = |time: Instant| rounded(time.since_start().as_secs(), 3) + " s";
            refuse!(
                "The run is still being simulated, and has reached {0} of {1}. Wait for it, or go to an earlier time.",
                seconds(run.reached()),
                seconds(goal)
            );
        }
        Ok(())
    }

    /// Whether the lanes have yet to reach the playhead, or the playhead has yet to be found.
    pub fn is_seeking(&self) -> bool {
        self.cursor.is_stepping() || self.incidents.is_searching() || !self.playhead.has_arrived()
    }

    /// Does one more slice of a seek. Returns whether more is left.
    pub fn seek_on(&mut self) -> bool {
        self.work();
        self.is_seeking()
    }

    /// Gives up a seek, and pauses where the lanes have got to.
    pub fn stop_seeking(&mut self) {
        self.pause();
        let reached = self.playhead.abandon_seek();
        self.go_to(reached);
    }

    /// Seeks to `ms`, or to the outcome. Refuses if that is more work than a run with an end may be.
    pub fn seek_within_limits(&mut self, ms: Option<f64>) -> Checked<()> {
        let time = ms.map_or(self.playhead.outcome(), |ms| Instant::at(Span::from_ms(ms)));
        let time = time.min(self.playhead.end());
        self.playhead.plan().work(Instant::START..time).check(time.since_start(), false)?;
        self.go_to(time);
        Ok(())
    }

    /// Goes to a [`Stepper::moment`]. As with a link's, none is too far away.
    pub fn open_at(&mut self, text: &str) -> Checked<()> {
        self.go_to(self.read_moment("at", text)?);
        Ok(())
    }

    /// A time or `end`, in ms. `subject` is what a refusal calls the place where `text` was found.
    pub fn moment(&self, subject: &str, text: &str) -> Checked<f64> {
        Ok(self.read_moment(subject, text)?.as_ms())
    }

    /// Moves to the end, or a few seconds into an endless run.
    pub fn show_outcome(&mut self) {
        self.go_to(self.playhead.outcome());
    }

    /// Pauses on the first lane's next display refresh, or its previous one.
    pub fn step_refresh(&mut self, forward: bool) {
        let (rate, time) = (self.playhead.run().lane(0).config().refresh, self.playhead.time());
        let refresh = match forward {
            true => rate.beats_by(time) + 1,
            false => rate.beats_by((time - Span::NANOSECOND).max(Instant::START)),
        };
        self.pause();
        self.go_to(rate.beat(refresh));
    }

    /// Pauses on the next or previous `"line"`, `"update"` or `"frame"` of the lane whose code is open.
    pub fn step_code(&mut self, by: &str, forward: bool) -> Checked<()> {
        let by = StepBy::read("step", by)?;
        if !self.view.shows_code() {
            refuse!("step: the code panel is not open.");
        }
        self.pause();
        if self.is_seeking() {
            return Ok(());
        }
        if forward {
            self.cursor.begin_step(by, self.playhead.time());
            self.incidents = IncidentFinder::Idle;
            self.work();
        } else if let Some((time, cursor)) = self.cursor.before(by, &self.playhead) {
            self.go_to(time);
            self.cursor = cursor;
        }
        Ok(())
    }

    /// Pauses on the next event of the scene, dropped frame or burst of updates, and opens that lane's
    /// code. From the end of a run it starts at the beginning. The transport says what it found.
    /// If that was nothing, and it offers the last incident, the next call goes back to that.
    pub fn next_incident(&mut self) {
        self.pause();
        self.cursor.cancel_step();
        match self.incidents.offer() {
            Some(last) => self.stop_on(Outcome::Found(last)),
            None => self.incidents = IncidentFinder::Waiting,
        }
        self.work();
    }

    /// Pauses on the latest failure, if there is one, with the timeline and that lane's code open.
    pub fn show_failure(&mut self) {
        let Some(failure) = last_failure(&self.playhead) else { return };
        self.pause();
        self.view.edit().show(TIMELINE);
        self.view.edit().show(CODE);
        self.refresh_logs();
        self.stop_on(Outcome::Found(failure));
        self.work();
        if !self.is_seeking() {
            self.cursor = self.cursor.back_by(lines_back_to(failure, self.playhead.run()));
        }
    }

    /// Forgets the last timestamp, after a time in which none were delivered.
    pub fn restart_clock(&mut self) {
        self.playback.restart_clock();
    }

    /// With none, real time with slow motion around each hitch.
    pub fn set_speed(&mut self, speed: Option<f64>) -> Checked<()> {
        self.playback.set_speed(speed)
    }

    /// Gives back the lanes' memory. What is left is a run that has yet to reach its playhead.
    pub fn release(&mut self) {
        self.cancel_searches();
        self.playhead.release();
    }
}

/// Changing the run, for the page's own scripts.
#[doc(hidden)]
impl Stepper {
    /// As [`Stepper::edit`], for a step or a time as an engine writes it: a bare number is seconds.
    pub fn edit_in_seconds(&mut self, key: &str, text: &str, lane: Option<usize>) -> Checked<()> {
        self.change_to(self.playhead.scenario().edited_in_seconds(key, text, lane)?)
    }

    /// As [`Stepper::edit`], for a whole scenario.
    pub fn replace(&mut self, scenario: &str) -> Checked<()> {
        self.apply(self.editor.replace(&self.playhead, Plan::parse(scenario)?)?);
        Ok(())
    }

    /// Plays `scenario` from the start, whatever was changed.
    pub fn reset(&mut self, scenario: &str) -> Checked<()> {
        self.load(Plan::parse(scenario)?, Instant::START);
        self.play();
        Ok(())
    }

    /// Keeps copies of the given lanes, in that order.
    pub fn set_lanes(&mut self, order: &[usize]) -> Checked<()> {
        self.apply(self.editor.set_lanes(&self.playhead, order)?);
        let labels = &mut self.view.edit().labels;
        *labels = order.iter().map(|&lane| labels.get(lane).cloned().unwrap_or_default()).collect();
        Ok(())
    }

    /// For a figure under a text that describes one whole run, which a mix of two would contradict.
    pub fn redo_runs_on_change(&mut self) {
        self.editor.redoes_runs = true;
    }

    /// For a page that lists the changes made in mid-run, and calls this after each. No edit turns them into settings.
    pub fn keep_changes(&mut self) {
        self.editor.carry = Some(Plan::carried_to);
        self.playhead.script_changes();
    }

    /// The player does something now. A run that has ended goes on without end to show it.
    pub fn act(&mut self, action: &str) -> Checked<()> {
        self.playhead.rebase(with_action(&self.playhead, PlayerAction::read(action)?)?)?;
        self.forget_place();
        self.refresh_logs();
        self.work();
        self.playback.set_playing(true);
        self.picker = FramePicker::default();
        Ok(())
    }

    /// Adds a hitch where it will show something, and plays.
    pub fn cause_hitch(&mut self) -> Checked<()> {
        match with_hitch(&self.playhead)? {
            WithHitch::Restarted(plan) => self.load(plan, Instant::START),
            WithHitch::Added(base) => {
                self.playhead.rebase(base)?;
                self.playhead.rewind();
                self.forget_place();
                self.work();
            }
        }
        self.play();
        Ok(())
    }

    /// Adds one frame to a replay and moves to it. False once the recording is full.
    pub fn record_frame(&mut self, ms: f64) -> bool {
        let is_added = self.playhead.record_frame(Span::from_ms(ms).max(Span::NANOSECOND));
        if is_added {
            self.go_to(self.playhead.end());
        }
        is_added
    }

    /// What lanes with `loop=yours` run. The run so far is done over with it.
    pub fn set_code(&mut self, code: String) {
        let is_new = std::mem::replace(&mut self.code, code) != self.code;
        if is_new && self.playhead.run().has_guest() {
            self.load(self.playhead.plan().clone(), self.playhead.time());
        }
        // The snapshot says whether there is code.
        self.view.invalidate();
    }
}

/// Changing what is shown, for the page's own scripts.
#[doc(hidden)]
impl Stepper {
    pub fn set_view(&mut self, pairs: &str) -> Checked<()> {
        let mut view = self.view.get().clone();
        for (key, value) in split_pairs(pairs)? {
            view.set(key, value)?;
        }
        *self.view.edit() = view;
        self.refresh_logs();
        self.work();
        Ok(())
    }

    /// Names the lanes, from a comma list. An empty entry leaves a lane its own name.
    pub fn set_labels(&mut self, list: &str) -> Checked<()> {
        self.view.edit().labels = read_labels(list, self.playhead.run().lanes().len())?;
        Ok(())
    }

    /// Leaves out the lanes' names, verdicts and dots, for a blind test.
    pub fn set_blind(&mut self, is_blind: bool) {
        self.view.edit().is_blind = is_blind;
    }

    /// Makes the marks of one kind glow, or none.
    pub fn light(&mut self, mark: Option<String>) -> Checked<()> {
        self.view.light(mark.map(|mark| Marker::read("light", &mark)).transpose()?);
        Ok(())
    }

    pub fn set_code_lane(&mut self, lane: usize) -> Checked<()> {
        self.cursor = CodeCursor::checked(lane, self.playhead.run())?;
        self.incidents.cancel_search();
        Ok(())
    }

    /// `2` opens the code of lane 2, and `2:1` stands one line before that lane's newest at the playhead.
    pub fn set_cursor(&mut self, text: &str) -> Checked<()> {
        self.cursor = CodeCursor::read(text, self.playhead.run())?;
        self.incidents.cancel_search();
        Ok(())
    }

    /// Picks the frame under a point of a figure `width` wide, or none.
    pub fn inspect_at(&mut self, width: f64, x: f64, y: f64) {
        let picker = FramePicker::at(&self.picture(), width, x, y);
        self.picker = picker;
    }

    /// Moves the pick by whole frames and lanes.
    pub fn inspect_next(&mut self, frames: i8, lanes: i8) {
        let picker = self.picker.moved(&self.picture(), frames, lanes);
        self.picker = picker;
    }
}

impl Stepper {
    pub(super) fn start(plan: Plan, view: View, time: Instant) -> Stepper {
        let view = ViewState::new(view);
        let mut stepper = Stepper {
            playhead: Playhead::new(plan, view.shows_code()),
            playback: Playback::new(),
            view,
            cursor: CodeCursor::default(),
            incidents: IncidentFinder::Idle,
            picker: FramePicker::default(),
            editor: Editor::default(),
            code: String::new(),
            page_fields: PageFields::default(),
        };
        stepper.go_to(time);
        stepper
    }

    fn change_to(&mut self, next: Scenario) -> Checked<()> {
        self.apply(self.editor.change(&self.playhead, next)?);
        Ok(())
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Unchanged => {}
            Edit::Continue(plan) => {
                self.playhead.continue_with(plan);
                self.forget_place();
            }
            Edit::Load(plan, time) => self.load(plan, time),
        }
    }

    /// Begins another run.
    fn load(&mut self, plan: Plan, time: Instant) {
        self.cursor = CodeCursor::on(self.cursor.lane().min(plan.base.given.lanes() - 1));
        self.picker = FramePicker::default();
        self.playhead.load(plan);
        if !self.code.is_empty() {
            self.playhead.run().open_call_logs();
        }
        self.go_to(time);
    }

    fn go_to(&mut self, time: Instant) {
        self.head_for(time);
        self.work();
    }

    fn head_for(&mut self, time: Instant) {
        self.playhead.seek(time);
        self.playback.restart_clock();
        self.forget_place();
    }

    /// Heads for the incident that a search has found, if any, with that lane's code.
    fn stop_on(&mut self, outcome: Outcome) {
        if let Outcome::Found(incident) = outcome {
            self.head_for(incident.at);
            self.cursor = CodeCursor::on(incident.lane);
        }
        self.incidents = IncidentFinder::Ended(outcome);
    }

    /// The playhead has moved or the run has changed, so a line or an incident that was found there is no longer meant.
    fn forget_place(&mut self) {
        (self.cursor, self.incidents) = (self.cursor.back_by(0), IncidentFinder::Idle);
    }

    fn cancel_searches(&mut self) {
        self.cursor.cancel_step();
        self.incidents.cancel_search();
    }

    fn refresh_logs(&mut self) {
        if self.playhead.refresh_logs(self.view.shows_code()) {
            self.cursor = self.cursor.back_by(0);
            self.incidents.cancel_search();
        }
    }

    /// Spends one slice of fuel on reaching the playhead, and on any search from there.
    fn work(&mut self) {
        let fuel = &mut Fuel::slice();
        while self.is_seeking() && !fuel.is_low() {
            if !self.playhead.has_arrived() {
                self.playhead.approach(fuel);
            } else if self.cursor.is_stepping() {
                self.cursor.continue_step(&mut self.playhead);
            } else if let Some(outcome) = self.incidents.search(&self.playhead, fuel) {
                self.stop_on(outcome);
            }
        }
    }

    /// The lanes that a seek is moving, and where to.
    pub(super) fn seek_under_way(&self) -> Option<(&Run, Instant)> {
        let own = (self.playhead.run(), self.playhead.time());
        self.is_seeking().then(|| self.incidents.scout().unwrap_or(own))
    }

    fn read_moment(&self, subject: &str, text: &str) -> Checked<Instant> {
        let is_end = normalised(text) == "end";
        let time = if is_end { self.playhead.outcome() } else { read_instant(subject, text)? };
        self.playhead.plan().check_within(subject, time)?;
        Ok(time)
    }

    /// The playback speed at the playhead.
    pub(super) fn speed(&self) -> f64 {
        self.playback.speed_at(self.playhead.run().timing(), self.playhead.time())
    }

    pub(crate) fn picture(&self) -> Picture<'_> {
        let (playhead, cursor) = (&self.playhead, &self.cursor);
        let stepping = || (cursor.lane(), cursor.updates_ahead(playhead.run()));
        Picture {
            lanes: playhead.run().lanes().collect(),
            names: self.view.names(playhead),
            settings: playhead.settings().collect(),
            moment: playhead.moment(),
            view: self.view.get(),
            stepping: self.view.shows_code().then(stepping),
            opened: cursor.lane(),
            inspected: self.picker.picked(),
            speed: if self.playback.is_playing() { self.speed() } else { 0.0 },
        }
    }
}
