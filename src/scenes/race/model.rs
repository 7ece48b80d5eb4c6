//! The ball's motion.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::{Instant, Span};

#[derive(Clone)]
pub(super) struct Race {
    pub ball: Pose,
}

impl Race {
    pub(super) fn new(speed: f64) -> Race {
        Race { ball: Pose { vx: speed, ..Pose::default() } }
    }

    /// Where the ball should be.
    pub(super) fn truth(&self, time: Instant) -> f64 {
        self.ball.vx * time.since_start().as_secs()
    }
}

impl Scene for Race {
    fn update(&mut self, dt: Span, _: &Context) -> Option<Event> {
        self.ball = self.ball.ahead(dt);
        None
    }

    fn pose(&self) -> Pose {
        self.ball
    }
}
