//! The ball's motion.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::Span;

#[derive(Clone)]
pub(super) struct Race {
    pub ball: Pose,
}

impl Race {
    pub(super) fn new(speed: f64) -> Race {
        Race { ball: Pose { vx: speed, ..Pose::default() } }
    }

    /// Where the ball should be at the game time `due`.
    pub(super) fn truth(&self, due: Span) -> f64 {
        self.ball.vx * due.as_secs()
    }
}

impl Scene for Race {
    fn works_each_frame(&self) -> bool {
        false
    }

    fn update(&mut self, dt: Span, _: &Context) -> Option<Event> {
        self.ball = self.ball.ahead(dt);
        None
    }

    fn pose(&self) -> Pose {
        self.ball
    }
}
