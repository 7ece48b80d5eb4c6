//! One lane's loop, scene and settings, with every default resolved.

use crate::catalogue::{LOOP, SCENE, is_used};
use crate::keys::common::lane_config;
use crate::keys::{Given, Settings, Spec};
use crate::loops::LoopKind;
use crate::scenes::SceneKind;
use crate::sim::LaneConfig;

#[derive(Clone, Copy)]
pub(crate) struct LaneSettings<'a> {
    pub game_loop: &'static LoopKind,
    pub scene: &'static SceneKind,
    pub settings: Settings<'a>,
}

impl LaneSettings<'_> {
    pub(crate) fn new(given: &Given, lane: usize) -> LaneSettings<'_> {
        let bare = Settings { given, lane, presets: [&[], &[]] };
        let (game_loop, scene) = (bare.get(&LOOP), bare.get(&SCENE));
        let settings = Settings { presets: [scene.defaults, game_loop.defaults], ..bare };
        LaneSettings { game_loop, scene, settings }
    }

    pub(crate) fn uses(&self, key: &Spec) -> bool {
        is_used(key, self.game_loop, self.scene)
    }

    pub(crate) fn config(&self) -> LaneConfig {
        lane_config(&self.settings, (self.scene.start)(&self.settings))
    }
}

pub(crate) fn lanes_of(given: &Given) -> impl Iterator<Item = LaneSettings<'_>> + Clone {
    (0..given.lanes()).map(|lane| LaneSettings::new(given, lane))
}
