//! The players' walks, and who is loaded.

use crate::sim::{Context, Event, Pose, Scene, swing};
use crate::time::{Instant, Span, nearest_whole};
use rand_pcg::Pcg32;
use std::ops::Range;

/// In px. The visitor's own player stands at its centre.
pub(super) const WORLD: (f64, f64) = (600.0, 400.0);
const TOP_SPEED: f64 = 50.0;
/// Apart from the streams that jitter uses.
const STREAM: u64 = 100;

#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    pub seed: u32,
    pub players: u32,
    pub player_cost: Span,
    pub arrive: Instant,
    pub load_cost: Span,
    pub load_budget: Option<Span>,
    pub radius: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Player {
    start: Pose,
    /// The machine time for which it was last loaded.
    pub loaded: Range<Instant>,
}

impl Player {
    /// Its offset from the centre, walking straight and turning back at the edges.
    pub(super) fn truth(&self, game: Span) -> (f64, f64) {
        let fold = |free: f64, size: f64| {
            (free - nearest_whole(free / (size * 2.0)) * size * 2.0).abs() - size / 2.0
        };
        let free = self.start.ahead(game);
        (fold(free.x, WORLD.0), fold(free.y, WORLD.1))
    }

    fn is_within(&self, radius: f64, game: Span) -> bool {
        let (x, y) = self.truth(game);
        x * x + y * y <= radius * radius
    }

    fn is_loaded(&self) -> bool {
        self.loaded.end == Instant::NEVER
    }
}

fn scattered(rules: &Rules) -> Vec<Player> {
    let mut jitter = Pcg32::new(rules.seed.into(), STREAM);
    let mut draw = || swing(&mut jitter);
    let player = |_| Player {
        start: Pose {
            x: draw() * WORLD.0,
            y: draw() * WORLD.1,
            vx: draw() * TOP_SPEED,
            vy: draw() * TOP_SPEED,
            lap: 0,
        },
        loaded: Instant::START..Instant::START,
    };
    (0..rules.players).map(player).collect()
}

#[derive(Clone, Default)]
pub(super) struct Crowd {
    pub rules: Rules,
    /// Empty until the first frame, because each change of a setting makes a fresh scene.
    pub players: Vec<Player>,
    pub loaded: i64,
    pub waiting: i64,
    /// When the first frame with nobody left to load began to be drawn.
    pub all_in_at: Option<Instant>,
    pub dearest_loading: Span,
    pub dearest_since_change: Span,
}

impl Crowd {
    pub(super) fn new(rules: Rules) -> Crowd {
        Crowd { rules, ..Crowd::default() }
    }
}

impl Scene for Crowd {
    fn adopt(&mut self, fresh: &dyn Scene) {
        self.rules = fresh.as_kind::<Crowd>().map_or(self.rules, |fresh| fresh.rules);
    }

    fn reset_stats(&mut self) {
        self.dearest_since_change = Span::ZERO;
    }

    fn update_cost(&self) -> Span {
        self.rules.player_cost * self.loaded
    }

    fn update(&mut self, _: Span, _: &Context) -> Option<Event> {
        None
    }

    fn frame_logic(&mut self, context: &Context) -> Span {
        let rules = self.rules;
        if self.players.len() < rules.players as usize {
            self.players = scattered(&rules);
        }
        let can_afford = |spent| {
            spent == Span::ZERO
                || rules.load_budget.is_none_or(|most| spent + rules.load_cost <= most)
        };
        let mut spent = Span::ZERO;
        (self.loaded, self.waiting) = (0, 0);
        for player in &mut self.players {
            let wanted = context.now >= rules.arrive
                && rules.radius.is_none_or(|radius| player.is_within(radius, context.game));
            match (wanted, player.is_loaded()) {
                (true, false) if can_afford(spent) => {
                    spent += rules.load_cost;
                    player.loaded = context.now..Instant::NEVER;
                }
                (true, false) => self.waiting += 1,
                (false, true) => player.loaded.end = context.now,
                _ => {}
            }
            self.loaded += i64::from(player.is_loaded());
        }
        self.dearest_loading = self.dearest_loading.max(spent);
        self.dearest_since_change = self.dearest_since_change.max(spent);
        spent
    }

    fn effort(&self) -> u32 {
        self.rules.players / 4
    }

    fn pose(&self) -> Pose {
        Pose::default()
    }

    fn compose(&mut self, _: &mut Pose, context: &Context) {
        if self.loaded > 0 && self.waiting == 0 {
            self.all_in_at.get_or_insert(context.now);
        }
    }
}
