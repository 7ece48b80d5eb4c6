//! The ball's run, its jump, and its collision test.

use super::level::{Platform, THICKNESS};
use crate::scenes::keys::Collision;
use crate::sim::{Action, Context, Event, Pose, Scene};
use crate::time::{Instant, Span};

pub(super) const TUNNELLED: Event = Event(0);
pub(super) const MISSED: Event = Event(1);

pub(super) const RADIUS: f64 = 11.0;
pub(super) const SPEED: f64 = 320.0;
const JUMP_SPEED: f64 = 620.0;
const GRAVITY: f64 = 1700.0;
/// A ball whose centre is this far beyond a platform's end still touches it.
const OVERHANG: f64 = RADIUS / 2.0;
/// Left to itself, it jumps this far from the edge.
const TAKE_OFF: f64 = 60.0;
/// A press just before a landing still counts, as in most platform games.
const EARLY_PRESS: Span = Span::ms(80);
/// Below this, no platform can catch it.
const LOST_BELOW: f64 = 30.0;
/// After a fall it is set down with at least this much platform ahead.
const ROOM_TO_JUMP: f64 = 190.0;
/// A lane this far off the clock is put level with it after a fall.
const OUT_OF_STEP: Span = Span::ms(40);

/// The two positions that were tested, either side of a platform.
#[derive(Clone, Copy)]
pub(super) struct Tunnel {
    pub from: Pose,
    pub to: Pose,
    pub at: Instant,
    pub step: Span,
}

#[derive(Clone)]
pub(super) struct Runner {
    collision: Collision,
    /// `lap` counts the falls.
    pub ball: Pose,
    is_standing: bool,
    /// The game time until which a press waits for the ground.
    jumps_until: Option<Span>,
    is_doomed: bool,
    /// Where this lap and the last began to stand, by the lap's parity. A bubble carries the ball that far.
    set_down: [f64; 2],
    is_floating: bool,
    /// How far the game was behind the clock at the last frame, and how much of that falls have made up.
    drift: Span,
    made_up: Span,
    pub tunnels: u32,
    pub last_tunnel: Option<Tunnel>,
}

impl Runner {
    pub(super) fn new(collision: Collision) -> Runner {
        Runner {
            collision,
            ball: Pose { y: Platform::numbered(0).top + RADIUS, vx: SPEED, ..Pose::default() },
            is_standing: true,
            jumps_until: None,
            is_doomed: false,
            set_down: [0.0; 2],
            is_floating: false,
            drift: Span::ZERO,
            made_up: Span::ZERO,
            tunnels: 0,
            last_tunnel: None,
        }
    }

    /// For a pose of this lap or the last.
    pub(super) fn set_down_at(&self, pose: Pose) -> f64 {
        self.set_down[pose.lap as usize % 2]
    }

    /// The run goes on from where the clock has got to, so that one press suits every lane again.
    fn start_again(&mut self, game: Span) {
        if (self.drift - self.made_up).0.abs() > OUT_OF_STEP.0 {
            self.made_up = self.drift;
        }
        let (x, lap) = (SPEED * (game + self.made_up).as_secs(), self.ball.lap + 1);
        let here = Platform::reached_at(x);
        let platform = if here.end - x < ROOM_TO_JUMP { here.next() } else { here };
        self.ball = Pose { x, y: platform.top + RADIUS, vx: SPEED, vy: 0.0, lap };
        self.set_down[lap as usize % 2] = platform.start.max(x);
        (self.is_floating, self.is_standing, self.is_doomed) = (true, true, false);
    }

    fn jump_if_asked(&mut self, dt: Span, context: &Context) {
        let began = context.game - dt;
        if context.pressed {
            self.jumps_until = Some(began + EARLY_PRESS);
        }
        let is_at_edge = || Platform::reached_at(self.ball.x).end - self.ball.x < TAKE_OFF;
        let wants_to = match context.is_played {
            true => self.jumps_until.is_some_and(|until| began <= until),
            false => !self.is_floating && is_at_edge(),
        };
        if wants_to && self.is_standing {
            (self.ball.vy, self.jumps_until, self.is_floating) = (JUMP_SPEED, None, false);
        }
    }

    fn fly(&mut self, dt: Span, context: &Context) -> Option<Event> {
        let (from, to) = (self.ball, flown(self.ball, dt));
        let nearby = [from.x, to.x + OVERHANG].map(Platform::reached_at);
        let passed = nearby.into_iter().find(|platform| passes_through(*platform, from, to));
        let touched = nearby.into_iter().find(|platform| overlaps(*platform, to));
        let floor = passed.filter(|_| self.collision == Collision::Swept).or(touched);
        self.is_standing = floor.is_some();
        self.ball = floor.map_or(to, |floor| Pose { y: floor.top + RADIUS, vy: 0.0, ..to });
        if self.is_standing || self.is_doomed || (passed.is_none() && to.y >= LOST_BELOW) {
            return None;
        }
        self.is_doomed = true;
        if passed.is_none() {
            return Some(MISSED);
        }
        self.tunnels += 1;
        self.last_tunnel = Some(Tunnel { from, to, at: context.now, step: dt });
        Some(TUNNELLED)
    }
}

/// Along the exact arc, so that a long step changes nothing but what is tested.
fn flown(ball: Pose, dt: Span) -> Pose {
    let (straight, fall) = (ball.ahead(dt), GRAVITY * dt.as_secs());
    Pose { y: straight.y - fall * dt.as_secs() / 2.0, vy: ball.vy - fall, ..straight }
}

/// Whether one step of `dt` would take the ball through a platform, too far from its edge to jump first.
pub(super) fn would_tunnel(ball: Pose, dt: Span) -> bool {
    let platform = Platform::reached_at(ball.x);
    platform.end - ball.x > TAKE_OFF * 2.0 && passes_through(platform, ball, flown(ball, dt))
}

fn spans(platform: Platform, x: f64) -> bool {
    (platform.start - OVERHANG..=platform.end + OVERHANG).contains(&x)
}

/// A rising ball passes through from below.
fn overlaps(platform: Platform, ball: Pose) -> bool {
    let heights = platform.top - THICKNESS - RADIUS..=platform.top + RADIUS;
    ball.vy <= 0.0 && spans(platform, ball.x) && heights.contains(&ball.y)
}

/// Whether a step goes from wholly above the platform to wholly below, by way of it.
fn passes_through(platform: Platform, from: Pose, to: Pose) -> bool {
    let share = (from.y - platform.top) / (from.y - to.y);
    from.y >= platform.top + RADIUS
        && to.y < platform.top - THICKNESS - RADIUS
        && spans(platform, from.x + (to.x - from.x) * share)
}

impl Scene for Runner {
    fn adopt(&mut self, fresh: &dyn Scene) {
        self.collision = fresh.as_kind::<Runner>().map_or(self.collision, |fresh| fresh.collision);
    }

    fn begin_frame(&mut self, context: &Context, _: &[(Instant, Action)]) {
        // The time since the last frame is about to be played.
        self.drift = context.now.since_start() - context.interval - context.game;
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        // On the update after it left the view, so that the step out is still on record.
        if self.ball.y < -RADIUS {
            self.start_again(context.game);
            return None;
        }
        self.jump_if_asked(dt, context);
        if !self.is_floating {
            return self.fly(dt, context);
        }
        self.ball = self.ball.ahead(dt);
        self.is_floating = self.ball.x < self.set_down_at(self.ball);
        None
    }

    fn pose(&self) -> Pose {
        self.ball
    }
}
