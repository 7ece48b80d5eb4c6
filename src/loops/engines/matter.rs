//! The matter-js Runner, in floating-point milliseconds.

use crate::loops::prelude::*;

pub(crate) const LOOP: Loop = Loop {
    name: "matter",
    title: "matter-js",
    gist: "",
    pace: Pace::Accumulator,
    reads: &[Key::Tick, Key::MaxSteps],
    defaults: &[("max-steps", "2"), ("vsync", "on")],
    engine: Some(Engine { version: "0.20.0", evidence: Evidence::Recorded, words: &[(Key::Tick, "runner.delta"), (Key::MaxSteps, "maxUpdates")], tick_is_period: true }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.timestamp());
    let mut lag = m.watch("lag", m.step_ms()); // timeBuffer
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
    deltas: Vec<f64>,
    smoothed: f64,
}

impl History {
    fn new(step: f64) -> History {
        History { deltas: Vec::new(), smoothed: step }
    }

    /// Returns how much of the frame it ignored, and the smoothed length of a frame.
    fn add(&mut self, raw: f64) -> (f64, f64) {
        let believed = !self.deltas.is_empty() && raw > 0.0 && raw <= LONGEST_BELIEVED_MS;
        let delta = if believed { raw } else { self.smoothed };
        if self.deltas.len() == HISTORY_LENGTH {
            self.deltas.remove(0);
        }
        self.deltas.push(delta);
        // The engine sorts a copy and then slices the original, so the window is in order of arrival.
        let count = self.deltas.len() as f64;
        let window = &self.deltas[(count * 0.1) as usize..(count * 0.9) as usize];
        let mean = if window.is_empty() { delta } else { window.iter().sum::<f64>() / window.len() as f64 };
        self.smoothed = 1000.0 / (1000.0 / mean).round();
        (raw - delta, self.smoothed)
    }
}
