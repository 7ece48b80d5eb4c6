//! A camera that eases towards a target, which stands for a moment and then runs.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::rounded;
use crate::scenario::{Key, Settings};
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "camera",
    reads: &[Key::Speed, Key::Camera, Key::Easing],
    defaults: &[],
    check: |_| Ok(()),
    start: |_| {
        Box::new(Camera {
            pose: Pose { y: -FIRST_GAP, ..Pose::default() },
            gap_left: 1.0,
            ..Camera::default()
        })
    },
};

pub(crate) const FIRST_GAP: f64 = 60.0;
/// Per second.
const STIFFNESS: f64 = 20.0;
/// When the easing is measured.
pub(crate) const EASED_BY: Span = Span::ms(100);
const SETS_OFF: Span = Span::ms(300);
/// By now a steady camera holds a steady gap, so any change in it is shake.
const SETTLED: Span = Span::ms(700);
const VISIBLE_SHAKE_PX: f64 = 1.0;

/// How far the target is ahead of a camera that eases continuously.
pub(crate) fn truth(settings: &Settings, time: Span) -> f64 {
    let decay = |time: Span| libm::exp(-STIFFNESS * time.max(Span::ZERO).as_secs());
    FIRST_GAP * decay(time) + steady_gap(settings) * (1.0 - decay(time - SETS_OFF))
}

pub(crate) fn steady_gap(settings: &Settings) -> f64 {
    settings.number(Key::Speed) / STIFFNESS
}

/// In the pose, `x` is the target and `y` the camera.
#[derive(Clone, Default)]
pub(crate) struct Camera {
    pose: Pose,
    /// The sum of the steps that the camera has taken, and the share of the first gap left at [`EASED_BY`].
    eased_for: Span,
    gap_left: f64,
    last_drawn_gap: f64,
    squared_shake: f64,
    settled_frames: f64,
}

impl Camera {
    fn follow(&mut self, target: f64, dt: Span, settings: &Settings) {
        let pull = STIFFNESS * dt.as_secs();
        // Engines' lerp functions stop at the target.
        let share = if settings.choice(Key::Easing) == "exp" {
            1.0 - libm::exp(-pull)
        } else {
            pull.min(1.0)
        };
        let moved = (target - self.pose.y) * share;
        self.pose.y += moved;
        self.pose.vy = if dt > Span::ZERO { moved / dt.as_secs() } else { self.pose.vy };
        self.eased_for += dt;
        if self.eased_for <= EASED_BY {
            self.gap_left *= 1.0 - share;
        }
    }

    pub(crate) fn eased_share(&self) -> f64 {
        1.0 - self.gap_left
    }

    fn shake(&self) -> f64 {
        (self.squared_shake / self.settled_frames.max(1.0)).sqrt()
    }
}

impl Scene for Camera {
    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        let running = (context.game - SETS_OFF).max(Span::ZERO);
        self.pose.vx = if running > Span::ZERO { context.settings.number(Key::Speed) } else { 0.0 };
        self.pose.x = self.pose.vx * running.as_secs();
        if context.settings.choice(Key::Camera) == "update" {
            self.follow(self.pose.x, dt, context.settings);
        }
        Outcome::default()
    }

    fn pose(&self) -> Pose {
        self.pose
    }

    fn compose(&mut self, mut pose: Pose, context: &Context) -> Pose {
        if context.settings.choice(Key::Camera) == "frame" {
            self.follow(pose.x, context.interval, context.settings);
            pose.y = self.pose.y;
        }
        let change = pose.x - pose.y - std::mem::replace(&mut self.last_drawn_gap, pose.x - pose.y);
        if context.game > SETTLED {
            self.squared_shake += change * change;
            self.settled_frames += 1.0;
        }
        pose
    }

    fn figures(&self, _: &Settings) -> Figures {
        vec![
            ("positionPx", self.pose.x),
            ("easedShare", self.eased_share()),
            ("shakePx", self.shake()),
        ]
    }

    fn verdict(&self, _: &Summary, _: &Settings) -> Option<Verdict> {
        if self.shake() > VISIBLE_SHAKE_PX {
            return Some(Verdict::new(
                Tone::Uneven,
                say!("Shakes"),
                say!("{0} px a frame", rounded(self.shake(), 1)),
            ));
        }
        let eased = say!("{0}% of the way in 0.1 s", rounded(self.eased_share() * 100.0, 1));
        (self.settled_frames > 0.0).then(|| Verdict::new(Tone::Good, say!("Steady"), eased))
    }
}
