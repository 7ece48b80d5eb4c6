//! The ball's motion and its collision test.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::{Instant, Span};

pub(super) const TUNNELLED: Event = Event(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collision {
    Overlap,
    Swept,
}

/// Positions of the ball's centre.
#[derive(Clone, Copy)]
pub(super) struct Court {
    pub radius: f64,
    pub thickness: f64,
    /// Touching the near face.
    pub contact: f64,
    /// Touching the far face.
    pub clear: f64,
    /// The end of the stage.
    pub end: f64,
}

impl Court {
    pub(super) fn new(ball: f64, face: f64, thickness: f64) -> Court {
        let radius = ball / 2.0;
        Court {
            radius,
            thickness,
            contact: face - radius,
            clear: face + thickness + radius,
            end: face * 1.5,
        }
    }

    /// Where a ball that would be at `free` without walls really is, and its direction relative to before.
    fn fold(self, free: f64) -> (f64, f64) {
        let trip = 2.0 * self.contact;
        let along = free - (free / trip).floor() * trip;
        if along > self.contact { (trip - along, -1.0) } else { (along, 1.0) }
    }
}

/// The two positions that were tested, either side of the wall.
#[derive(Clone, Copy)]
pub(super) struct Tunnel {
    pub from: f64,
    pub to: f64,
    pub at: Instant,
    pub step_px: f64,
}

#[derive(Clone)]
pub(super) struct Wall {
    pub court: Court,
    pub speed: f64,
    collision: Collision,
    pub ball: Pose,
    pub tunnels: u32,
    pub last_tunnel: Option<Tunnel>,
    /// The last step that only the swept test kept from tunnelling.
    pub last_save_px: Option<f64>,
    pub deepest_drawn: f64,
}

impl Wall {
    pub(super) fn new(court: Court, speed: f64, collision: Collision) -> Wall {
        Wall {
            court,
            speed,
            collision,
            ball: Pose { vx: speed, ..Pose::default() },
            tunnels: 0,
            last_tunnel: None,
            last_save_px: None,
            deepest_drawn: 0.0,
        }
    }

    /// Where the ball should be, and its direction.
    pub(super) fn truth(&self, time: Instant) -> (f64, f64) {
        self.court.fold(self.speed * time.since_start().as_secs())
    }
}

impl Scene for Wall {
    fn adopt(&mut self, fresh: &dyn Scene) {
        self.collision = fresh.as_kind::<Wall>().map_or(self.collision, |fresh| fresh.collision);
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        let (court, from) = (self.court, self.ball.x);
        let mut ball = self.ball.ahead(dt);
        let step_px = (ball.x - from).abs();
        let mut tunnelled = false;
        if from <= court.contact {
            // Beyond the wall, an overlap test finds nothing to hit.
            if ball.x.abs() > court.clear {
                tunnelled = self.collision == Collision::Overlap;
                self.last_save_px = (!tunnelled).then_some(step_px);
            }
            let (x, direction) =
                if tunnelled { (ball.x.abs(), ball.x.signum()) } else { court.fold(ball.x) };
            (ball.x, ball.vx) = (x, ball.vx * direction);
        } else if from > court.end {
            // Served again on the update after it left, so that the step out is still on record.
            ball = Pose { x: 0.0, lap: ball.lap + 1, ..ball };
        }
        if tunnelled {
            self.tunnels += 1;
            self.last_tunnel = Some(Tunnel { from, to: ball.x, at: context.now, step_px });
        }
        self.ball = ball;
        tunnelled.then_some(TUNNELLED)
    }

    fn pose(&self) -> Pose {
        self.ball
    }

    fn compose(&mut self, pose: &mut Pose, _: &Context) {
        if self.ball.x <= self.court.contact {
            self.deepest_drawn = self.deepest_drawn.max(pose.x - self.court.contact);
        }
    }
}
