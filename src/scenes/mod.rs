//! The games that the loops play, one a file.

pub(crate) mod camera;
pub(crate) mod crowd;
pub(crate) mod input;
pub(crate) mod jump;
pub(crate) mod lifecycle;
pub(crate) mod race;
pub(crate) mod steering;
pub(crate) mod wall;

use crate::metrics::{Figures, Summary, Verdict};
use crate::scenario::{Checked, Key, Settings};
use crate::time::Span;
use std::any::Any;

pub(crate) static SCENES: &[&SceneKind] = &[
    &race::KIND,
    &wall::KIND,
    &jump::KIND,
    &camera::KIND,
    &input::KIND,
    &lifecycle::KIND,
    &steering::KIND,
    &crowd::KIND,
];

/// What the `actions` key may name.
pub(crate) const ACTIONS: &[&str] = &[
    "press",
    "spawn-a",
    "enable-a",
    "disable-a",
    "destroy-a",
    "spawn-b",
    "enable-b",
    "disable-b",
    "destroy-b",
];
pub(crate) const PRESS: usize = 0;

pub(crate) struct SceneKind {
    pub name: &'static str,
    /// The keys of the "Scene" group that it uses.
    pub reads: &'static [Key],
    /// Where its defaults differ from the key table's.
    pub defaults: &'static [(&'static str, &'static str)],
    /// Refuses settings that make no sense together.
    pub check: fn(&Settings) -> Checked<()>,
    pub start: fn(&Settings) -> Box<dyn Scene>,
}

/// What a picture needs to know about a scene, in px and px/s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    /// Grows each time the scene starts over. Poses of different laps are never blended.
    pub lap: u32,
}

impl Pose {
    pub(crate) fn towards(self, next: Pose, alpha: f64) -> Pose {
        let blend =
            |from: f64, to: f64| if self.lap == next.lap { from + (to - from) * alpha } else { to };
        Pose { x: blend(self.x, next.x), y: blend(self.y, next.y), ..next }
    }

    pub(crate) fn ahead(self, time: Span) -> Pose {
        Pose { x: self.x + self.vx * time.as_secs(), y: self.y + self.vy * time.as_secs(), ..self }
    }
}

pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    pub now: Span,
    /// In an update, the game time at its end.
    pub game: Span,
    /// The machine time between the starts of this frame and the last.
    pub interval: Span,
    /// Whether this update sees a key press.
    pub pressed: bool,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        now: Span,
        game: Span,
        interval: Span,
    ) -> Context<'a> {
        Context { settings, now, game, interval, pressed: false }
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub tunnelled: bool,
}

/// The methods are in the order in which a frame calls them.
pub(crate) trait Scene: Any + Duplicate {
    fn begin_frame(&mut self, _: &Context, _actions: &[(Span, usize)]) {}

    /// What the scene adds to the cost of each update.
    fn update_cost(&self, _: &Settings) -> Span {
        Span::ZERO
    }

    fn update(&mut self, dt: Span, context: &Context) -> Outcome;

    /// Does the scene's once-a-frame work, and returns its cost.
    fn frame_logic(&mut self, _: &Context) -> Span {
        Span::ZERO
    }

    /// The real work in [`Scene::frame_logic`], in units of about one verb.
    fn effort(&self) -> u64 {
        0
    }

    fn pose(&self) -> Pose;

    /// Sees, and may add to, the pose that is about to be drawn.
    fn compose(&mut self, pose: Pose, _: &Context) -> Pose {
        pose
    }

    /// The scene's own report fields.
    fn figures(&self, _: &Settings) -> Figures;

    /// An outcome that matters more than whether the loop kept time.
    fn verdict(&self, _: &Summary, _: &Settings) -> Option<Verdict> {
        None
    }
}

pub(crate) trait Duplicate {
    fn duplicate(&self) -> Box<dyn Scene>;
}

impl<T: Scene + Clone> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Scene> {
    fn clone(&self) -> Box<dyn Scene> {
        (**self).duplicate()
    }
}

impl dyn Scene {
    pub(crate) fn as_kind<T: Scene>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}
