//! A ball that hops whenever an update sees a key press.

mod drawing;
mod model;

use super::draw_context::DrawContext;
use super::kind::{Control, Game, Room, SceneKind};
use super::presses::{lost_presses, stats};
use crate::draw::DrawList;
use crate::judge::{Judgement, Verdict};
use crate::keys::Settings;
use crate::keys::common::PRESS_EVERY;
use crate::sim::PressCounts;
use crate::words::say;
use model::Hopper;

pub(crate) const SCENE: SceneKind = SceneKind {
    defaults: &[PRESS_EVERY.preset(227.0)],
    control: Some(Control::PRESS),
    ..SceneKind::of::<Hopper>("input", Room { heights: [62.0, 50.0], columns: None })
};

impl From<&Settings<'_>> for Hopper {
    fn from(_: &Settings) -> Hopper {
        Hopper::ON_THE_GROUND
    }
}

impl Game for Hopper {
    fn verdicts(&self, judged: &Judgement) -> Vec<Verdict> {
        let PressCounts { caught, repeats, .. } = judged.recent.presses;
        let mut verdicts = Vec::from_iter(lost_presses(judged));
        if repeats > 0 {
            let detail = match caught {
                1 => say!("one press counted as {0}", 1 + repeats),
                _ => say!("{0} presses counted as {1}", caught, caught + repeats),
            };
            verdicts.push(Verdict::bad(say!("Repeats presses"), detail).of("repeated-press"));
        }
        if verdicts.is_empty() && caught > 0 {
            verdicts.push(Verdict::good(say!("Each press once"), stats(judged.recent.presses)));
        }
        verdicts
    }

    fn draw(&self, canvas: &mut DrawList, context: &DrawContext) {
        drawing::draw(canvas, context);
    }
}
