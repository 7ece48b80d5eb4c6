//! Asking for the calls of a visitor's code, and taking delivery. A script carries both between threads.

use crate::record::record;
use crate::sim::{Ending, Run};
use crate::time::{Instant, Span};

/// An order reaches this far past what is needed, so that orders are few.
const SPARE: Span = Span::secs(1);

record! {
    /// Times are in ms.
    struct Order as "Order" {
        lane: usize,
        tape: usize,
        edition: usize,
        /// The index of the first call that is wanted.
        from: f64,
        until: f64,
        /// The earliest moment from which the plan differs from that of the last delivery.
        changed_at: Option<f64>,
    }
}

/// The answer to an order.
pub(crate) struct Delivery {
    pub tape: usize,
    pub edition: usize,
    /// The index of its first call, the time in ns before which no call is lacking, and the packed calls.
    pub batch: Vec<f64>,
    pub names: String,
    /// If no call follows these: the failure, or an empty text because nothing is scheduled.
    pub ending: Option<String>,
}

impl Run {
    /// Tells the lanes that play a tape that there is code to fill it from.
    pub(crate) fn open_tapes(&self) {
        self.tapes().for_each(|(_, tape)| tape.borrow_mut().open());
    }

    pub(crate) fn wake_tapes(&self) {
        self.tapes().for_each(|(_, tape)| tape.borrow_mut().wake());
    }

    pub(crate) fn cut_tapes(&self, time: Instant) {
        self.tapes().for_each(|(_, tape)| tape.borrow_mut().cut(time));
    }

    /// Stops any lane that is waiting for calls, where there is no script to bring them.
    pub(crate) fn give_up_on_code(&self) {
        self.tapes().for_each(|(_, tape)| tape.borrow_mut().close_if_used_up());
    }

    /// For the tape that is furthest behind, of those that would run out by `horizon`.
    pub(crate) fn order(&self, horizon: Instant) -> Option<Order> {
        let short = self.tapes().filter(|(_, tape)| tape.borrow().runs_out_by(horizon));
        let (lane, tape) = short.min_by_key(|(_, tape)| tape.borrow().reached())?;
        let tape = tape.borrow();
        Some(Order {
            lane,
            tape: tape.id,
            edition: tape.edition,
            from: tape.end() as f64,
            until: (horizon.max(tape.reached()) + SPARE).as_ms(),
            changed_at: tape.changed_at.map(Instant::as_ms),
        })
    }

    /// One that was ordered for another run, or before a change, is dropped.
    pub(crate) fn deliver(&self, delivery: Delivery) {
        let Delivery { tape: id, edition, batch, names, ending } = delivery;
        let Some((_, tape)) = self.tapes().find(|(_, tape)| tape.borrow().id == id) else { return };
        let mut tape = tape.borrow_mut();
        if tape.edition == edition {
            tape.names = names;
            let (&[from, reached], calls) = batch.split_first_chunk().unwrap_or((&[0.0; 2], &[]));
            let ending =
                ending.map(|why| if why.is_empty() { Ending::Idle } else { Ending::Failed(why) });
            tape.extend(from as u64, calls, Instant::at(Span(reached as i64)), ending);
        }
    }
}
