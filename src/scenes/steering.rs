//! A player who steers among other players, each of whom adds to the cost of an update.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::{readable, rounded};
use crate::scenario::{Key, Settings};
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "steering",
    reads: &[Key::Speed, Key::Game, Key::Patience, Key::Players, Key::PlayerCost],
    defaults: &[("press-every", "430ms"), ("input", "latch")],
    check: |_| Ok(()),
    start: |settings| {
        Box::new(Steering(Pose { vx: settings.number(Key::Speed), ..Pose::default() }))
    },
};

/// `y` is the side of the road, 0 or 1; each press changes it.
#[derive(Clone)]
struct Steering(Pose);

impl Scene for Steering {
    fn update_cost(&self, settings: &Settings) -> Span {
        settings.span(Key::PlayerCost) * settings.raw(Key::Players)
    }

    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        self.0 = self.0.ahead(dt);
        if context.pressed {
            self.0.y = 1.0 - self.0.y;
        }
        Outcome::default()
    }

    fn pose(&self) -> Pose {
        self.0
    }

    fn figures(&self, _: &Settings) -> Figures {
        vec![("positionPx", self.0.x)]
    }

    fn verdict(&self, summary: &Summary, settings: &Settings) -> Option<Verdict> {
        let (patience, latency) = (settings.span(Key::Patience), summary.latency?);
        let online = settings.choice(Key::Game) == "online";
        let delay = say!("{0} on average, {1} allowed", readable(latency), readable(patience));
        Some(if online && summary.lag > patience {
            Verdict::new(
                Tone::Broken,
                say!("Behind the server"),
                say!("by {0}", readable(summary.lag)),
            )
        } else if latency > patience {
            Verdict::new(Tone::Broken, say!("Steers too late"), delay)
        } else if summary.lag > patience {
            let detail =
                say!("{0} delay, {1}× speed", readable(latency), rounded(summary.game_speed, 2));
            Verdict::new(Tone::Slow, say!("Slow, but steers in time"), detail)
        } else {
            Verdict::new(
                Tone::Good,
                if online { say!("In step with the server") } else { say!("Steers in time") },
                delay,
            )
        })
    }
}
