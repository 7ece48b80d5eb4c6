//! What a visitor's own code asked of its machine. The code runs elsewhere, ahead of the playhead, and
//! a lane plays its calls back; so a rewind is an index. A call log is only a cache: any part can be asked for again.

use crate::time::{Instant, Span};
use std::cell::Cell;
use std::collections::VecDeque;

/// Two minutes of an ordinary loop with its lines, and more than any one delivery.
const MOST_KEPT: usize = 400_000;
/// No more is fetched in advance than this, so that it pushes out nothing unread.
const MOST_UNREAD: u64 = 100_000;

/// The kind of callback that is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Caller {
    AnimationFrame,
    Timer,
    /// The code's top level, or a listener.
    #[default]
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CallKind {
    /// Nothing but a line of the code that has run.
    Line,
    /// A frame begins.
    Input(Caller),
    /// A callback, this long ago, updated and did not draw. The frame starts anew, and keeps its updates.
    Restart(Caller, Span),
    /// Below zero, it takes back what seemed to have been thrown away.
    Discard(Span),
    Update(Span),
    /// With no alpha, the latest state.
    Render(Option<f64>),
    Wait(Instant),
    /// The code's top-level numbers from here on.
    Numbers(Box<[f64]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub at: Instant,
    /// 0 if it has none.
    pub line: u32,
    pub kind: CallKind,
}

impl Call {
    /// Appends it as numbers, which is how calls pass between threads.
    pub(crate) fn pack(&self, packed: &mut Vec<f64>) {
        let (tag, values): (u8, &[f64]) = match &self.kind {
            CallKind::Line => (0, &[]),
            CallKind::Input(caller) => (1, &[f64::from(*caller as u8)]),
            CallKind::Update(dt) => (2, &[dt.0 as f64]),
            CallKind::Render(alpha) => (3, alpha.as_slice()),
            CallKind::Wait(until) => (4, &[until.since_start().0 as f64]),
            CallKind::Restart(caller, since) => (5, &[f64::from(*caller as u8), since.0 as f64]),
            CallKind::Discard(time) => (6, &[time.0 as f64]),
            CallKind::Numbers(numbers) => (7, numbers),
        };
        let at = self.at.since_start().0 as f64;
        packed.extend([tag.into(), at, self.line.into(), values.len() as f64]);
        packed.extend(values);
    }

    /// Takes the first call off `packed`.
    pub(crate) fn unpack(packed: &mut &[f64]) -> Option<Call> {
        let (&[tag, at, line, count], rest) = packed.split_first_chunk()?;
        let values;
        (values, *packed) = rest.split_at_checked(count as usize)?;
        let span = || Some(Span(*values.first()? as i64));
        let callers = [Caller::AnimationFrame, Caller::Timer, Caller::Other];
        let caller = || callers.get(span()?.0 as usize).copied();
        let kind = match tag as u8 {
            0 => CallKind::Line,
            1 => CallKind::Input(caller()?),
            2 => CallKind::Update(span()?),
            3 => CallKind::Render(values.first().copied()),
            4 => CallKind::Wait(Instant::at(span()?)),
            5 => CallKind::Restart(caller()?, Span(*values.get(1)? as i64)),
            6 => CallKind::Discard(span()?),
            _ => CallKind::Numbers(values.into()),
        };
        Some(Call { at: Instant::at(Span(at as i64)), line: line as u32, kind })
    }
}

/// Why no call follows the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    NoCode,
    /// The code has nothing scheduled.
    Idle,
    /// In words for the visitor.
    Failed(String),
}

pub(crate) struct CallLog {
    pub id: usize,
    /// Grows at each change to the run. Calls that were ordered before one are of no use.
    pub edition: usize,
    /// The earliest change that the code has yet to hear of.
    pub changed_at: Option<Instant>,
    /// The index of the first call kept, and of the latest that a lane asked for.
    first: u64,
    read: u64,
    calls: VecDeque<Call>,
    /// Every call before this time is known.
    reached: Instant,
    ending: Option<Ending>,
    /// Of the top-level numbers, separated by spaces.
    pub names: String,
}

thread_local! {
    static LOGS_MADE: Cell<usize> = const { Cell::new(0) };
}

impl Default for CallLog {
    fn default() -> CallLog {
        CallLog {
            id: LOGS_MADE.replace(LOGS_MADE.get().wrapping_add(1)),
            edition: 0,
            changed_at: None,
            first: 0,
            read: 0,
            calls: VecDeque::new(),
            reached: Instant::START,
            ending: Some(Ending::NoCode),
            names: String::new(),
        }
    }
}

impl CallLog {
    /// There is code to fill it from.
    pub(crate) fn open(&mut self) {
        self.ending = None;
    }

    pub(crate) fn close_if_used_up(&mut self) {
        if self.ending.is_none() && self.read == self.end() {
            self.ending = Some(Ending::NoCode);
        }
    }

    /// The index of the first call that it lacks.
    pub(crate) fn end(&self) -> u64 {
        self.first + self.calls.len() as u64
    }

    pub(crate) fn reached(&self) -> Instant {
        self.reached
    }

    pub(in crate::sim) fn read(&mut self, index: u64) -> Option<&Call> {
        if index < self.first {
            self.calls.clear();
            (self.first, self.reached, self.ending) = (index, Instant::START, None);
        }
        self.read = index;
        self.calls.get((index - self.first) as usize)
    }

    /// Why there is no call with this index, if there never will be.
    pub(in crate::sim) fn ending_at(&self, index: u64) -> Option<&Ending> {
        self.ending.as_ref().filter(|_| index == self.end())
    }

    /// Whether a lane is waiting for calls, or would before `horizon`.
    pub(crate) fn runs_out_by(&self, horizon: Instant) -> bool {
        let unread = self.end().saturating_sub(self.read);
        self.ending.is_none() && (unread == 0 || self.reached <= horizon && unread < MOST_UNREAD)
    }

    /// A recording has grown, which changes no call so far but may bring an idle loop another.
    pub(crate) fn wake(&mut self) {
        self.ending.take_if(|ending| *ending == Ending::Idle);
    }

    /// The run is different after `time`.
    pub(crate) fn cut(&mut self, time: Instant) {
        self.calls.truncate(self.calls.partition_point(|call| call.at <= time));
        if self.reached > time {
            self.ending = None;
        }
        self.reached = self.reached.min(time);
        self.changed_at = Some(self.changed_at.map_or(time, |earlier| earlier.min(time)));
        self.edition += 1;
    }

    /// Adds those of `packed` that it lacks. The first of them has index `from`.
    pub(crate) fn extend(
        &mut self,
        from: u64,
        mut packed: &[f64],
        reached: Instant,
        ending: Option<Ending>,
    ) {
        self.changed_at = None;
        let Some(known) = self.end().checked_sub(from) else { return };
        self.calls.extend(std::iter::from_fn(|| Call::unpack(&mut packed)).skip(known as usize));
        (self.reached, self.ending) = (self.reached.max(reached), ending);
        let surplus = self.calls.len().saturating_sub(MOST_KEPT);
        self.calls.drain(..surplus);
        self.first += surplus as u64;
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter()
    }

    /// The top-level numbers once `count` calls had been made.
    pub(crate) fn numbers_after(&self, count: u64) -> &[f64] {
        let earlier = self.calls.iter().take(count.saturating_sub(self.first) as usize);
        let mut rows = earlier.rev().filter_map(|call| match &call.kind {
            CallKind::Numbers(numbers) => Some(&**numbers),
            _ => None,
        });
        rows.next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::at;

    fn packed(times: std::ops::Range<i64>) -> Vec<f64> {
        let mut packed = Vec::new();
        times.for_each(|ms| Call { at: at(ms), line: 1, kind: CallKind::Line }.pack(&mut packed));
        packed
    }

    #[test]
    fn every_kind_of_call_survives_packing() {
        let kinds = [
            CallKind::Line,
            CallKind::Input(Caller::AnimationFrame),
            CallKind::Input(Caller::Other),
            CallKind::Restart(Caller::Timer, Span(9)),
            CallKind::Discard(Span(-5)),
            CallKind::Update(Span(16_666_667)),
            CallKind::Render(None),
            CallKind::Render(Some(0.25)),
            CallKind::Wait(at(30 * 86_400_000).next()),
            CallKind::Numbers([1.5, -2.0].into()),
        ];
        let calls = kinds.map(|kind| Call { at: at(7), line: 3, kind });
        let mut packed = Vec::new();
        calls.iter().for_each(|call| call.pack(&mut packed));
        let rest = &mut &packed[..];
        assert_eq!(std::iter::from_fn(|| Call::unpack(rest)).collect::<Vec<_>>(), calls);
    }

    #[test]
    fn a_cut_keeps_what_had_begun_and_forgets_a_later_failure() {
        let mut call_log = CallLog::default();
        call_log.extend(0, &packed(0..10), at(10), Some(Ending::Failed("late".into())));
        call_log.cut(at(4));
        call_log.cut(at(6));
        assert_eq!((call_log.end(), call_log.changed_at), (5, Some(at(4))));
        assert!(call_log.runs_out_by(at(4)));
        call_log.extend(2, &packed(2..8), at(8), None);
        assert_eq!((call_log.end(), call_log.read(7).map(|call| call.at)), (8, Some(at(7))));
    }

    #[test]
    fn a_long_log_forgets_its_start_and_asks_for_it_again() {
        let mut call_log = CallLog::default();
        call_log.extend(0, &packed(0..400_010), at(400_010), Some(Ending::Idle));
        assert!(call_log.read(10).is_some() && !call_log.runs_out_by(at(0)));
        assert!(call_log.read(3).is_none() && call_log.runs_out_by(at(0)));
        assert_eq!(call_log.end(), 3);
    }
}
