//! Caps a browser's frame rate against a deadline that carries the remainder over.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "raf-deadline",
    title: "Running deadline",
    gist: "due += budget",
    pace: Pace::Capped,
    cap: BUDGET,
    locals: &[("m.budget()", Local::Budget)],
    reads: &[&FPS.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut due = m.watch("due", m.now());
    while m.running() {
        while m.now() < due.get() {
            m.next_refresh().await; // too early: skip this one
        }
        due.set(m.now().max(due.get() + m.budget()));
        m.input().await;
        m.update(m.budget()).await;
        m.render().await;
        m.present().await;
    }
}
