//! The visitor's own JavaScript. It runs elsewhere, and the lane plays back what it asked for.

use crate::keys::common::INPUT;
use crate::loops::prelude::*;

pub(crate) const LOOP: LoopKind = LoopKind {
    name: "yours",
    title: "Your loop",
    gist: "JavaScript",
    pace: Pace::Browser,
    cap: None,
    locals: &[],
    reads: &[&TICK.spec],
    // The code never sees the presses, so it is not blamed for losing one.
    defaults: &[INPUT.preset_word("latch")],
    engine: None,
    start: |m| Box::pin(async move { m.replay_calls().await }),
};
