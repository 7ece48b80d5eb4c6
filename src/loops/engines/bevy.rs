//! Bevy's virtual and fixed clocks, in integer nanoseconds.

use crate::loops::prelude::*;

pub(crate) const LOOP: Loop = Loop {
    name: "bevy",
    title: "Bevy",
    gist: "",
    pace: Pace::Accumulator,
    reads: &[Key::Tick, Key::Clamp, Key::TimeScale],
    defaults: &[("tick", "64Hz"), ("clamp", "250ms"), ("vsync", "on")],
    engine: Some(Engine { version: "0.20.1", evidence: Evidence::Recorded, words: &[(Key::Tick, "timestep"), (Key::Clamp, "max_delta"), (Key::TimeScale, "relative_speed")], tick_is_period: true }),
    start: |m| Box::pin(async move { run(&m).await }),
};

async fn run(m: &Machine) {
    let mut previous = m.watch("previous", m.now());
    let mut lag = m.watch("lag", Span::ZERO); // overstep
    m.first_frame().await;
    while m.running() {
        m.input().await;
        let real = m.now() - previous.get();
        previous.set(m.now());
        lag += m.clamp(real.scaled(m.time_scale()));
        let step = m.step();
        while lag >= step {
            m.update(step).await; // FixedUpdate
            lag -= step;
        }
        m.frame_logic().await; // Update
        m.render().await;
        m.present().await;
    }
}
