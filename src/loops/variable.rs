//! Keeps time on any machine, with steps as long as the frames.

use super::prelude::*;

pub(super) const LOOP: Loop = Loop {
    name: "variable",
    title: "Variable step",
    gist: "update(elapsed)",
    pace: Pace::Free,
    reads: &[Key::Clamp],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
    while m.running() {
        m.input().await;
        let elapsed = m.clamp(m.now() - previous.get());
        previous.set(m.now());
        m.update(elapsed).await; // however long that is
        m.render().await;
        m.present().await;
    }
}
