//! Catch-up that draws a guess at the present: smooth and on time, and wrong at every bounce.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "extrapolate",
    title: "Extrapolated",
    gist: "render_ahead(lag)",
    pace: Pace::Accumulator,
    cap: None,
    locals: &[("step", Local::Step)],
    reads: &[&TICK.spec, &CLAMP.spec, &MAX_STEPS.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.now());
    let mut lag = m.accumulator("lag", Span::ZERO);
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
