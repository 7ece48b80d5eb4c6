//! Spends all the elapsed time in every frame, in pieces that are never too long.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "semi-fixed",
    title: "Semi-fixed",
    gist: "update(min(left, step))",
    pace: Pace::Accumulator,
    cap: None,
    locals: &[("dt", Local::Dt)],
    reads: &[&TICK.spec, &CLAMP.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.now());
    let mut left = m.watch("left", Span::ZERO);
    while m.running() {
        m.input().await;
        left += m.clamp(m.now() - previous.get());
        previous.set(m.now());
        while left > Span::ZERO {
            let dt = left.get().min(m.step());
            m.update(dt).await;
            left -= dt;
        }
        m.render().await;
        m.present().await;
    }
}
