//! What the page asks of a stepper. Nothing here changes it.

use super::code_cursor::Cursor;
use super::controller::Stepper;
use super::frame_picker::Tip;
use super::incidents::{last_failure, tell};
use super::readouts::{Readouts, describe};
use super::snapshot::Snapshot;
use super::transport::{Progress, Transport, actions_offered, code_problem, pending_change};
use crate::draw::{Marker, WidestFont, svg};
use crate::keys::Choice;
use crate::record::record;
use crate::refusal::{Checked, refuse};
use crate::report::Simulation;
use crate::scenario::{CallBatch, CallRequest, join_fields, print, unread_keys};
use crate::sim::Activity;
use crate::time::{Instant, Span};
use crate::view::Layout;
use crate::words::Joined;
use std::rc::Rc;

/// A visitor's calls are fetched this far ahead: further than a hitch is aimed, which must be done at once.
const CALLS_AHEAD: Span = Span::ms(4500);

record! {
    /// The value of a key that a point on one lane's stage stands for.
    struct Dragged {
        lane: usize,
        key: String,
        amount: f64,
    }
}

#[doc(hidden)]
impl Stepper {
    pub fn transport(&self) -> Transport {
        let (playhead, is_playing) = (&self.playhead, self.playback.is_playing());
        let (from, to) = playhead.scrub_range();
        Transport {
            playhead: playhead.time().as_ms(),
            from: from.as_ms(),
            to: to.as_ms(),
            playing: is_playing,
            ended: playhead.has_ended(),
            speed: self.speed(),
            strained: self.playback.is_strained(),
            seeking: self.seek_under_way().map(|(run, goal)| Progress::of(run, goal)),
            incident: self
                .incidents
                .outcome(playhead)
                .map(|outcome| tell(outcome, &self.picture())),
            offers_last_incident: self.incidents.offer().is_some(),
            notice: code_problem(playhead.run())
                .or_else(|| pending_change(playhead).filter(|_| !is_playing)),
            opened: self.cursor.lane(),
            revision: self.view.revision(playhead),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.picture(), &self.playhead.plan().base.lists, !self.code.is_empty())
    }

    pub fn readouts(&self) -> Readouts {
        Readouts::of(self.playhead.run())
    }

    /// The picture in words, a line for each lane.
    pub fn describe(&self) -> String {
        describe(&self.picture())
    }

    /// The line under the cursor, while the code panel is open.
    pub fn cursor(&self) -> Option<Cursor> {
        self.cursor.describe(self.playhead.run())
    }

    pub fn inspected(&self, width: f64) -> Option<Tip> {
        self.picker.tip(&self.picture(), width)
    }

    pub fn dragged_at(&self, width: f64, x: f64, y: f64) -> Option<Dragged> {
        let (lane, key, amount) = Layout::new(&self.picture(), width).dragged_at((x, y))?;
        Some(Dragged { lane, key: key.name.into(), amount })
    }

    /// The scene's actions that would do something in the first lane, if taken now.
    pub fn actions_offered(&self) -> Vec<String> {
        actions_offered(&self.playhead)
    }

    pub fn has_failure(&self) -> bool {
        last_failure(&self.playhead).is_some()
    }

    /// Refuses a mark that this figure cannot light.
    pub fn check_mark(&self, mark: &str) -> Checked<()> {
        match Marker::read("light", mark)? {
            Marker::Lane(lane) if lane >= self.playhead.run().lanes().len() => {
                refuse!("There is no lane {0}.", lane + 1)
            }
            _ => Ok(()),
        }
    }

    /// What a lane's main thread is doing at the playhead: `update`, `render` or `wait`.
    pub fn doing(&self, lane: usize) -> Option<String> {
        let (lane, time) = (self.playhead.run().lanes().nth(lane)?, self.playhead.time());
        let phase = lane.threads()[0].iter().rev().find(|phase| phase.start <= time)?;
        let word = match phase.activity {
            _ if phase.end < time => "wait",
            Activity::Update | Activity::UpdateAgain | Activity::Logic => "update",
            Activity::Render => "render",
            Activity::Sleep | Activity::Wait => "wait",
        };
        Some(word.into())
    }

    /// The scenario at the playhead, in canonical form, with its script if it has one.
    pub fn scenario(&self) -> String {
        let playhead = &self.playhead;
        print(&playhead.plan().restarted(playhead.time(), playhead.scenario()).pairs())
    }

    /// The settings that the run began with and every change to them, as [`Stepper::replace`] reads them.
    pub fn plan_text(&self) -> String {
        print(&self.playhead.plan().pairs())
    }

    /// The report's notes, a line each.
    pub fn notes(&self) -> String {
        unread_keys(&self.playhead.scenario()).iter().joined("\n")
    }

    /// `palette` is a line for each ink, then the font family.
    pub fn svg(&self, width: f64, palette: &str) -> Checked<String> {
        self.stretched_svg(width, 0.0, palette)
    }

    /// As [`Stepper::svg`], with the stage grown until the picture is `height` tall.
    pub fn stretched_svg(&self, width: f64, height: f64, palette: &str) -> Checked<String> {
        self.require_picture()?;
        let (colours, picture): (Vec<_>, _) = (palette.split('\n').collect(), self.picture());
        let drawing = Layout::new(&picture, width).stretched(height).draw(Rc::new(WidestFont));
        Ok(svg(&drawing, &colours, colours.last().unwrap_or(&""), &describe(&picture)))
    }

    /// The picture's height at this width.
    pub fn height(&self, width: f64) -> f64 {
        Layout::new(&self.picture(), width).height()
    }

    /// The playback speed at a moment.
    pub fn speed_at(&self, ms: f64) -> f64 {
        self.playback.speed_at(self.playhead.run().timing(), Instant::at(Span::from_ms(ms)))
    }

    /// The run up to a moment, to be done over with a row for each frame.
    pub fn simulation(&self, until_ms: f64) -> Checked<Simulation> {
        let plan = self.playhead.plan();
        let time = Instant::at(Span::from_ms(until_ms)).min(self.playhead.end());
        plan.work(Instant::START..time).check_table(time)?;
        let simulation = Simulation::until(plan.clone(), time, true);
        if self.runs_code() {
            simulation.expect_code();
        }
        Ok(simulation)
    }
}

/// For the script that runs a visitor's code, and brings its calls to the lanes.
#[doc(hidden)]
impl Stepper {
    pub fn code(&self) -> String {
        self.code.clone()
    }

    /// Whether it has code, and a lane to run it.
    pub fn runs_code(&self) -> bool {
        !self.code.is_empty() && self.playhead.run().has_guest()
    }

    /// What the code's worker must know of the run.
    pub fn plan(&self) -> String {
        join_fields(&self.playhead.plan().fields())
    }

    pub fn order(&self) -> Option<CallRequest> {
        self.playhead.run().order((self.playhead.time() + CALLS_AHEAD).min(self.playhead.end()))
    }

    pub(crate) fn deliver(&self, delivery: CallBatch) {
        self.playhead.run().deliver(delivery);
    }

    /// The names of the code's top-level numbers, separated by spaces.
    pub fn number_names(&self) -> String {
        self.playhead.run().lane(self.cursor.lane()).call_log().names.clone()
    }

    /// Their values at the cursor.
    pub fn numbers(&self) -> Vec<f64> {
        self.cursor.guest_numbers(self.playhead.run())
    }
}
