//! The capped loop as a published listing has it, with the subtraction the wrong way round.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "inverted-sleep",
    title: "Reversed sleep",
    gist: "sleep(work - budget)",
    pace: Pace::Free,
    cap: BUDGET,
    locals: &[("m.budget()", Local::Budget)],
    reads: &[&FPS.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    while m.running() {
        let start = m.now();
        m.input().await;
        m.update(m.budget()).await;
        m.render().await;
        m.present().await;
        let work = m.now() - start;
        m.sleep(work - m.budget()).await; // the bug
    }
}
