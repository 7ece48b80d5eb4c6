//! Keeps time on any machine, with steps as long as the frames.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "variable",
    title: "Variable step",
    gist: "update(elapsed)",
    pace: Pace::Free,
    cap: None,
    locals: &[("elapsed", Local::Elapsed)],
    reads: &[&CLAMP.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.now());
    while m.running() {
        m.input().await;
        let elapsed = m.clamp(m.now() - previous.get());
        previous.set(m.now());
        m.update(elapsed).await; // however long that is
        m.render().await;
        m.present().await;
    }
}
