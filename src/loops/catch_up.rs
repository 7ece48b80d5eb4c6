//! Keeps time with steps of one size, by running as many as the clock has paid for.

use super::prelude::*;

pub(super) const LOOP: Loop = Loop {
    name: "catch-up",
    title: "Catch-up",
    gist: "while lag >= step",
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
        m.render().await;
        m.present().await;
    }
}
