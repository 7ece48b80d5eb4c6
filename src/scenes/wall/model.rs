//! The ball's motion and its collision test.

use crate::scenes::keys::Collision;
use crate::sim::{Context, Event, Pose, Scene};
use crate::time::{Instant, Span};

pub(super) const TUNNELLED: Event = Event(0);

/// Positions of the ball's centre.
#[derive(Clone, Copy)]
pub(super) struct Arena {
    pub radius: f64,
    pub thickness: f64,
    /// Touching the near face.
    pub contact: f64,
    /// Touching the far face.
    pub clear: f64,
    /// The end of the stage.
    pub end: f64,
}

impl Arena {
    pub(super) fn new(ball: f64, face: f64, thickness: f64) -> Arena {
        let radius = ball / 2.0;
        Arena {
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
    pub step: Span,
}

#[derive(Clone)]
pub(super) struct Wall {
    pub arena: Arena,
    pub speed: f64,
    collision: Collision,
    pub ball: Pose,
    pub tunnels: u32,
    pub last_tunnel: Option<Tunnel>,
    /// The last step that only the swept test kept from tunnelling.
    pub last_save: Option<Tunnel>,
    pub deepest_drawn: f64,
    pub deepest_since_change: f64,
    /// The game time at which the ball last left x = 0 after a tunnel.
    served: Span,
}

impl Wall {
    pub(super) fn new(arena: Arena, speed: f64, collision: Collision) -> Wall {
        Wall {
            arena,
            speed,
            collision,
            ball: Pose { vx: speed, ..Pose::default() },
            tunnels: 0,
            last_tunnel: None,
            last_save: None,
            deepest_drawn: 0.0,
            deepest_since_change: 0.0,
            served: Span::ZERO,
        }
    }

    /// Where the ball should be at the game time `due`, and its direction.
    pub(super) fn truth(&self, due: Span) -> (f64, f64) {
        self.arena.fold(self.speed * (due - self.served).as_secs())
    }
}

impl Scene for Wall {
    fn adopt(&mut self, fresh: &dyn Scene) {
        self.collision = fresh.as_kind::<Wall>().map_or(self.collision, |fresh| fresh.collision);
    }

    fn reset_stats(&mut self) {
        self.deepest_since_change = 0.0;
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        let (arena, from) = (self.arena, self.ball.x);
        let mut ball = self.ball.ahead(dt);
        let mut tunnelled = false;
        if from <= arena.contact {
            // Beyond the wall, an overlap test finds nothing to hit.
            if ball.x.abs() > arena.clear {
                tunnelled = self.collision == Collision::Overlap;
                let step = Some(Tunnel { from, to: ball.x.abs(), at: context.now, step: dt });
                if tunnelled { self.last_tunnel = step } else { self.last_save = step }
            }
            let (x, direction) =
                if tunnelled { (ball.x.abs(), ball.x.signum()) } else { arena.fold(ball.x) };
            (ball.x, ball.vx) = (x, ball.vx * direction);
        } else if from > arena.end {
            // Served again on the update after it left, so that the step out is still on record.
            ball = Pose { x: 0.0, lap: ball.lap + 1, ..ball };
            self.served = context.game;
        }
        self.tunnels += u32::from(tunnelled);
        self.ball = ball;
        tunnelled.then_some(TUNNELLED)
    }

    fn pose(&self) -> Pose {
        self.ball
    }

    fn compose(&mut self, pose: &mut Pose, _: &Context) {
        let depth = pose.x - self.arena.contact;
        if self.ball.x <= self.arena.contact && depth > self.deepest_since_change {
            (self.deepest_since_change, self.deepest_drawn) =
                (depth, self.deepest_drawn.max(depth));
        }
    }
}
