//! The matter-js Runner, in floating-point milliseconds.

use crate::loops::prelude::*;
use crate::sim::RingBuffer;
use crate::time::nearest_whole;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "matter",
    title: "matter-js",
    gist: "",
    pace: Pace::Accumulator,
    cap: None,
    locals: &[("step", Local::Step)],
    reads: &[&TICK.spec, &MAX_STEPS.spec],
    defaults: &[VSYNC.preset_word("on")],
    engine: Some(Engine {
        version: "0.20.0",
        evidence: Evidence::Library,
        words: &[Word::period(&TICK, "runner.delta"), Word::plain(&MAX_STEPS, "maxUpdates")],
    }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.timestamp());
    let mut lag = m.accumulator("lag", seed(m)); // timeBuffer
    let mut history = m.recall(History::new());
    m.first_frame().await;
    while m.running_with(&history) {
        m.input().await;
        let start = m.timestamp();
        let raw = start - previous.get();
        previous.set(start);
        // Averaged, and snapped to a whole frame rate.
        let (ignored, delta) = history.add(raw);
        let step = m.step_ms();
        let owed = lag.get() + delta;
        lag.set(owed.min(delta + step * 1.5));
        m.discard(Span::from_ms(ignored + owed - lag.get()));
        let mut left = Allowance::new(m, start);
        while lag >= step * 1.5 {
            m.update(m.step()).await;
            lag -= step;
            // Another would pass maxUpdates or maxFrameTime.
            if left.is_spent_by_update(m.timestamp()) {
                break;
            }
        }
        m.render().await;
        m.present().await;
    }
}

const LONGEST_BELIEVED_MS: f64 = 1000.0 / 15.0;
/// What a frame is taken to last until one has been measured, whatever the step.
const FIRST_GUESS_MS: f64 = 1000.0 / 60.0;
const MAX_FRAME_TIME_MS: f64 = 1000.0 / 30.0;
const HISTORY_LENGTH: usize = 100;

/// The buffer starts with one guessed frame. What the first tick would cut from that was never
/// real time, so it is left out here and not counted as lost.
fn seed(m: &Machine) -> f64 {
    FIRST_GUESS_MS.min(m.step_ms() * 1.5)
}

/// What one frame may spend on updates, in number and in time.
struct Allowance {
    start: f64,
    done: i64,
    most: i64,
}

impl Allowance {
    fn new(m: &Machine, start: f64) -> Allowance {
        let most = m.max_steps_or((MAX_FRAME_TIME_MS / m.step_ms()).ceil() as i64);
        Allowance { start, done: 0, most }
    }

    /// Counts an update that ended `now`. The next is expected to take as long as the average so far.
    fn is_spent_by_update(&mut self, now: f64) -> bool {
        self.done += 1;
        let used = now - self.start;
        self.done >= self.most || used + used / self.done as f64 > MAX_FRAME_TIME_MS
    }
}

#[derive(Clone)]
struct History {
    deltas: RingBuffer<f64>,
    smoothed: f64,
}

impl History {
    fn new() -> History {
        History { deltas: RingBuffer::new(HISTORY_LENGTH), smoothed: FIRST_GUESS_MS }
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
