//! The thresholds of the words that more than one judge uses, side by side.
//!
//! `RUN_` is for the findings of a simulated run, `CHECK_` for the checks of a visitor's loop, `GAME_` for those of
//! a whole game, and `CAPTURE_` for the diagnosis of a capture. They do not agree yet. A threshold that only one judge
//! has stays beside its rule.

/// When motion or pacing is uneven enough to be seen.
pub(crate) mod stutter {
    use crate::judge::measures::Excess;

    /// The RMS unevenness of a run. The kernel counts single jolts by it too, so it is defined there.
    pub(crate) const RUN_ROUGHNESS_MS: f64 = crate::sim::VISIBLE_MS;
    /// A run stutters only once this many episodes make a pattern.
    pub(crate) const RUN_EPISODES: u64 = 3;
    /// The most judder that passes, in a loop or a whole game.
    pub(crate) const CHECK_JUDDER_MS: f64 = 2.0;
    /// A game fails only if this share of its frames is off by this much, since a sprite's next picture may shift it.
    pub(crate) const GAME_FRAME_MS: f64 = 1.0;
    pub(crate) const GAME_SHARE: f64 = 0.3;
    /// A frame is uneven if it exceeds its neighbours by either of these. The second is for very short frames.
    pub(crate) const CAPTURE_FRAME: Excess = Excess { factor: 1.3, ms: 3.0 };
    pub(crate) const CAPTURE_SHORT_FRAME: Excess = Excess { factor: 1.75, ms: 1.5 };
    /// A capture is uneven only if it has this many such frames, and they are this share of all.
    pub(crate) const CAPTURE_FRAMES: usize = 3;
    pub(crate) const CAPTURE_SHARE: f64 = 0.001;
    /// Advice against judder must remove this much of it.
    pub(crate) const CAPTURE_JUDDER_REMOVED_MS: f64 = 0.3;
}

/// When a game does not keep up with the clock.
pub(crate) mod too_slow {
    use crate::judge::measures::Excess;

    /// A run is fast or slow when it is off by more than one part in this many.
    pub(crate) const RUN_PARTS: i64 = 50;
    /// The share by which game time may be off: on any display, and on a slow machine.
    pub(crate) const CHECK_SHARE: f64 = 0.015;
    pub(crate) const CHECK_SLOW_MACHINE_SHARE: f64 = 0.02;
    /// A speed that is fitted to what is drawn is less exact. It passes within the first, and fails beyond the second.
    pub(crate) const GAME_SHARE: f64 = 0.05;
    pub(crate) const GAME_FAULT_SHARE: f64 = 0.1;
    /// The share by which the frames of a whole stretch may exceed a step. Within it, they make a beat.
    pub(crate) const CAPTURE_SHARE: f64 = 0.02;
    /// A second within a stretch is too slow when its frames last this many steps, or this many frames of a cap.
    pub(crate) const CAPTURE_STEPS: f64 = 1.05;
    pub(crate) const CAPTURE_CAPPED_FRAMES: f64 = 1.15;
    /// A pace that exceeds another by this much is a dip, or a slow start.
    pub(crate) const CAPTURE_PACE: Excess = Excess { factor: 1.25, ms: 1.5 };
    /// A fall that lasts is measured over many more frames, so less makes it a slowdown.
    pub(crate) const CAPTURE_FALL: Excess = Excess { factor: 1.2, ms: 1.0 };
}

/// When one frame, or the step that pays for it, is far too long.
pub(crate) mod hitch {
    use crate::judge::measures::Excess;

    // A run's long step is found by the kernel as frames finish: see `SHORTEST_LONG_STEP` in `sim`.

    /// The longest step that passes.
    pub(crate) const CHECK_STEP_MS: f64 = 110.0;
    /// From outside, many short steps look like one long one. So the usual clamp of a catch-up loop, 250 ms, must pass.
    pub(crate) const GAME_LEAP_MS: f64 = 350.0;
    /// The most that a game may move on by while the player is away.
    pub(crate) const GAME_AWAY_MS: f64 = 1100.0;
    /// A frame is a hitch if it exceeds its neighbours by this much. One missed refresh only doubles it.
    pub(crate) const CAPTURE_FRAME: Excess = Excess { factor: 2.1, ms: 5.0 };
    /// Frames in a row that all exceed their median by this much are one hitch, even if there are many.
    pub(crate) const CAPTURE_FREEZE: Excess = Excess { factor: 4.0, ms: 80.0 };
    /// A step up to this long does no harm worth losing time for, so no shorter clamp is advised.
    pub(crate) const CAPTURE_HARMLESS_STEP_MS: f64 = 50.0;
}

/// When there are enough frames for finding nothing to mean something.
pub(crate) mod evidence {
    use crate::time::Span;

    /// A run needs either of these.
    pub(crate) const RUN_FRAMES: u64 = 16;
    pub(crate) const RUN_TIME: Span = Span::ms(500);
    /// A capture needs both of these.
    pub(crate) const CAPTURE_FRAMES: usize = 100;
    pub(crate) const CAPTURE_MS: f64 = 3000.0;
}
