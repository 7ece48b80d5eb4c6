//! Never looks at the clock, so the game runs as fast as the machine does.

use super::prelude::*;

pub(super) const LOOP: Loop = Loop {
    name: "frame",
    title: "Frame-based",
    gist: "update(step)",
    pace: Pace::Free,
    reads: &[Key::Tick],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    while m.running() {
        m.input().await;
        m.update(m.step()).await; // whatever the clock says
        m.render().await;
        m.present().await;
    }
}
