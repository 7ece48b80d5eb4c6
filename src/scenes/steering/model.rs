//! The car's motion.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Genre {
    Racing,
    Online,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub genre: Genre,
    pub patience: Span,
    /// What all the other players add to an update.
    pub players_cost: Span,
}

#[derive(Clone)]
pub(super) struct Steering {
    pub rules: Rules,
    /// `y` is the side of the road, 0 or 1; each press changes it.
    pub car: Pose,
}

impl Steering {
    pub(super) fn new(rules: Rules, speed: f64) -> Steering {
        Steering { rules, car: Pose { vx: speed, ..Pose::default() } }
    }

    /// How far the car should go in `time`.
    pub(super) fn distance_in(&self, time: Span) -> f64 {
        self.car.vx * time.as_secs()
    }
}

impl Scene for Steering {
    fn works_each_frame(&self) -> bool {
        false
    }

    fn adopt(&mut self, fresh: &dyn Scene) {
        self.rules = fresh.as_kind::<Steering>().map_or(self.rules, |fresh| fresh.rules);
    }

    fn update_cost(&self) -> Span {
        self.rules.players_cost
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        self.car = self.car.ahead(dt);
        if context.pressed {
            self.car.y = 1.0 - self.car.y;
        }
        None
    }

    fn pose(&self) -> Pose {
        self.car
    }
}
