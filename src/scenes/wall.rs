//! A ball between x = 0 and a thin wall, which a long step can jump.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::brief;
use crate::scenario::{Checked, Key, Settings, refuse};
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "wall",
    reads: &[Key::Speed, Key::Ball, Key::Wall, Key::WallAt, Key::Collision],
    defaults: &[],
    check,
    start: |settings| {
        let ball = Pose { vx: settings.number(Key::Speed), ..Pose::default() };
        Box::new(Wall {
            court: Court::new(settings),
            ball,
            tunnels: 0,
            last_tunnel: None,
            last_save_px: None,
            deepest_drawn: 0.0,
        })
    },
};

fn check(settings: &Settings) -> Checked<()> {
    let court = Court::new(settings);
    if court.contact <= 0.0 {
        let (at, radius) = (brief(settings.number(Key::WallAt)), brief(court.radius));
        refuse!(
            "wall-at: {0}px is inside the ball. Use more than half of ball, {1}px.",
            at,
            radius
        );
    }
    Ok(())
}

/// Positions of the ball's centre.
#[derive(Clone, Copy)]
pub(crate) struct Court {
    pub radius: f64,
    /// Touching the near face.
    pub contact: f64,
    /// Touching the far face.
    pub clear: f64,
    /// The end of the stage.
    pub end: f64,
}

impl Court {
    pub(crate) fn new(settings: &Settings) -> Court {
        let (radius, face) = (settings.number(Key::Ball) / 2.0, settings.number(Key::WallAt));
        Court {
            radius,
            contact: face - radius,
            clear: face + settings.number(Key::Wall) + radius,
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

/// Where the ball should be, and its direction.
pub(crate) fn truth(settings: &Settings, time: Span) -> (f64, f64) {
    Court::new(settings).fold(settings.number(Key::Speed) * time.as_secs())
}

/// The two positions that were tested, either side of the wall.
#[derive(Clone, Copy)]
pub(crate) struct Tunnel {
    pub from: f64,
    pub to: f64,
    pub at: Span,
    step_px: f64,
}

#[derive(Clone)]
pub(crate) struct Wall {
    court: Court,
    ball: Pose,
    tunnels: u32,
    pub last_tunnel: Option<Tunnel>,
    /// The last step that only the swept test kept from tunnelling.
    last_save_px: Option<f64>,
    deepest_drawn: f64,
}

impl Scene for Wall {
    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        let (court, from) = (self.court, self.ball.x);
        let mut ball = self.ball.ahead(dt);
        let step_px = (ball.x - from).abs();
        let mut tunnelled = false;
        if from <= court.contact {
            // Beyond the wall, an overlap test finds nothing to hit.
            if ball.x.abs() > court.clear {
                tunnelled = context.settings.choice(Key::Collision) == "overlap";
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
        Outcome { tunnelled }
    }

    fn pose(&self) -> Pose {
        self.ball
    }

    fn compose(&mut self, pose: Pose, _: &Context) -> Pose {
        if self.ball.x <= self.court.contact {
            self.deepest_drawn = self.deepest_drawn.max(pose.x - self.court.contact);
        }
        pose
    }

    fn figures(&self, _: &Settings) -> Figures {
        vec![
            ("positionPx", self.ball.x),
            ("tunnels", f64::from(self.tunnels)),
            ("pokePx", self.deepest_drawn),
        ]
    }

    fn verdict(&self, summary: &Summary, settings: &Settings) -> Option<Verdict> {
        if let Some(tunnel) = self.last_tunnel {
            let detail = say!("one step of {0} px", brief(tunnel.step_px.round()));
            return Some(Verdict::new(Tone::Broken, say!("Went through the wall"), detail));
        }
        if self.deepest_drawn > self.court.radius * 2.0 {
            let detail = say!("drawn {0} px too far", brief(self.deepest_drawn.round()));
            return Some(Verdict::new(Tone::Uneven, say!("Pokes into the wall"), detail));
        }
        // It is news only after a step that was out of the ordinary.
        let step_px = self.last_save_px.filter(|_| summary.longest_step > settings.step())?;
        Some(Verdict::new(
            Tone::Good,
            say!("The wall held"),
            say!("against a step of {0} px", brief(step_px.round())),
        ))
    }
}
