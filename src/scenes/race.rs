//! A ball that leaves x = 0 at a steady speed.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::Figures;
use crate::scenario::{Key, Settings};
use crate::time::Span;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "race",
    reads: &[Key::Speed],
    defaults: &[],
    check: |_| Ok(()),
    start: |settings| Box::new(Race(Pose { vx: settings.number(Key::Speed), ..Pose::default() })),
};

#[derive(Clone)]
struct Race(Pose);

pub(crate) fn truth(settings: &Settings, time: Span) -> f64 {
    settings.number(Key::Speed) * time.as_secs()
}

impl Scene for Race {
    fn update(&mut self, dt: Span, _: &Context) -> Outcome {
        self.0 = self.0.ahead(dt);
        Outcome::default()
    }

    fn pose(&self) -> Pose {
        self.0
    }

    fn figures(&self, _: &Settings) -> Figures {
        vec![("positionPx", self.0.x)]
    }
}
