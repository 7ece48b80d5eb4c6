//! Caps a browser's frame rate by skipping early callbacks, and undershoots.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "raf-cap",
    title: "Skipping cap",
    gist: "last = now",
    pace: Pace::Capped,
    cap: BUDGET,
    locals: &[("m.budget()", Local::Budget)],
    reads: &[&FPS.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut last = m.watch("last", m.now() - m.budget());
    while m.running() {
        while m.now() - last.get() < m.budget() {
            m.next_refresh().await; // too early: skip this one
        }
        last.set(m.now()); // forgets how late it is
        m.input().await;
        m.update(m.budget()).await;
        m.render().await;
        m.present().await;
    }
}
