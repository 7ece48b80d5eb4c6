//! A ball that hops whenever an update sees a key press.

mod drawing;
mod model;

use super::kind::{Control, Game, Room, SceneKind};
use super::shot::Shot;
use crate::draw::Sheet;
use crate::keys::Settings;
use crate::keys::common::PRESS_EVERY;
use crate::metrics::{Summary, Tone, Verdict};
use crate::sim::LaneView;
use crate::words::say;
use model::Hopper;

pub(crate) const SCENE: SceneKind = SceneKind {
    defaults: &[PRESS_EVERY.preset(227.0)],
    control: Some(Control::Press),
    ..SceneKind::of::<Hopper>("input", Room { heights: [62.0, 50.0], columns: None })
};

impl From<&Settings<'_>> for Hopper {
    fn from(_: &Settings) -> Hopper {
        Hopper::ON_THE_GROUND
    }
}

impl Game for Hopper {
    fn verdict(&self, summary: &Summary, _: &LaneView) -> Option<Verdict> {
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

    fn draw(&self, sheet: &mut Sheet, shot: &Shot) {
        drawing::draw(sheet, shot);
    }
}
