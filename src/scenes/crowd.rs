//! Players seen from above. Loading one costs time once, and keeping one in sync costs time in every update.

use super::{Context, Outcome, Pose, Scene, SceneKind};
use crate::lists::Lists;
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::readable;
use crate::scenario::{Key, Settings};
use crate::time::Span;
use crate::words::say;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::ops::Range;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "crowd",
    reads: &[
        Key::Players,
        Key::PlayerCost,
        Key::Arrive,
        Key::LoadCost,
        Key::LoadBudget,
        Key::Radius,
    ],
    defaults: &[],
    check: |_| Ok(()),
    start,
};

/// In px. The visitor's own player stands at its centre.
pub(crate) const WORLD: (f64, f64) = (600.0, 400.0);
const TOP_SPEED: f64 = 50.0;
/// Apart from the streams that jitter uses.
const STREAM: u64 = 100;

fn start(settings: &Settings) -> Box<dyn Scene> {
    let mut luck = Pcg32::new(settings.raw(Key::Seed) as u64, STREAM);
    let mut draw = || f64::from(luck.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0;
    let player = |_| Player {
        start: Pose {
            x: draw() * WORLD.0,
            y: draw() * WORLD.1,
            vx: draw() * TOP_SPEED,
            vy: draw() * TOP_SPEED,
            lap: 0,
        },
        loaded: Span::ZERO..Span::ZERO,
    };
    Box::new(Crowd {
        players: (0..settings.raw(Key::Players)).map(player).listed(),
        ..Crowd::default()
    })
}

#[derive(Clone)]
pub(crate) struct Player {
    start: Pose,
    /// The machine time for which it was last loaded.
    pub loaded: Range<Span>,
}

impl Player {
    /// Its offset from the centre, walking straight and turning back at the edges.
    pub(crate) fn truth(&self, game: Span) -> (f64, f64) {
        let fold = |free: f64, size: f64| {
            (free - (free / (size * 2.0)).round() * size * 2.0).abs() - size / 2.0
        };
        let free = self.start.ahead(game);
        (fold(free.x, WORLD.0), fold(free.y, WORLD.1))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Crowd {
    pub players: Vec<Player>,
    loaded: i64,
    waiting: i64,
    /// When the first frame with nobody left to load began to be drawn.
    all_in_at: Option<Span>,
    dearest_loading: Span,
    last_interval: Span,
}

impl Scene for Crowd {
    fn update_cost(&self, settings: &Settings) -> Span {
        settings.span(Key::PlayerCost) * self.loaded
    }

    fn update(&mut self, _: Span, _: &Context) -> Outcome {
        Outcome::default()
    }

    fn frame_logic(&mut self, context: &Context) -> Span {
        let settings = context.settings;
        let reach =
            if settings.is_off(Key::Radius) { f64::INFINITY } else { settings.number(Key::Radius) };
        let (cost, budget) = (
            settings.span(Key::LoadCost),
            settings.optional_span(Key::LoadBudget).unwrap_or(Span::NEVER),
        );
        let arrived = context.now >= settings.span(Key::Arrive);
        let mut spent = Span::ZERO;
        (self.loaded, self.waiting, self.last_interval) = (0, 0, context.interval);
        for player in &mut self.players {
            let (x, y) = player.truth(context.game);
            let wanted = arrived && x * x + y * y <= reach * reach;
            match (wanted, player.loaded.end == Span::NEVER) {
                (true, false) if spent == Span::ZERO || spent + cost <= budget => {
                    spent += cost;
                    player.loaded = context.now..Span::NEVER;
                }
                (true, false) => self.waiting += 1,
                (false, true) => player.loaded.end = context.now,
                _ => {}
            }
            self.loaded += i64::from(player.loaded.end == Span::NEVER);
        }
        self.dearest_loading = self.dearest_loading.max(spent);
        spent
    }

    fn effort(&self) -> u64 {
        self.players.len() as u64 / 4
    }

    fn pose(&self) -> Pose {
        Pose::default()
    }

    fn compose(&mut self, pose: Pose, context: &Context) -> Pose {
        if self.loaded > 0 && self.waiting == 0 {
            self.all_in_at.get_or_insert(context.now);
        }
        pose
    }

    fn figures(&self, _: &Settings) -> Figures {
        let mut figures = vec![
            ("playersLoaded", self.loaded as f64),
            ("mostLoadingMs", self.dearest_loading.as_ms()),
        ];
        figures.extend(self.all_in_at.map(|time| ("allLoadedMs", time.as_ms())));
        figures
    }

    fn verdict(&self, _: &Summary, settings: &Settings) -> Option<Verdict> {
        let count = say!("{0} of {1} loaded", self.loaded, self.players.len());
        let sync = say!("{0}: {1} an update", count, readable(self.update_cost(settings)));
        Some(match self.all_in_at {
            None => Verdict::new(Tone::Waiting, say!("Loading"), count),
            Some(_) if self.dearest_loading > settings.budget() * 2 => Verdict::new(
                Tone::Dropped,
                say!("Loading caused a hitch"),
                say!("{0} in one frame", readable(self.dearest_loading)),
            ),
            Some(_) if self.last_interval > settings.budget().scaled(1.05) => {
                Verdict::new(Tone::Dropped, say!("Over budget"), sync)
            }
            Some(time) if settings.is_off(Key::Radius) => Verdict::new(
                Tone::Good,
                say!("Within budget"),
                say!("all loaded at {0}", readable(time)),
            ),
            Some(_) => Verdict::new(Tone::Good, say!("Within budget"), sync),
        })
    }
}
