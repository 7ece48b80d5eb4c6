//! The target's motion and the camera's easing.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::Span;

pub(super) const FIRST_GAP: f64 = 60.0;
/// Per second.
const STIFFNESS: f64 = 20.0;
/// When the easing is measured.
pub(super) const EASED_BY: Span = Span::ms(100);
const SETS_OFF: Span = Span::ms(300);
/// By now a steady camera holds a steady gap, so any change in it is shake.
const SETTLED: Span = Span::ms(700);

/// When the camera moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clock {
    Update,
    Frame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Easing {
    Linear,
    Exponential,
}

/// Changes in the target's place on screen, from frame to frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Shake {
    squares: f64,
    frames: f64,
}

impl Shake {
    pub(super) fn rms(self) -> Option<f64> {
        (self.frames > 0.0).then(|| (self.squares / self.frames).sqrt())
    }
}

/// In the pose, `x` is the target and `y` the camera.
#[derive(Clone)]
pub(super) struct Camera {
    speed: f64,
    clock: Clock,
    easing: Easing,
    pub pose: Pose,
    /// The sum of the steps that the camera has taken, and the share of the first gap left at [`EASED_BY`].
    eased_for: Span,
    gap_left: f64,
    last_drawn_gap: f64,
    pub shake: Shake,
    pub shake_since_change: Shake,
}

impl Camera {
    pub(super) fn new(speed: f64, clock: Clock, easing: Easing) -> Camera {
        Camera {
            speed,
            clock,
            easing,
            pose: Pose { y: -FIRST_GAP, ..Pose::default() },
            eased_for: Span::ZERO,
            gap_left: 1.0,
            last_drawn_gap: 0.0,
            shake: Shake::default(),
            shake_since_change: Shake::default(),
        }
    }

    /// How far the target is ahead of a camera that eases continuously.
    pub(super) fn truth(&self, time: Span) -> f64 {
        let decay = |time: Span| libm::exp(-STIFFNESS * time.max(Span::ZERO).as_secs());
        FIRST_GAP * decay(time) + self.steady_gap() * (1.0 - decay(time - SETS_OFF))
    }

    pub(super) fn steady_gap(&self) -> f64 {
        self.speed / STIFFNESS
    }

    fn follow(&mut self, target: f64, dt: Span) {
        let pull = STIFFNESS * dt.as_secs();
        let share = match self.easing {
            // Engines' lerp functions stop at the target.
            Easing::Linear => pull.min(1.0),
            Easing::Exponential => 1.0 - libm::exp(-pull),
        };
        let moved = (target - self.pose.y) * share;
        self.pose.y += moved;
        self.pose.vy = if dt > Span::ZERO { moved / dt.as_secs() } else { self.pose.vy };
        self.eased_for += dt;
        if self.eased_for <= EASED_BY {
            self.gap_left *= 1.0 - share;
        }
    }

    pub(super) fn eased_share(&self) -> f64 {
        1.0 - self.gap_left
    }
}

impl Scene for Camera {
    fn reset_stats(&mut self) {
        self.shake_since_change = Shake::default();
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        let running = (context.game - SETS_OFF).max(Span::ZERO);
        self.pose.vx = if running > Span::ZERO { self.speed } else { 0.0 };
        self.pose.x = self.pose.vx * running.as_secs();
        if self.clock == Clock::Update {
            self.follow(self.pose.x, dt);
        }
        None
    }

    fn pose(&self) -> Pose {
        self.pose
    }

    fn compose(&mut self, pose: &mut Pose, context: &Context) {
        if self.clock == Clock::Frame {
            self.follow(pose.x, context.interval);
            pose.y = self.pose.y;
        }
        let change = pose.x - pose.y - std::mem::replace(&mut self.last_drawn_gap, pose.x - pose.y);
        if context.game > SETTLED {
            for shake in [&mut self.shake, &mut self.shake_since_change] {
                shake.squares += change * change;
                shake.frames += 1.0;
            }
        }
    }
}
