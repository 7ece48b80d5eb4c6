//! One lane's loop, scene and settings, with every default resolved.

use super::multiplayer::{Multiplayer, OTHER_NODES};
use crate::builds::{MULTIPLAYER, key_rules};
use crate::catalogue::{LOOP, SCENE, is_used, program, program_of};
use crate::keys::common::{CLAMP, FPS, TICK, TIME_SCALE, lane_config};
use crate::keys::{Given, Settings, Spec, Value};
use crate::loops::{Floor, LoopKind};
use crate::scenes::SceneKind;
use crate::sim::{LaneConfig, Machine, Running};
use crate::time::{Instant, Span};
use std::rc::Rc;

/// A loop with no cap of its own is not asked for more than 60 frames a second.
const USUAL_AIM: Span = Span(16_666_666);

#[derive(Clone, Copy)]
pub(crate) struct LaneSettings<'a> {
    pub game_loop: &'static LoopKind,
    pub scene: &'static SceneKind,
    pub settings: Settings<'a>,
}

impl LaneSettings<'_> {
    pub(crate) fn new(given: &Given, lane: usize) -> LaneSettings<'_> {
        let bare = Settings { given, lane, presets: [&[], &[]] };
        let scene = bare.get(&SCENE);
        let game_loop = multiplayer_in(scene).map_or(bare.get(&LOOP), |it| (it.game_loop)(&bare));
        let settings = Settings { presets: [scene.defaults, game_loop.defaults], ..bare };
        LaneSettings { game_loop, scene, settings }
    }

    pub(crate) fn uses(&self, key: &Spec) -> bool {
        is_used(key, self.game_loop, self.scene)
            && !key_rules().any(|rules| (rules.ignores)(self, key))
    }

    /// The value in force, which an engine may have raised from the one that was given.
    pub(crate) fn value(&self, key: &Spec) -> Value {
        let least = match self.game_loop.word_for(key).and_then(|word| word.floor) {
            Some(Floor::Step) => self.settings.get(&TICK).period(),
            Some(Floor::Of(least)) => least,
            None => Span::ZERO,
        };
        match self.settings.value(key) {
            Value::Number(time) => Value::Number(time.max(least.0)),
            other => other,
        }
    }

    /// Whether `fps` is off for a loop that is a cap by its nature, and so holds to the display's rate.
    pub(crate) fn caps_at_refresh(&self) -> bool {
        let LoopKind { cap, engine, .. } = self.game_loop;
        cap.is_some() && engine.is_none() && self.settings.get(&FPS).is_none()
    }

    /// Whether `key` can change in mid-run.
    pub(crate) fn is_live(&self, key: &Spec) -> bool {
        key.live || (*key == LOOP.spec && self.scene.swaps_loops())
    }

    pub(crate) fn config(&self) -> LaneConfig {
        let mut config = lane_config(&self.settings, (self.scene.start)(&self.settings));
        let reads = |key| self.game_loop.reads.contains(&key);
        if !reads(&TIME_SCALE.spec) {
            config.time_scale = 1.0;
        }
        if let Value::Number(clamp) = self.value(&CLAMP.spec) {
            config.clamp = Some(Span(clamp));
        }
        for rules in key_rules() {
            (rules.configure)(self, &mut config);
        }
        config.program = program_of(self.game_loop);
        config.cap = self.game_loop.cap.and_then(|cap| cap(&config));
        let least = if reads(&FPS.spec) { Span::ZERO } else { USUAL_AIM };
        config.aim = config.cap.unwrap_or(config.refresh.period().max(least));
        config
    }

    #[inline(always)]
    pub(super) fn multiplayer(&self) -> Option<&'static Multiplayer> {
        multiplayer_in(self.scene)
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> usize {
        1 + self.multiplayer().map_or(0, |_| OTHER_NODES)
    }

    /// Adds that of each of its machines, the visitor's first.
    pub(super) fn add_configs(&self, since: Instant, configs: &mut Vec<LaneConfig>) {
        let own = LaneConfig { since, ..self.config() };
        let others = self.multiplayer().map(|it| (it.others)(&self.settings, &own));
        configs.push(own);
        if let Some(others) = others {
            configs.extend(others);
        }
    }
}

#[inline(always)]
fn multiplayer_in(scene: &SceneKind) -> Option<&'static Multiplayer> {
    MULTIPLAYER.filter(|multiplayer| multiplayer.scene == scene)
}

pub(crate) fn lanes_of(given: &Given) -> impl Iterator<Item = LaneSettings<'_>> + Clone {
    (0..given.lanes()).map(|lane| LaneSettings::new(given, lane))
}

/// Runs the loop that the lane's config names, and then each that it is changed to.
pub(super) fn run_loops(machine: Rc<Machine>) -> Running {
    Box::pin(async move {
        loop {
            (program(machine.next_program()).start)(machine.clone()).await;
        }
    })
}
