//! What a loop's file says about it.

use super::listing::Listing;
use crate::keys::{Key, Preset, Quantity, Spec, Unit};
use crate::sim::{LaneConfig, Machine, Running};
use crate::time::{Rate, Span};
use crate::words::say;
use std::rc::Rc;

/// What sets a loop's frame rate, for judging whether its frames cost anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Updates in every frame, as fast as it can.
    Free,
    /// Never starts frames faster than its budget.
    Capped,
    /// May draw a frame with no update.
    Accumulator,
    /// A visitor's own, called by a browser, which does its own presenting.
    Browser,
}

/// The cap of a loop that aims at its budget.
pub(super) const BUDGET: Option<fn(&LaneConfig) -> Option<Span>> =
    Some(|config| Some(config.budget()));

/// What a name in a listing stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Local {
    Elapsed,
    Step,
    Budget,
    /// The size of the update under way.
    Dt,
    Alpha,
}

pub(crate) struct LoopKind {
    pub name: &'static str,
    pub title: &'static str,
    /// The heart of its code, shown under the title. An engine shows its evidence there instead.
    pub gist: &'static str,
    pub pace: Pace,
    /// The interval to which it holds its frames on purpose.
    pub cap: Option<fn(&LaneConfig) -> Option<Span>>,
    /// What the code panel shows beside the variables that it watches, by their names in the listing.
    pub locals: &'static [(&'static str, Local)],
    /// The keys that it uses, of those that not every loop does.
    pub reads: &'static [&'static Spec],
    /// Where its defaults differ from the key table's.
    pub defaults: &'static [Preset],
    pub engine: Option<Engine>,
    pub start: fn(Rc<Machine>) -> Running,
}

pub(crate) struct Engine {
    pub version: &'static str,
    pub evidence: Evidence,
    pub words: &'static [Word],
}

/// What an engine calls a key.
pub(crate) struct Word {
    key: &'static Spec,
    pub name: &'static str,
    form: Form,
    pub floor: Option<Floor>,
}

/// The least that an engine allows a time to be. It raises any less.
#[derive(Clone, Copy)]
pub(crate) enum Floor {
    Step,
    Of(Span),
}

/// How an engine writes a key's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    /// A time, as a bare number of seconds.
    Seconds,
    /// The length of one beat, in place of a rate.
    Period,
    /// A choice by its number.
    Count,
}

impl Word {
    /// The key's own value, which for a time is in seconds.
    pub(super) const fn plain<T>(key: &'static Key<T>, name: &'static str) -> Word {
        let form = match key.spec.quantity() {
            Some(Quantity { unit: Unit::Time, .. }) => Form::Seconds,
            _ => Form::Plain,
        };
        Word { key: &key.spec, name, form, floor: None }
    }

    pub(super) const fn at_least(self, floor: Floor) -> Word {
        Word { floor: Some(floor), ..self }
    }

    pub(super) const fn period(key: &'static Key<Rate>, name: &'static str) -> Word {
        Word { form: Form::Period, ..Word::plain(key, name) }
    }

    pub(super) const fn count<T>(key: &'static Key<T>, name: &'static str) -> Word {
        Word { form: Form::Count, ..Word::plain(key, name) }
    }
}

/// How far a model of an engine can be trusted.
#[derive(Clone, Copy)]
pub(crate) enum Evidence {
    /// The tests run the engine itself, at random settings.
    Library,
    /// At its default settings.
    Recorded,
    /// As `Recorded`, but with delta smoothing off, which is not the engine's default.
    RecordedUnsmoothed,
    Source,
    Manual,
}

impl Engine {
    /// Short lines for a lane's caption. The first is true without the rest.
    pub(crate) fn evidence_lines(&self) -> Vec<String> {
        vec![match self.evidence {
            Evidence::Library | Evidence::Recorded => say!("checked against {0}", self.version),
            Evidence::RecordedUnsmoothed => {
                return vec![
                    say!("checked, smoothing off"),
                    say!("(on by default in {0})", self.version),
                ];
            }
            Evidence::Source => say!("read from the {0} source", self.version),
            Evidence::Manual => say!("from the version {0} manual", self.version),
        }]
    }
}

impl LoopKind {
    pub(crate) fn is_visitors(&self) -> bool {
        self.pace == Pace::Browser
    }

    pub(crate) fn word_for(&self, key: &Spec) -> Option<&Word> {
        self.engine.as_ref()?.words.iter().find(|word| word.key == key)
    }

    pub(crate) fn form_of(&self, key: &Spec) -> Form {
        self.word_for(key).map_or(Form::Plain, |word| word.form)
    }

    pub(crate) fn listing(&self) -> &'static Listing {
        Listing::of(self.name)
    }
}
