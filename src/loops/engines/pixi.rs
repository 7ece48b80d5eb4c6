//! The PixiJS ticker: one variable step, clamped.

use crate::loops::prelude::*;

pub(crate) const LOOP: Loop = Loop {
    name: "pixi",
    title: "PixiJS",
    gist: "",
    pace: Pace::Free,
    reads: &[Key::Clamp],
    defaults: &[("clamp", "100ms"), ("vsync", "on")],
    engine: Some(Engine { version: "8.23.0", evidence: Evidence::Recorded, words: &[(Key::Clamp, "1 / minFPS")], tick_is_period: false }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
    m.first_frame().await;
    while m.running() {
        m.input().await;
        let delta_ms = m.clamp(m.now() - previous.get());
        previous.set(m.now());
        m.update(delta_ms).await; // the ticker's listeners
        m.render().await;
        m.present().await;
    }
}
