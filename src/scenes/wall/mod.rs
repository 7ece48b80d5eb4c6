//! A ball between x = 0 and a thin wall, which a long step can jump.

mod aim;
mod drawing;
mod model;

use super::draw_context::DrawContext;
use super::keys::{COLLISION, SPEED};
use super::kind::{Game, Room, SceneKind};
use crate::draw::DrawList;
use crate::judge::{Figures, Judgement, Sign, Verdict};
use crate::keys::{Key, Settings, Unit};
use crate::number::{brief, rounded};
use crate::refusal::{Checked, refuse};
use crate::sim::{Event, LaneView};
use crate::words::say;
use model::{Arena, Tunnel, Wall};

static BALL: Key<f64> = Key::amount("ball", "Ball size", Unit::Length, [0.0, 1000.0])
    .usually(12.0)
    .slider(2.0, 40.0, 1.0)
    .help("The ball's diameter.");
static WALL: Key<f64> = Key::amount("wall", "Wall thickness", Unit::Length, [0.0, 10_000.0])
    .usually(8.0)
    .slider(1.0, 100.0, 1.0)
    .help("How thick the wall is.");
static WALL_AT: Key<f64> =
    Key::amount("wall-at", "Wall distance", Unit::Length, [1.0, 1_000_000.0])
        .usually(480.0)
        .slider(100.0, 1000.0, 10.0)
        .help("Where the wall's near face stands.");

pub(crate) const SCENE: SceneKind = SceneKind {
    keys: &[&SPEED.spec, &BALL.spec, &WALL.spec, &WALL_AT.spec, &COLLISION.spec],
    check,
    aim_hitch: Some(aim::hitch_before_the_wall),
    ..SceneKind::of::<Wall>("wall", Room { heights: [60.0, 42.0], columns: None })
};

const VISIBLE_POKE_PX: f64 = 5.0;

fn check(settings: &Settings) -> Checked<()> {
    let (face, radius) = (settings.get(&WALL_AT), settings.get(&BALL) / 2.0);
    if face <= radius {
        refuse!(
            "wall-at: {0}px is inside the ball. Use more than half of ball, {1}px.",
            rounded(face, 6),
            rounded(radius, 7)
        );
    }
    Ok(())
}

impl From<&Settings<'_>> for Wall {
    fn from(settings: &Settings) -> Wall {
        let arena = Arena::new(settings.get(&BALL), settings.get(&WALL_AT), settings.get(&WALL));
        Wall::new(arena, settings.get(&SPEED), settings.get(&COLLISION))
    }
}

impl Game for Wall {
    fn figures(&self, _: &LaneView) -> Figures {
        vec![
            ("positionPx", self.ball.x),
            ("tunnels", f64::from(self.tunnels)),
            ("pokePx", self.deepest_drawn),
        ]
    }

    fn verdicts(&self, judged: &Judgement) -> Vec<Verdict> {
        let (recent, mut verdicts) = (&judged.recent, Vec::new());
        let named_px = |step: Option<Tunnel>| {
            let step = step.filter(|it| recent.answers_for(it.at, it.step))?.step;
            Some(brief((self.speed * step.as_secs()).round()))
        };
        if let Some(px) = named_px(self.last_tunnel) {
            let detail = say!("one step of {0} px", px);
            verdicts.push(Verdict::bad(say!("Went through the wall"), detail).of("tunnel"));
        }
        if self.deepest_since_change > VISIBLE_POKE_PX {
            let detail = say!("drawn {0} px too far", brief(self.deepest_since_change.round()));
            verdicts.push(
                Verdict::warning(Sign::Uneven, say!("Pokes into the wall"), detail).of("poke"),
            );
        }
        if let Some(px) = named_px(self.last_save) {
            let detail = say!("against a step of {0} px", px);
            verdicts.push(Verdict::good(say!("The wall held"), detail));
        }
        verdicts
    }

    fn draw(&self, canvas: &mut DrawList, context: &DrawContext) {
        drawing::draw(canvas, context, self);
    }

    fn tell(&self, _: Event, lane: &str) -> String {
        say!(
            "{0}: one update took the ball from in front of the wall to behind it, so no test saw them touch.",
            lane
        )
    }
}
