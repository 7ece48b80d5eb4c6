//! A variable step that takes a frame of nearly whole steps to be exactly that long.

use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "snap",
    title: "Snapped dt",
    gist: "update(nearest)",
    pace: Pace::Free,
    cap: None,
    locals: &[("elapsed", Local::Elapsed), ("step", Local::Step), ("dt", Local::Dt)],
    reads: &[&TICK.spec, &CLAMP.spec],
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
        let step = m.step();
        let nearest = (elapsed + step / 2).whole(step);
        let off = (elapsed - nearest).abs();
        let is_noise = nearest >= step && off < step / 4;
        let dt = if is_noise { nearest } else { elapsed };
        m.update(dt).await;
        m.render().await;
        m.present().await;
    }
}
