//! The matter-js Runner, in floating-point milliseconds.

use crate::loops::prelude::*;
use crate::sim::Ring;
use crate::time::nearest_whole;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "matter",
    title: "matter-js",
    gist: "",
    pace: Pace::Accumulator,
    cap: None,
    locals: &[("step", Local::Step)],
    reads: &[&TICK.spec, &MAX_STEPS.spec],
    defaults: &[MAX_STEPS.preset(2.0), VSYNC.preset_word("on")],
    engine: Some(Engine {
        version: "0.20.0",
        evidence: Evidence::Recorded,
        words: &[Word::period(&TICK, "runner.delta"), Word::plain(&MAX_STEPS, "maxUpdates")],
    }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.timestamp());
    let mut lag = m.accumulator("lag", m.step_ms()); // timeBuffer
    let mut history = m.recall(History::new(m.step_ms()));
    m.first_frame().await;
    while m.running_with(&history) {
        m.input().await;
        let raw = m.timestamp() - previous.get();
        previous.set(m.timestamp());
        // Averaged, and snapped to a whole frame rate.
        let (ignored, delta) = history.add(raw);
        let step = m.step_ms();
        let owed = lag.get() + delta;
        lag.set(owed.min(delta + step * 1.5));
        m.discard(Span::from_ms(ignored + owed - lag.get()));
        while lag >= step * 1.5 && !m.out_of_steps() {
            m.update(m.step()).await;
            lag -= step;
        }
        m.render().await;
        m.present().await;
    }
}

const LONGEST_BELIEVED_MS: f64 = 1000.0 / 15.0;
const HISTORY_LENGTH: usize = 100;

#[derive(Clone)]
struct History {
    deltas: Ring<f64>,
    smoothed: f64,
}

impl History {
    fn new(step: f64) -> History {
        History { deltas: Ring::new(HISTORY_LENGTH), smoothed: step }
    }

    /// Returns how much of the frame it ignored, and the smoothed length of a frame.
    fn add(&mut self, raw: f64) -> (f64, f64) {
        let believed = !self.deltas.is_empty() && raw > 0.0 && raw <= LONGEST_BELIEVED_MS;
        let delta = if believed { raw } else { self.smoothed };
        self.deltas.push(delta);
        // The engine sorts a copy and then slices the original, so the window is in order of arrival.
        let count = self.deltas.len() as f64;
        let window = &self.deltas[(count * 0.1) as usize..(count * 0.9) as usize];
        self.smoothed = 1000.0
            / whole_rate(if window.is_empty() { std::slice::from_ref(&delta) } else { window });
        (raw - delta, self.smoothed)
    }
}

/// The frame rate of the mean of `deltas`, rounded.
fn whole_rate(deltas: &[f64]) -> f64 {
    let rate = |sum: f64| 1000.0 / (sum / deltas.len() as f64);
    let (fours, rest) = deltas.as_chunks::<4>();
    let quick = rate(
        fours.iter().map(|[a, b, c, d]| (a + b) + (c + d)).sum::<f64>() + rest.iter().sum::<f64>(),
    );
    // The engine adds them one by one, which is slower, and can differ only where the rounding hangs on the last bits.
    let is_close = ((quick - nearest_whole(quick)).abs() - 0.5).abs() < quick * 1e-12;
    nearest_whole(if is_close { rate(deltas.iter().sum()) } else { quick })
}
