//! One game loop a file. The page shows each file's `run` function, cut out at build time.

use crate::scenario::Key;
use crate::sim::Machine;
use crate::words::say;
use std::pin::Pin;
use std::rc::Rc;

pub(crate) type Running = Pin<Box<dyn Future<Output = ()>>>;

/// What sets a loop's frame rate, for judging whether its frames cost anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Updates in every frame, as fast as it can.
    Free,
    /// Never starts frames faster than its budget.
    Capped,
    /// May draw a frame with no update.
    Accumulator,
}

pub(crate) struct Loop {
    pub name: &'static str,
    pub title: &'static str,
    /// The heart of its code, shown under the title. An engine shows its evidence there instead.
    pub gist: &'static str,
    pub pace: Pace,
    /// The keys of the "Loop" group that it uses.
    pub reads: &'static [Key],
    /// Where its defaults differ from the key table's.
    pub defaults: &'static [(&'static str, &'static str)],
    pub engine: Option<Engine>,
    pub start: fn(Rc<Machine>) -> Running,
}

pub(crate) struct Engine {
    pub version: &'static str,
    pub evidence: Evidence,
    /// What the engine calls each key.
    pub words: &'static [(Key, &'static str)],
    /// Whether its word for `tick` names the step and not the rate.
    pub tick_is_period: bool,
}

/// How far a model of an engine can be trusted.
#[derive(Clone, Copy)]
pub(crate) enum Evidence {
    Recorded,
    Source,
    Manual,
}

impl Engine {
    pub(crate) fn evidence_text(&self) -> String {
        match self.evidence {
            Evidence::Recorded => say!("checked against {0}", self.version),
            Evidence::Source => say!("read from the {0} source", self.version),
            Evidence::Manual => say!("from the version {0} manual", self.version),
        }
    }
}

impl Loop {
    pub(crate) fn names_tick_by_period(&self) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.tick_is_period)
    }

    /// The number of the listing's first line in its file, and its text.
    pub(crate) fn listing(&self) -> (u32, &'static str) {
        const LISTINGS: &[(&str, u32, &str)] = include!(concat!(env!("OUT_DIR"), "/listings.rs"));
        let found = LISTINGS.iter().find(|(name, ..)| *name == self.name);
        found.map_or((0, ""), |(_, first_line, text)| (*first_line, text))
    }
}

/// What every loop's file imports.
mod prelude {
    pub(super) use super::{Engine, Evidence, Loop, Pace};
    pub(super) use crate::scenario::Key;
    pub(super) use crate::sim::Machine;
    pub(super) use crate::time::Span;
}

macro_rules! loops {
    ($($file:ident),* ; $($engine:ident),*) => {
        $(mod $file;)*
        mod engines {
            $(pub(super) mod $engine;)*
        }
        pub(crate) static LOOPS: &[&Loop] = &[$(&$file::LOOP,)* $(&engines::$engine::LOOP,)*];
    };
}

loops! {
    frame, variable, capped, substep, semi_fixed, catch_up, interpolate, extrapolate,
    inverted_sleep, raf_cap, raf_deadline;
    unity, godot, bevy, monogame, phaser, mainloop, pixi, matter
}
