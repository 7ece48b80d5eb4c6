//! A ball that hops whenever an update sees a key press.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::scenario::Settings;
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "input",
    reads: &[],
    defaults: &[("press-every", "227ms")],
    check: |_| Ok(()),
    start: |_| Box::new(Hopper { in_the_air_for: HOP }),
};

const HOP: Span = Span::ms(180);

/// The height, from 0 to 1, this long after a hop began.
pub(crate) fn truth(since_press: Span) -> f64 {
    let along = (since_press / HOP).min(1.0);
    4.0 * along * (1.0 - along)
}

#[derive(Clone)]
struct Hopper {
    in_the_air_for: Span,
}

impl Scene for Hopper {
    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        self.in_the_air_for = dt + if context.pressed { Span::ZERO } else { self.in_the_air_for };
        Outcome::default()
    }

    fn pose(&self) -> Pose {
        Pose { y: truth(self.in_the_air_for), ..Pose::default() }
    }

    fn figures(&self, _: &Settings) -> Figures {
        Vec::new()
    }

    fn verdict(&self, summary: &Summary, _: &Settings) -> Option<Verdict> {
        let (caught, settled) =
            (summary.presses_caught, summary.presses_caught + summary.presses_lost);
        let tally = say!("caught {0} of {1}", caught, settled);
        if summary.presses_lost > 0 {
            Some(Verdict::new(Tone::Broken, say!("Loses presses"), tally))
        } else if summary.presses_repeated > 0 {
            let detail =
                say!("{0} presses counted as {1}", caught, caught + summary.presses_repeated);
            Some(Verdict::new(Tone::Broken, say!("Repeats presses"), detail))
        } else {
            (caught > 0).then(|| Verdict::new(Tone::Good, say!("Each press once"), tally))
        }
    }
}
