//! One lane's value for every key, with defaults filled in.

use super::keys::{Key, Kind};
use super::values::OFF;
use crate::loops::{LOOPS, Loop};
use crate::scenes::{SCENES, SceneKind};
use crate::time::{Rate, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings(pub [i64; Key::ALL.len()]);

impl Settings {
    /// A count, or the position of a choice.
    pub(crate) fn raw(&self, key: Key) -> i64 {
        self.0[key as usize]
    }

    pub(crate) fn is_off(&self, key: Key) -> bool {
        self.raw(key) == OFF
    }

    pub(crate) fn span(&self, key: Key) -> Span {
        Span(self.raw(key))
    }

    pub(crate) fn optional_span(&self, key: Key) -> Option<Span> {
        (!self.is_off(key)).then(|| self.span(key))
    }

    pub(crate) fn rate(&self, key: Key) -> Rate {
        Rate(self.raw(key))
    }

    /// A length, speed, percentage or factor.
    pub(crate) fn number(&self, key: Key) -> f64 {
        self.raw(key) as f64 / 1e6
    }

    pub(crate) fn choice(&self, key: Key) -> &'static str {
        match key.spec().kind {
            Kind::Choice(names) => names[self.raw(key) as usize],
            _ => "",
        }
    }

    pub(crate) fn game_loop(&self) -> &'static Loop {
        LOOPS[self.raw(Key::Loop) as usize]
    }

    pub(crate) fn scene(&self) -> &'static SceneKind {
        SCENES[self.raw(Key::Scene) as usize]
    }

    /// Whether this lane's loop and scene make any use of `key`.
    pub(crate) fn reads(&self, key: Key) -> bool {
        match key.spec().group {
            "Loop" => key == Key::Loop || self.game_loop().reads.contains(&key),
            "Scene" => self.scene().reads.contains(&key),
            _ => true,
        }
    }

    pub(crate) fn step(&self) -> Span {
        self.rate(Key::Tick).period()
    }

    pub(crate) fn budget(&self) -> Span {
        self.rate(if self.is_off(Key::Fps) { Key::Refresh } else { Key::Fps }).period()
    }

    pub(crate) fn refresh(&self) -> Rate {
        self.rate(Key::Refresh)
    }

    /// How many refreshes a frame holds; 0 with vsync off.
    pub(crate) fn vsync(&self) -> i64 {
        self.raw(Key::Vsync)
    }

    pub(crate) fn has_render_thread(&self) -> bool {
        self.raw(Key::RenderThread) == 1
    }
}
