//! Catch-up that draws between its last two states: smooth, and one step late.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "interpolate",
    title: "Interpolated",
    gist: "render(lag / step)",
    pace: Pace::Accumulator,
    cap: None,
    locals: &[("step", Local::Step), ("alpha", Local::Alpha)],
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
        let alpha = lag.get() / step;
        m.render_between(alpha).await; // the last two states
        m.present().await;
    }
}
