//! Sleeps off spare time, and slows down when there is none.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "capped",
    title: "Fixed rate",
    gist: "update(step); sleep()",
    pace: Pace::Capped,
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
        m.sleep(m.budget() - work).await; // if any is left
    }
}
