//! Never looks at the clock, so the game runs as fast as the machine does.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "frame",
    title: "Frame-based",
    gist: "update(step)",
    pace: Pace::Free,
    cap: None,
    locals: &[("m.step()", Local::Step)],
    reads: &[&TICK.spec],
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
