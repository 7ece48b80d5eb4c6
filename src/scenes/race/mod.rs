//! A ball that leaves x = 0 at a steady speed.

mod drawing;
mod model;

use super::keys::SPEED;
use super::kind::{Game, Room, SceneKind};
use super::shot::Shot;
use crate::draw::Sheet;
use crate::keys::Settings;
use crate::metrics::Figures;
use model::Race;

pub(crate) const SCENE: SceneKind = SceneKind {
    keys: &[&SPEED.spec],
    ..SceneKind::of::<Race>("race", Room { heights: [60.0, 40.0], columns: None })
};

impl From<&Settings<'_>> for Race {
    fn from(settings: &Settings) -> Race {
        Race::new(settings.get(&SPEED))
    }
}

impl Game for Race {
    fn figures(&self) -> Figures {
        vec![("positionPx", self.ball.x)]
    }

    fn draw(&self, sheet: &mut Sheet, shot: &Shot) {
        drawing::draw(sheet, shot, self);
    }
}
