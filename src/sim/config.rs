//! One lane's settings, typed and with every default filled in.

use super::scene::Scene;
use crate::time::{Rate, Span};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vsync {
    Off,
    /// Each frame holds the screen for this many refreshes.
    Every(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputMode {
    /// Holds one press, for one frame.
    Flag,
    /// Holds presses until an update takes them.
    Latch,
}

#[derive(Clone)]
pub(crate) struct LaneConfig {
    pub fps: Option<Rate>,
    pub tick: Rate,
    pub clamp: Option<Span>,
    pub max_steps: Option<u32>,
    pub substeps: u32,
    pub time_scale: f64,
    pub update_cost: Span,
    pub render_cost: Span,
    /// What the engine's callbacks cost, once a frame.
    pub callbacks_cost: Span,
    pub cpu_percent: f64,
    pub jitter_percent: f64,
    pub seed: u32,
    pub refresh: Rate,
    pub vsync: Vsync,
    pub render_thread: bool,
    pub timer: Option<Span>,
    pub clock: Option<Span>,
    pub input: InputMode,
    /// The scene as it would begin, carrying its own settings.
    pub scene: Rc<dyn Scene>,
}

impl LaneConfig {
    #[inline(always)]
    pub(crate) fn step(&self) -> Span {
        self.tick.period()
    }

    pub(crate) fn budget(&self) -> Span {
        self.fps.as_ref().unwrap_or(&self.refresh).period()
    }
}
