//! Unity's player loop. `docs/engines.md` lists what the manual leaves open.

use crate::loops::prelude::*;

pub(crate) const LOOP: Loop = Loop {
    name: "unity",
    title: "Unity",
    gist: "",
    pace: Pace::Accumulator,
    reads: &[Key::Fps, Key::Tick, Key::Clamp, Key::TimeScale],
    defaults: &[("fps", "off"), ("tick", "50Hz"), ("clamp", "333.333333ms")],
    engine: Some(Engine { version: "6", evidence: Evidence::Manual, words: &[(Key::Fps, "targetFrameRate"), (Key::Tick, "Fixed Timestep"), (Key::Clamp, "Maximum Allowed Timestep"), (Key::TimeScale, "timeScale"), (Key::Vsync, "vSyncCount")], tick_is_period: true }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
    let mut lag = m.watch("lag", Span::ZERO);
    m.first_frame().await; // Awake, OnEnable, Start
    while m.running() {
        m.input().await;
        let delta = m.clamp(m.now() - previous.get());
        previous.set(m.now());
        lag += delta.scaled(m.time_scale());
        let step = m.step();
        while lag >= step {
            m.update(step).await; // FixedUpdate, physics
            lag -= step;
        }
        m.frame_logic().await; // Update, LateUpdate
        m.render().await;
        m.present().await;
        if !m.has_vsync() {
            m.limit_rate(previous.get()).await;
        }
    }
}
