//! The lines of a loop as they run, for stepping through its code.

use super::processor::Processor;
use crate::time::Span;

const MOST_VARIABLES: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variable {
    pub name: &'static str,
    /// The exact value, in the loop's own number type.
    pub bits: u64,
    pub shown: Span,
}

pub(super) type Variables = [Variable; MOST_VARIABLES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    /// Takes no time: arithmetic, a test, or a look at the clock.
    Compute,
    Input,
    Update,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub at: Span,
    pub number: u32,
    pub verb: Verb,
    /// The values once the line has had its effect.
    pub variables: Variables,
    pub flag: Option<(&'static str, bool)>,
    pub dt: Span,
    pub alpha: Option<f64>,
    pub frame: u64,
}

impl Processor {
    #[inline(always)]
    pub(crate) fn trace(&mut self, number: u32, verb: Verb) {
        if self.log.lines.is_recording() && !self.resuming {
            self.record_line(number, verb);
        }
    }

    fn record_line(&mut self, number: u32, verb: Verb) {
        let state = &self.state;
        let (variables, frame) = (state.variables, state.frame.index);
        let line = Line {
            at: state.now,
            number,
            verb,
            variables,
            flag: state.flag,
            dt: state.last_dt,
            alpha: self.alpha(),
            frame,
        };
        match self.log.lines.last_mut() {
            // One statement may call on the machine several times; it is still one step.
            Some(last) if last.number == number && last.verb == Verb::Compute => *last = line,
            _ => self.log.lines.push(line),
        }
    }

    /// How far the clock stands between two steps, for loops that keep a `lag`.
    pub(crate) fn alpha(&self) -> Option<f64> {
        let lag = self.state.variables[self.lag_slot?].shown;
        Some(lag / self.state.settings.step())
    }
}
