//! Catch-up that draws a guess at the present: smooth and on time, and wrong at every bounce.

use super::prelude::*;

pub(super) const LOOP: Loop = Loop {
    name: "extrapolate",
    title: "Extrapolated",
    gist: "render_ahead(lag)",
    pace: Pace::Accumulator,
    reads: &[Key::Tick, Key::Clamp, Key::MaxSteps],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
    let mut lag = m.watch("lag", Span::ZERO);
    while m.running() {
        m.input().await;
        lag += m.clamp(m.now() - previous.get());
        previous.set(m.now());
        let step = m.step();
        while lag >= step && !m.out_of_steps() {
            m.update(step).await;
            lag -= step;
        }
        lag -= m.discard(lag.get().whole(step)); // if cut short
        m.render_ahead(lag.get()).await; // along the velocity
        m.present().await;
    }
}
