//! The code panel's cursor: which lane's loop is shown, and the line that it stands on.
//!
//! Many lines run at one instant, so the playhead alone cannot say which is meant. The cursor counts
//! back from the newest line in the lane's log.

use super::code_step::{CodeStep, Next, StepBy};
use super::playhead::Playhead;
use crate::catalogue::program;
use crate::json::{Named, to_json};
use crate::loops::Local;
use crate::number::rounded;
use crate::record::record;
use crate::refusal::{Checked, quoted, refuse};
use crate::sim::{LaneView, Line, Run, Verb};
use crate::time::{Instant, Span};

record! {
    struct Cursor {
        lane: usize,
        /// Its loop's name.
        name: String,
        /// Of the loop's listing or the visitor's code, counted from 0.
        line: usize,
        time: String,
        /// By their names in the listing.
        variables: Named<String>,
        alpha: Option<f64>,
        frame: f64,
        /// The ball after the updates that the cursor has passed, in px and px/s.
        x: f64,
        speed: f64,
        /// Where the last of them found it, if that ran in this frame and no other has begun.
        x_before: Option<f64>,
        /// And whether something happened in it, such as a tunnel.
        has_event: bool,
    }
}

fn precise(span: Span) -> String {
    rounded(span.as_ms(), 2) + " ms"
}

#[derive(Default)]
pub(super) struct CodeCursor {
    lane: usize,
    lines_back: usize,
    /// A step forward that has yet to find its line.
    step: Option<CodeStep>,
}

impl CodeCursor {
    /// On the newest line of a lane.
    pub(super) fn on(lane: usize) -> CodeCursor {
        CodeCursor { lane, ..CodeCursor::default() }
    }

    /// As [`CodeCursor::on`], for a lane that may not be there.
    pub(super) fn checked(lane: usize, run: &Run) -> Checked<CodeCursor> {
        if lane >= run.lanes().len() {
            refuse!("There is no lane {0}.", lane.saturating_add(1));
        }
        Ok(CodeCursor::on(lane))
    }

    /// `2` is the newest line of lane 2, and `2:1` the one before it.
    pub(super) fn read(text: &str, run: &Run) -> Checked<CodeCursor> {
        let (lane, back) = text.split_once(':').unwrap_or((text, "0"));
        let (Ok(lane @ 1..), Ok(back)) = (lane.trim().parse::<u16>(), back.trim().parse::<u16>())
        else {
            refuse!("cursor: cannot read {0}. Use a lane's number, such as 2.", quoted(text));
        };
        Ok(CodeCursor::checked(usize::from(lane - 1), run)?.back_by(back.into()))
    }

    /// What [`CodeCursor::read`] reads as this.
    pub(super) fn print(&self) -> String {
        match self.lines_back {
            0 => (self.lane + 1).to_string(),
            back => format!("{}:{back}", self.lane + 1),
        }
    }

    /// On the same lane, so many lines before its newest.
    pub(super) fn back_by(&self, lines_back: usize) -> CodeCursor {
        CodeCursor { lines_back, ..CodeCursor::on(self.lane) }
    }

    pub(super) fn lane(&self) -> usize {
        self.lane
    }

    pub(super) fn is_stepping(&self) -> bool {
        self.step.is_some()
    }

    pub(super) fn cancel_step(&mut self) {
        self.step = None;
    }

    pub(super) fn begin_step(&mut self, by: StepBy, now: Instant) {
        self.step = Some(CodeStep::new(by, now, self.lines_back));
    }

    /// Ends a step on its line, or moves the playhead on to look further. The lanes must be at the playhead.
    pub(super) fn continue_step(&mut self, playhead: &mut Playhead) {
        let Some(step) = &mut self.step else { return };
        let next = step.look(&playhead.run().lane(self.lane), playhead.end());
        match next {
            Next::Stop(lines_back) => *self = self.back_by(lines_back),
            Next::RunTo(time) => {
                playhead.set_time(time);
                self.lines_back = 0;
            }
        }
    }

    /// The moment and the cursor of one step back.
    pub(super) fn before(&self, by: StepBy, playhead: &Playhead) -> Option<(Instant, CodeCursor)> {
        let lane = playhead.run().lane(self.lane);
        let lines = lane.lines();
        // The playhead may be partway through the cursor's line; going back then returns to that line's start.
        let partway = lines.last().is_some_and(|line| line.at < playhead.time());
        let before = (lines.len() + usize::from(partway)).saturating_sub(self.lines_back + 1);
        let place = lines[..before].iter().rposition(|line| by.stops_at(line)).unwrap_or(0);
        let at = lines.get(place)?.at;
        Some((at, self.back_by(lines[place + 1..].iter().take_while(|line| line.at == at).count())))
    }

    /// Updates that cost nothing finish at the instant they start, so the cursor may stand before them.
    pub(super) fn updates_ahead(&self, run: &Run) -> usize {
        let lane = run.lane(self.lane);
        let ahead = lane.lines().iter().rev().take(self.lines_back + 1).skip(1);
        ahead.filter(|line| line.verb == Verb::Update).count()
    }

    fn line<'a>(&self, lane: &'a LaneView) -> Option<&'a Line> {
        lane.lines().iter().rev().nth(self.lines_back)
    }

    /// The values of a visitor's top-level numbers here; NaN for one that is not a number.
    pub(super) fn guest_numbers(&self, run: &Run) -> Vec<f64> {
        let lane = run.lane(self.lane);
        lane.call_log().numbers_after(self.line(&lane).map_or(0, |line| line.calls_made)).to_vec()
    }

    /// `None` unless the lanes log their lines.
    pub(super) fn describe(&self, run: &Run) -> Option<Cursor> {
        let lane = run.lane(self.lane);
        let line = self.line(&lane)?;
        let game_loop = program(line.program);
        let (listing, config) = (game_loop.listing(), lane.config());
        let place = line.number.saturating_sub(listing.first_line) as usize;
        // The machine learns the size of an update only when it is asked for one.
        let in_scope = game_loop
            .locals
            .iter()
            .filter(|(name, local)| listing.knows(name, place, *local == Local::Dt));
        let value = |local| match local {
            Local::Elapsed => precise(line.elapsed),
            Local::Step => precise(config.step()),
            Local::Budget => precise(config.budget()),
            Local::Dt => precise(line.dt),
            Local::Alpha => rounded(line.alpha.unwrap_or_default(), 2),
        };
        let mut variables: Vec<_> = in_scope.map(|&(name, local)| (name, value(local))).collect();
        let watched = line.variables.iter().filter_map(|it| {
            let text = if it.is_count { rounded(it.shown.0 as f64, 0) } else { precise(it.shown) };
            Some((it.name?, text))
        });
        variables.extend(watched);
        variables.extend(line.flag.map(|(name, on)| (name, to_json(&on))));
        let mut passed = lane.marks().iter().rev().skip(self.updates_ahead(run));
        let (last, first) = (passed.next(), config.scene.pose());
        let pose = last.map_or(first, |mark| mark.pose);
        let earlier = lane.lines().iter().rev().skip(self.lines_back);
        let mut of_frame = earlier.take_while(|other| other.frame == line.frame);
        let has_moved = line.verb != Verb::Update && of_frame.any(|it| it.verb == Verb::Update);
        Some(Cursor {
            x: pose.x,
            speed: pose.vx,
            x_before: has_moved.then(|| passed.next().map_or(first.x, |mark| mark.pose.x)),
            has_event: has_moved && last.is_some_and(|mark| mark.event.is_some()),
            lane: self.lane,
            name: game_loop.name.into(),
            line: place,
            time: precise(lane.time().since_start()),
            variables: Named(variables),
            alpha: line.alpha,
            frame: line.frame as f64,
        })
    }
}
