//! The jumper's motion.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Integrator {
    Euler,
    SemiImplicit,
    Verlet,
}

#[derive(Clone)]
pub(super) struct Jump {
    speed: f64,
    gravity: f64,
    integrator: Integrator,
    /// `x` is the seconds since take-off, and `y` the height.
    pub body: Pose,
    pub peak: f64,
    /// The top so far of the jump under way, unless the settings have changed since it began.
    top: Option<f64>,
    /// The top of the last jump that was made wholly under the present settings.
    pub last_peak: Option<f64>,
}

fn take_off(speed: f64, lap: u32) -> Pose {
    Pose { x: 0.0, y: 0.0, vx: 1.0, vy: speed, lap }
}

impl Jump {
    pub(super) fn new(speed: f64, gravity: f64, integrator: Integrator) -> Jump {
        Jump {
            speed,
            gravity,
            integrator,
            body: take_off(speed, 0),
            peak: 0.0,
            top: Some(0.0),
            last_peak: None,
        }
    }

    /// The true seconds in the air.
    pub(super) fn flight(&self) -> f64 {
        2.0 * self.speed / self.gravity
    }

    /// The true height, `seconds` after take-off.
    pub(super) fn truth(&self, seconds: f64) -> f64 {
        self.gravity / 2.0 * seconds * (self.flight() - seconds)
    }

    pub(super) fn true_peak(&self) -> f64 {
        self.truth(self.flight() / 2.0)
    }
}

impl Scene for Jump {
    fn works_each_frame(&self) -> bool {
        false
    }

    fn reset_stats(&mut self) {
        (self.top, self.last_peak) = (None, None);
    }

    fn update(&mut self, dt: Span, _: &Context) -> Option<Event> {
        let (dt, before) = (dt.as_secs(), self.body.vy);
        let after = before - self.gravity * dt;
        let velocity = match self.integrator {
            Integrator::Euler => before,
            Integrator::SemiImplicit => after,
            Integrator::Verlet => (before + after) / 2.0,
        };
        self.body =
            Pose { x: self.body.x + dt, y: self.body.y + velocity * dt, vy: after, ..self.body };
        self.peak = self.peak.max(self.body.y);
        match self.top {
            Some(top) if self.body.y < top => self.last_peak = Some(top),
            Some(_) => self.top = Some(self.body.y),
            None => {}
        }
        if self.body.y < 0.0 {
            self.top = Some(0.0);
            self.body = take_off(self.speed, self.body.lap.wrapping_add(1));
        }
        None
    }

    fn pose(&self) -> Pose {
        self.body
    }
}
