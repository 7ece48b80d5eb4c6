//! A jump under gravity, which three integrators take to three heights. It jumps again on landing.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::rounded;
use crate::scenario::{Key, Settings};
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "jump",
    reads: &[Key::Jump, Key::Gravity, Key::Integrator],
    defaults: &[],
    check: |_| Ok(()),
    start: |settings| Box::new(Jump { body: take_off(settings, 0), peak: 0.0 }),
};

/// An error in height below this share is one that no player could notice.
const TOLERANCE: f64 = 0.005;

/// `x` is the seconds since take-off, and `y` the height.
fn take_off(settings: &Settings, lap: u32) -> Pose {
    Pose { x: 0.0, y: 0.0, vx: 1.0, vy: settings.number(Key::Jump), lap }
}

/// The true seconds in the air.
pub(crate) fn flight(settings: &Settings) -> f64 {
    2.0 * settings.number(Key::Jump) / settings.number(Key::Gravity)
}

/// The true height, `seconds` after take-off.
pub(crate) fn truth(settings: &Settings, seconds: f64) -> f64 {
    settings.number(Key::Gravity) / 2.0 * seconds * (flight(settings) - seconds)
}

#[derive(Clone)]
pub(crate) struct Jump {
    body: Pose,
    pub peak: f64,
}

impl Scene for Jump {
    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        let (dt, before) = (dt.as_secs(), self.body.vy);
        let after = before - context.settings.number(Key::Gravity) * dt;
        let velocity = match context.settings.choice(Key::Integrator) {
            "euler" => before,
            "semi-implicit" => after,
            _ => (before + after) / 2.0,
        };
        self.body =
            Pose { x: self.body.x + dt, y: self.body.y + velocity * dt, vy: after, ..self.body };
        self.peak = self.peak.max(self.body.y);
        if self.body.y < 0.0 {
            self.body = take_off(context.settings, self.body.lap.wrapping_add(1));
        }
        Outcome::default()
    }

    fn pose(&self) -> Pose {
        self.body
    }

    fn figures(&self, _: &Settings) -> Figures {
        vec![("positionPx", self.body.y), ("peakPx", self.peak)]
    }

    fn verdict(&self, _: &Summary, settings: &Settings) -> Option<Verdict> {
        let wanted = truth(settings, flight(settings) / 2.0);
        let (tone, headline) = match self.peak / wanted - 1.0 {
            _ if self.body.lap == 0 && self.body.vy >= 0.0 => return None,
            error if error > TOLERANCE => (Tone::Broken, say!("Jumps too high")),
            error if error < -TOLERANCE => (Tone::Broken, say!("Jumps too low")),
            _ => (Tone::Good, say!("Right height")),
        };
        Some(Verdict::new(
            tone,
            headline,
            say!("{0} px of {1}", rounded(self.peak, 1), rounded(wanted, 1)),
        ))
    }
}
