//! A variable step that follows a running average of the elapsed time.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "smooth",
    title: "Smoothed dt",
    gist: "update(average)",
    pace: Pace::Free,
    cap: None,
    locals: &[("elapsed", Local::Elapsed)],
    reads: &[&TICK.spec, &CLAMP.spec],
    defaults: &[],
    engine: None,
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.keep(m.now() - m.step());
    let mut average = m.watch("average", m.step()); // a guess
    while m.running() {
        m.input().await;
        let elapsed = m.clamp(m.now() - previous.get());
        previous.set(m.now());
        average += (elapsed - average.get()) / 8;
        m.update(average.get()).await;
        m.render().await;
        m.present().await;
    }
}
