//! A game for one button: a ball runs across thin platforms, and jumps the gaps.

mod aim;
mod drawing;
mod level;
mod model;

use super::draw_context::DrawContext;
use super::keys::COLLISION;
use super::kind::{Control, Game, Room, SceneKind};
use super::presses::lost_presses;
use crate::draw::DrawList;
use crate::judge::{Figures, Judgement, Verdict};
use crate::keys::Settings;
use crate::keys::common::INPUT;
use crate::number::readable;
use crate::sim::{Event, LaneView};
use crate::words::say;
use model::{Runner, TUNNELLED};

pub(crate) const SCENE: SceneKind = SceneKind {
    keys: &[&COLLISION.spec],
    defaults: &[INPUT.preset_word("latch")],
    control: Some(Control::Press { label: "Jump (tap or Space)" }),
    is_game: true,
    aim_hitch: Some(aim::hitch_over_a_platform),
    ..SceneKind::of::<Runner>("runner", Room { heights: [230.0, 126.0], columns: Some([3, 1]) })
};

impl From<&Settings<'_>> for Runner {
    fn from(settings: &Settings) -> Runner {
        Runner::new(settings.get(&COLLISION))
    }
}

impl Game for Runner {
    fn figures(&self, _: &LaneView) -> Figures {
        vec![
            ("positionPx", self.ball.x),
            ("tunnels", f64::from(self.tunnels)),
            ("falls", f64::from(self.ball.lap)),
        ]
    }

    fn verdicts(&self, judged: &Judgement) -> Vec<Verdict> {
        let tunnel = self.last_tunnel.filter(|it| judged.recent.answers_for(it.at, it.step));
        let fell = tunnel.map(|tunnel| {
            let detail = say!("one step of {0}", readable(tunnel.step));
            Verdict::bad(say!("Fell through the floor"), detail).of("tunnel")
        });
        fell.into_iter().chain(lost_presses(judged)).collect()
    }

    fn draw(&self, canvas: &mut DrawList, context: &DrawContext) {
        drawing::draw(canvas, context, self);
    }

    fn tell(&self, event: Event, lane: &str) -> String {
        if event == TUNNELLED {
            say!(
                "{0}: one update took the ball from above the platform to below it, so no test saw them touch.",
                lane
            )
        } else {
            say!(
                "{0}: the ball went into the gap. The jump came too early, too late or not at all.",
                lane
            )
        }
    }

    fn blames_loop(&self, event: Event) -> bool {
        event == TUNNELLED
    }
}
