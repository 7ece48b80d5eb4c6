//! The hop.

use crate::sim::{Context, Event, Pose, Scene};
use crate::time::Span;

const HOP: Span = Span::ms(180);

/// The height, from 0 to 1, this long after a hop began.
pub(super) fn truth(since_press: Span) -> f64 {
    let along = (since_press / HOP).min(1.0);
    4.0 * along * (1.0 - along)
}

#[derive(Clone)]
pub(super) struct Hopper {
    in_the_air_for: Span,
}

impl Hopper {
    pub(super) const ON_THE_GROUND: Hopper = Hopper { in_the_air_for: HOP };
}

impl Scene for Hopper {
    fn works_each_frame(&self) -> bool {
        false
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        self.in_the_air_for = dt + if context.pressed { Span::ZERO } else { self.in_the_air_for };
        None
    }

    fn pose(&self) -> Pose {
        Pose { y: truth(self.in_the_air_for), ..Pose::default() }
    }
}
