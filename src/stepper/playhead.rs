//! The playhead is the moment of a run that the visitor is looking at. This keeps the lanes there.
//!
//! Moving it takes no time, but the lanes may have far to go. They follow a slice of fuel at a time,
//! from a checkpoint if the move was backwards, and skip the logs until they are near.

use crate::draw::Moment;
use crate::keys::{Given, Spec};
use crate::number::readable;
use crate::refusal::{Checked, refuse};
use crate::report::DEFAULT_DURATION;
use crate::scenario::{LATEST, LaneSettings, MOST_FRAMES, Plan, Scenario, lanes_of, millions};
use crate::sim::{Fuel, Recording, Run};
use crate::time::{Instant, Span};
use crate::view::{history_for, varying_keys};

/// A seek that has further than this to go before anything need be logged does without logs until then.
const WORTH_SKIPPING: Span = Span::secs(10);
/// The work that a seek in an endless run may set out on: a minute or two.
const MOST_STEPS_IN_A_SEEK: f64 = 500e6;
/// How far back the scrubber of an endless run reaches.
const SCRUB_REACH: Span = Span::secs(60);

pub(super) struct Playhead {
    plan: Plan,
    run: Run,
    /// Where the lanes should be. They are elsewhere only while a seek is being worked through.
    time: Instant,
    furthest: Instant,
    /// Whether the lanes log each line of code that they run.
    logs_lines: bool,
    /// These four follow from the plan and the time, and are kept because each frame reads them.
    duration: Option<Span>,
    varying: Vec<&'static Spec>,
    given: Given,
    changes_passed: usize,
    /// Grows whenever the settings at the playhead may have changed.
    revision: usize,
}

fn recording(duration: Option<Span>, lines: bool) -> Recording {
    Recording::Recent { history: history_for(duration), lines }
}

impl Playhead {
    /// At the start of a run.
    pub(super) fn new(plan: Plan, logs_lines: bool) -> Playhead {
        let mut playhead = Playhead {
            run: plan.start(recording(plan.base.duration(), logs_lines)),
            plan,
            time: Instant::START,
            furthest: Instant::START,
            logs_lines,
            duration: None,
            varying: Vec::new(),
            given: Given::default(),
            changes_passed: 0,
            revision: 0,
        };
        playhead.reread_plan();
        playhead
    }

    /// Goes to the start of another run.
    pub(super) fn load(&mut self, plan: Plan) {
        let revision = self.revision.wrapping_add(1);
        *self = Playhead { revision, ..Playhead::new(plan, self.logs_lines) };
    }

    /// Goes on under a plan that differs only in its changes from here on.
    pub(super) fn continue_with(&mut self, plan: Plan) {
        // No lane is beyond the playhead, so nothing needs doing over.
        self.run.change(self.time, plan.last_configs().into_iter());
        self.set_plan(plan);
    }

    /// Goes on with the same lanes and changes, under `base`'s hitches and actions.
    pub(super) fn rebase(&mut self, base: Scenario) -> Checked<()> {
        self.set_plan(self.plan.rebased(base)?);
        self.run.set_workload(self.plan.base.workload());
        Ok(())
    }

    /// Adds one frame to a replay. False if this is no replay, or the recording is full.
    pub(super) fn record_frame(&mut self, length: Span) -> bool {
        let (frames, duration) =
            (self.plan.base.lists.frame_ends.len(), self.end().since_start() + length);
        if !(1..MOST_FRAMES).contains(&frames) || duration > Span::HOUR {
            return false;
        }
        self.plan.base.lists_mut().add_frame(length);
        self.run.timing().record_frame(length);
        self.run.wake_call_logs();
        self.duration = Some(duration);
        self.run.set_history(self.history());
        true
    }

    pub(super) fn script_changes(&mut self) {
        self.plan.script_changes();
    }

    fn set_plan(&mut self, plan: Plan) {
        self.plan = plan;
        self.run.cut_call_logs(self.time);
        self.reread_plan();
        self.set_time(self.time);
    }

    fn reread_plan(&mut self) {
        self.duration = self.plan.base.duration();
        self.varying = varying_keys(&self.plan);
        self.reread_settings();
    }

    fn reread_settings(&mut self) {
        self.given = self.plan.given_at(self.time);
        self.changes_passed = self.plan.changes_by(self.time).len();
        self.revision = self.revision.wrapping_add(1);
    }

    /// For a short way forward. The lanes follow at the next [`Playhead::approach`].
    pub(super) fn set_time(&mut self, time: Instant) {
        self.time = time.max(Instant::START).min(self.end());
        self.furthest = self.furthest.max(self.time);
        if self.plan.changes_by(self.time).len() != self.changes_passed {
            self.reread_settings();
        }
    }

    /// As [`Playhead::set_time`], for any moment.
    pub(super) fn seek(&mut self, time: Instant) {
        self.set_time(time);
        if self.time < self.run.goal() { self.rewind() } else { self.skip_if_far() }
    }

    /// Plays on to `target`, or as far as one slice of fuel goes. Returns whether it got there.
    pub(super) fn play_to(&mut self, target: Instant) -> bool {
        let target = target.min(self.end());
        self.run.advance(target, &mut Fuel::slice());
        self.set_time(self.run.goal());
        self.run.is_at(target)
    }

    /// Gives up a seek, and returns where the lanes have got to.
    pub(super) fn abandon_seek(&mut self) -> Instant {
        if self.furthest == self.time {
            self.furthest = self.run.reached();
        }
        self.run.reached()
    }

    /// Gives back the lanes' memory. What is left is a run that has yet to reach its playhead.
    pub(super) fn release(&mut self) {
        self.run.rewind(Instant::START, Recording::Checkpoints);
    }

    /// Goes back far enough for the way to the playhead to refill the logs.
    pub(super) fn rewind(&mut self) {
        self.run.rewind(self.logs_begin(), self.recording());
        self.skip_if_far();
    }

    /// Rewinds if this, or the run's end, now needs other logs than the lanes keep. Returns whether it did.
    pub(super) fn refresh_logs(&mut self, logs_lines: bool) -> bool {
        self.logs_lines = logs_lines;
        let are_stale = !self.is_skipping() && self.run.recording() != self.recording();
        if are_stale {
            self.rewind();
        }
        are_stale
    }

    /// Spends some of `fuel` on bringing the lanes here.
    pub(super) fn approach(&mut self, fuel: &mut Fuel) {
        let logs_begin = self.logs_begin();
        if !self.is_skipping() {
            self.run.advance(self.time, fuel);
        } else if self.run.is_at(logs_begin) || self.run.goal() > logs_begin {
            self.run.rewind(logs_begin, self.recording());
        } else {
            self.run.advance(logs_begin, fuel);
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

    fn recording(&self) -> Recording {
        recording(self.duration, self.logs_lines)
    }

    /// The earliest moment that a picture at the playhead can show.
    fn logs_begin(&self) -> Instant {
        self.time - self.history()
    }

    /// Refuses a moment of an endless run that would take too long to reach.
    pub(super) fn check_reach(&self, time: Instant) -> Checked<()> {
        if self.duration.is_some() || time <= self.furthest {
            return Ok(());
        }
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

    pub(super) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn time(&self) -> Instant {
        self.time
    }

    pub(super) fn duration(&self) -> Option<Span> {
        self.duration
    }

    pub(super) fn end(&self) -> Instant {
        self.duration.map_or(LATEST, Instant::at)
    }

    /// The moment that makes the figure's point: the end, or a few seconds into an endless run.
    pub(super) fn outcome(&self) -> Instant {
        Instant::at(self.duration.unwrap_or(DEFAULT_DURATION))
    }

    pub(super) fn has_ended(&self) -> bool {
        self.time >= self.end()
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.run.is_at(self.time) && !self.is_skipping()
    }

    /// The first and last moments that the scrubber offers.
    pub(super) fn scrub_range(&self) -> (Instant, Instant) {
        let (from, to) = match self.duration {
            Some(_) => (Instant::START, self.end()),
            None => ((self.furthest - SCRUB_REACH).max(Instant::START), self.furthest),
        };
        (from.min(self.time), to)
    }

    /// Where the lanes are, for drawing them.
    pub(super) fn moment(&self) -> Moment {
        Moment { time: self.run.reached(), duration: self.duration }
    }

    /// How far back the logs reach.
    pub(super) fn history(&self) -> Span {
        history_for(self.duration)
    }

    /// The scenario as it stands here.
    pub(super) fn scenario(&self) -> Scenario {
        self.plan.scenario_at(self.time)
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = LaneSettings<'_>> {
        lanes_of(&self.given)
    }

    pub(super) fn first_lane(&self) -> LaneSettings<'_> {
        LaneSettings::new(&self.given, 0)
    }

    /// The keys that tell the lanes apart.
    pub(super) fn varying(&self) -> &[&'static Spec] {
        &self.varying
    }

    pub(super) fn revision(&self) -> usize {
        self.revision
    }
}
