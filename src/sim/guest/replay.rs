//! A lane whose loop is the replay of a visitor's calls.

use super::call_log::{Call, CallKind};
use crate::sim::history::records::Activity;
use crate::sim::machine::fuel::Fuel;
use crate::sim::machine::locals::Verb;
use crate::sim::machine::processor::Processor;
use crate::sim::machine::state::Draw;
use crate::sim::machine::verbs::Machine;
use crate::time::{Instant, Span};
use std::future::poll_fn;
use std::task::Poll;

impl Machine {
    /// Never ends. Its place on the call log is part of the state, so it can be restarted between any two calls.
    pub(crate) async fn replay_calls(&self) {
        loop {
            self.checkpoint_if_due(&());
            poll_fn(|_| self.processor_mut().begin_next_call()).await;
            self.busy().await;
        }
    }
}

impl Processor {
    fn begin_next_call(&mut self) -> Poll<()> {
        let (call_log, index) = (self.call_log.clone(), self.state.calls_made);
        let mut call_log = call_log.borrow_mut();
        self.wake = self.state.now;
        if let Some(call) = call_log.read(index) {
            self.begin(call);
            return Poll::Ready(());
        }
        match call_log.ending_at(index) {
            Some(_) => self.wake = Instant::NEVER,
            // Nothing can be done until more arrives, so the slice ends here.
            None => self.fuel = Fuel::NONE,
        }
        Poll::Pending
    }

    pub(in crate::sim) fn begin(&mut self, Call { line, kind, .. }: &Call) {
        self.state.calls_made += 1;
        match *kind {
            CallKind::Line | CallKind::Numbers(_) => {}
            CallKind::Input(_) => self.input(),
            CallKind::Restart(_, since_updates) => self.state.restart_frame(since_updates),
            CallKind::Discard(time) => self.state.totals.discarded += time,
            CallKind::Update(dt) => {
                self.state.frame.since_updates = Span::ZERO;
                self.update(dt);
            }
            CallKind::Render(alpha) => self.render(alpha.map_or(Draw::Latest, Draw::Between)),
            CallKind::Wait(until) => self.wait(Activity::Wait, until),
        }
        let verb = match kind {
            CallKind::Input(_) => Verb::Input,
            CallKind::Update(_) => Verb::Update,
            CallKind::Render(_) => Verb::Other,
            _ => Verb::Compute,
        };
        if *line > 0 && self.log.lines.is_recording() {
            self.record_line(*line, verb);
        }
    }
}
