//! Spends all the elapsed time in every frame, in pieces that are never too long.

use super::prelude::*;

pub(super) const LOOP: Loop = Loop {
    name: "semi-fixed",
    title: "Semi-fixed",
    gist: "update(min(left, step))",
    pace: Pace::Accumulator,
    reads: &[Key::Tick, Key::Clamp],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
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
