//! A lane whose loop is a tape of calls.

use super::fuel::Fuel;
use super::locals::Verb;
use super::machine::Machine;
use super::processor::Processor;
use super::records::Activity;
use super::state::Draw;
use super::tape::{Ask, Call};
use crate::time::Instant;
use std::future::poll_fn;
use std::task::Poll;

impl Machine {
    /// Never ends. Its place on the tape is part of the state, so it can be restarted between any two calls.
    pub(crate) async fn play_tape(&self) {
        loop {
            self.checkpoint_if_due(&());
            poll_fn(|_| self.processor_mut().begin_next_call()).await;
            self.busy().await;
        }
    }
}

impl Processor {
    fn begin_next_call(&mut self) -> Poll<()> {
        let (tape, index) = (self.tape.clone(), self.state.calls_made);
        let mut tape = tape.borrow_mut();
        self.wake = self.state.now;
        if let Some(call) = tape.read(index) {
            self.begin(call);
            return Poll::Ready(());
        }
        match tape.ending_at(index) {
            Some(_) => self.wake = Instant::NEVER,
            // Nothing can be done until more arrives, so the slice ends here.
            None => self.fuel = Fuel::NONE,
        }
        Poll::Pending
    }

    pub(super) fn begin(&mut self, Call { line, ask, .. }: &Call) {
        self.state.calls_made += 1;
        match *ask {
            Ask::Line | Ask::Numbers(_) => {}
            Ask::Input => self.input(),
            Ask::Update(dt) => self.update(dt),
            Ask::Render(alpha) => self.render(alpha.map_or(Draw::Latest, Draw::Between)),
            Ask::Wait(until) => self.wait(Activity::Wait, until),
        }
        let verb = match ask {
            Ask::Input => Verb::Input,
            Ask::Update(_) => Verb::Update,
            Ask::Render(_) => Verb::Other,
            _ => Verb::Compute,
        };
        if *line > 0 && self.log.lines.is_recording() {
            self.record_line(*line, verb);
        }
    }
}
