//! Asking for the calls of a visitor's code, and taking delivery. A script carries both between threads.

use crate::record::record;
use crate::sim::{Ending, Run};
use crate::time::{Instant, Span};

/// An order reaches this far past what is needed, so that orders are few.
const SPARE: Span = Span::secs(1);

record! {
    /// Times are in ms.
    struct CallRequest {
        lane: usize,
        call_log: usize,
        edition: usize,
        /// The index of the first call that is wanted.
        from: f64,
        until: f64,
        /// The earliest moment from which the plan differs from that of the last delivery.
        changed_at: Option<f64>,
    }
}

/// The answer to an order.
pub(crate) struct CallBatch {
    pub call_log: usize,
    pub edition: usize,
    /// The index of its first call, the time in ns before which no call is lacking, and the packed calls.
    pub batch: Vec<f64>,
    pub names: String,
    /// If no call follows these: the failure, or an empty text because nothing is scheduled.
    pub ending: Option<String>,
}

impl Run {
    /// Whether any lane runs a visitor's code.
    pub(crate) fn has_guest(&self) -> bool {
        self.call_logs().next().is_some()
    }

    /// Tells the lanes that play a call log that there is code to fill it from.
    pub(crate) fn open_call_logs(&self) {
        self.call_logs().for_each(|(_, call_log)| call_log.borrow_mut().open());
    }

    pub(crate) fn wake_call_logs(&self) {
        self.call_logs().for_each(|(_, call_log)| call_log.borrow_mut().wake());
    }

    pub(crate) fn cut_call_logs(&self, time: Instant) {
        self.call_logs().for_each(|(_, call_log)| call_log.borrow_mut().cut(time));
    }

    /// Stops any lane that is waiting for calls, where there is no script to bring them.
    pub(crate) fn give_up_on_code(&self) {
        self.call_logs().for_each(|(_, call_log)| call_log.borrow_mut().close_if_used_up());
    }

    /// For the call log that is furthest behind, of those that would run out by `horizon`.
    pub(crate) fn order(&self, horizon: Instant) -> Option<CallRequest> {
        let short = self.call_logs().filter(|(_, call_log)| call_log.borrow().runs_out_by(horizon));
        let (lane, call_log) = short.min_by_key(|(_, call_log)| call_log.borrow().reached())?;
        let call_log = call_log.borrow();
        Some(CallRequest {
            lane,
            call_log: call_log.id,
            edition: call_log.edition,
            from: call_log.end() as f64,
            until: (horizon.max(call_log.reached()) + SPARE).as_ms(),
            changed_at: call_log.changed_at.map(Instant::as_ms),
        })
    }

    /// One that was ordered for another run, or before a change, is dropped.
    pub(crate) fn deliver(&self, delivery: CallBatch) {
        let CallBatch { call_log: id, edition, batch, names, ending } = delivery;
        let Some((_, call_log)) = self.call_logs().find(|(_, call_log)| call_log.borrow().id == id)
        else {
            return;
        };
        let mut call_log = call_log.borrow_mut();
        if call_log.edition == edition {
            call_log.names = names;
            let (&[from, reached], calls) = batch.split_first_chunk().unwrap_or((&[0.0; 2], &[]));
            let ending =
                ending.map(|why| if why.is_empty() { Ending::Idle } else { Ending::Failed(why) });
            call_log.extend(from as u64, calls, Instant::at(Span(reached as i64)), ending);
        }
    }
}
