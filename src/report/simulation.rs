//! A run that is not drawn, worked through to its end a slice at a time.

use super::lanes::{Row, report, rows_of};
use crate::json::to_json;
use crate::judge::Topic;
use crate::lessons::TOPICS;
use crate::refusal::ScenarioError;
use crate::scenario::Plan;
use crate::scenario::{CallBatch, CallRequest, join_fields, lesson_in};
use crate::sim::{FrameOutcome, Fuel, LaneView, Recording, Run};
use crate::time::{Instant, Span};

/// Where an endless scenario stops when it has to finish.
pub(crate) const DEFAULT_DURATION: Span = Span::secs(10);

pub struct Simulation {
    plan: Plan,
    run: Run,
    end: Instant,
    topic: &'static Topic,
}

impl Simulation {
    /// `rows` keeps a row for each frame. A lesson's verdicts are on its own topic.
    pub fn of(scenario: &str, rows: bool) -> Result<Simulation, ScenarioError> {
        let plan = Plan::parse(scenario)?;
        let end = Instant::at(plan.base.duration().unwrap_or(DEFAULT_DURATION));
        plan.work(Instant::START..end).check(end.since_start(), rows)?;
        let lesson = lesson_in(scenario)?;
        let topic = match TOPICS.iter().find(|(id, _)| Some(*id) == lesson) {
            Some((_, name)) => Topic::named("verdict", name)?,
            None => &Topic::AUTO,
        };
        Ok(Simulation { topic, ..Simulation::until(plan, end, rows) })
    }

    /// Does a few milliseconds of work. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.run.advance(self.end, &mut Fuel::slice());
        !self.run.is_at(self.end)
    }

    /// JSON: for each lane, the rows that can no longer change. The report leaves these out, so that a
    /// long run never holds them all.
    pub fn take_rows(&mut self) -> String {
        let lanes: Vec<_> = self.run.lanes().collect();
        let settled = lanes.iter().map(|lane| {
            rows_of(lane)
                .take_while(|Row(_, outcome)| *outcome != FrameOutcome::Waiting)
                .collect::<Vec<_>>()
        });
        let rows: Vec<Vec<Row>> = settled.collect();
        let json = to_json(&rows);
        let lasts: Vec<_> = rows.iter().map(|rows| rows.last().map(|row| row.0.index)).collect();
        drop(lanes);
        for (lane, last) in lasts.into_iter().enumerate() {
            self.run.forget_frames_before(lane, last.map_or(0, |index| index + 1));
        }
        json
    }

    /// The JSON of the report so far.
    pub fn report(&self) -> String {
        let (Simulation { plan, run, end, topic }, rows) =
            (self, self.run.recording() == Recording::Frames);
        report(
            run,
            &plan.scenario_at(*end),
            &plan.pairs(),
            topic,
            rows.then_some(|lane| Box::new(Vec::from_iter(rows_of(lane)))),
        )
    }
}

impl Simulation {
    pub(crate) fn until(plan: Plan, end: Instant, rows: bool) -> Simulation {
        let run = plan.start(if rows { Recording::Frames } else { Recording::Nothing });
        Simulation { plan, run, end, topic: &Topic::AUTO }
    }

    pub(crate) fn first_lane(&self) -> LaneView<'_> {
        self.run.lane(0)
    }

    pub(crate) fn has_visitors_lane(&self) -> bool {
        self.run.has_guest()
    }
}

/// For a run with `loop=yours`, as on [`crate::Stepper`].
impl Simulation {
    /// Call it before any work. Returns whether any lane will order calls.
    pub fn expect_code(&self) -> bool {
        self.run.open_call_logs();
        self.has_visitors_lane()
    }

    pub fn order(&self) -> Option<CallRequest> {
        self.run.order(self.end)
    }

    pub fn plan(&self) -> String {
        join_fields(&self.plan.fields())
    }

    pub(crate) fn deliver(&self, delivery: CallBatch) {
        self.run.deliver(delivery);
    }
}
