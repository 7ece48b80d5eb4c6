//! A capped loop that cuts each frame's step into several, so that collisions are tested more often.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "substep",
    title: "Substeps",
    gist: "n × update(budget/n)",
    pace: Pace::Capped,
    cap: BUDGET,
    locals: &[("budget", Local::Budget)],
    reads: &[&FPS.spec, &SUBSTEPS.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    while m.running() {
        let start = m.now();
        m.input().await;
        let (budget, count) = (m.budget(), m.substeps());
        for _ in 0..count {
            m.update(budget / count).await;
        }
        m.render().await;
        m.present().await;
        let work = m.now() - start;
        m.sleep(budget - work).await;
    }
}
