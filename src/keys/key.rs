//! A key together with the type of its value. Mistakes in a declaration stop the build.

use super::quantity::{Quantity, Unit};
use super::spec::{Kind, List, Preset, Spec, Value};
use crate::builds::DESCRIBES_KEYS;
use crate::refusal::{Checked, choose};
use crate::time::{Instant, Rate, Span};
use std::marker::PhantomData;

pub(crate) struct Key<T> {
    pub spec: Spec,
    value: PhantomData<fn() -> T>,
}

/// A type that a key's value can have.
pub(crate) trait Typed: Sized {
    /// `None` for a value of another kind.
    fn of(value: Value) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty: $convert:expr;)*) => {$(
        impl Typed for $type {
            fn of(value: Value) -> Option<$type> {
                let Value::Number(number) = value else { return None };
                Some($convert(number))
            }
        }
    )*};
}

numbers! {
    Span: Span;
    Instant: |nanoseconds| Instant::at(Span(nanoseconds));
    Rate: Rate::from_microhertz;
    f64: |millionths| millionths as f64 / 1e6;
    u32: |count| count as u32;
}

impl<T: Typed> Typed for Option<T> {
    fn of(value: Value) -> Option<Option<T>> {
        if value == Value::Off { Some(None) } else { T::of(value).map(Some) }
    }
}

/// A type whose values are written as words. [`choices!`] implements it.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const WORDS: &[&str];
    const ALL: &[Self];

    /// `subject` is what a refusal calls the place where `text` was found.
    fn read(subject: &str, text: &str) -> Checked<Self> {
        Ok(Self::ALL[choose(subject, text, Self::WORDS)?])
    }

    fn word(self) -> &'static str {
        let place = Self::ALL.iter().position(|choice| *choice == self);
        place.map_or("", |place| Self::WORDS[place])
    }
}

impl<T: Choice> Typed for T {
    fn of(value: Value) -> Option<T> {
        let Value::Choice(place) = value else { return None };
        T::ALL.get(place).copied()
    }
}

/// Gives each value of a type its word.
macro_rules! choices {
    ($type:ty { $($word:literal => $value:expr),* $(,)? }) => {
        impl $crate::keys::Choice for $type {
            const WORDS: &[&str] = &[$($word),*];
            const ALL: &[$type] = &[$($value),*];
        }
    };
}
pub(crate) use choices;

type Text = &'static str;

impl<T> Key<T> {
    const fn new(name: Text, label: Text, kind: Kind) -> Key<T> {
        let spec = Spec {
            name,
            label,
            help: "",
            kind,
            titles: &[],
            default: Value::Off,
            shared: false,
            live: false,
            may_be_off: false,
            slider: None,
            is_off_least: false,
        };
        Key { spec, value: PhantomData }
    }

    const fn number(name: Text, label: Text, unit: Unit, [min, max]: [f64; 2]) -> Key<T> {
        Key::new(name, label, Kind::Number(Quantity::new(unit, min, max)))
    }

    pub(crate) const fn help(mut self, help: Text) -> Key<T> {
        self.spec.help = if DESCRIBES_KEYS { help } else { "" };
        self
    }

    pub(crate) const fn titled(mut self, titles: &'static [Text]) -> Key<T> {
        self.spec.titles = titles;
        self
    }

    pub(crate) const fn shared(mut self) -> Key<T> {
        self.spec.shared = true;
        self
    }

    pub(crate) const fn live(mut self) -> Key<T> {
        self.spec.live = true;
        self
    }

    pub(crate) const fn slider(mut self, min: f32, max: f32, step: f32) -> Key<T> {
        self.spec.slider = if DESCRIBES_KEYS { Some([min, max, step]) } else { None };
        self
    }

    /// The default, in the unit's usual symbol.
    pub(crate) const fn usually(mut self, amount: f64) -> Key<T> {
        self.spec.default = self.value_of(amount);
        self
    }

    /// With no [`Key::usually`], it is off by default.
    pub(crate) const fn or_off(mut self) -> Key<Option<T>> {
        self.spec.may_be_off = true;
        Key { spec: self.spec, value: PhantomData }
    }

    pub(crate) const fn preset(&'static self, amount: f64) -> Preset {
        Preset { key: &self.spec, value: self.value_of(amount) }
    }

    const fn value_of(&self, amount: f64) -> Value {
        let quantity = self.spec.quantity().expect("the key is a number");
        let number = quantity.unit.number(amount);
        assert!(quantity.min <= number && number <= quantity.max, "the default is in range");
        Value::Number(number)
    }
}

impl<T> Key<Option<T>> {
    pub(crate) const fn off_is_least(mut self) -> Key<Option<T>> {
        self.spec.is_off_least = true;
        self
    }

    pub(crate) const fn preset_off(&'static self) -> Preset {
        Preset { key: &self.spec, value: Value::Off }
    }
}

// Ranges are in the unit's usual symbol: milliseconds for times.
impl Key<Span> {
    pub(crate) const fn time(name: Text, label: Text, range: [f64; 2]) -> Key<Span> {
        Key::number(name, label, Unit::Time, range)
    }

    pub(crate) const fn cost(name: Text, label: Text, range: [f64; 2]) -> Key<Span> {
        Key::number(name, label, Unit::Cost, range)
    }
}

impl Key<Instant> {
    pub(crate) const fn moment(name: Text, label: Text, range: [f64; 2]) -> Key<Instant> {
        Key::number(name, label, Unit::Time, range)
    }
}

impl Key<Rate> {
    pub(crate) const fn rate(name: Text, label: Text) -> Key<Rate> {
        Key::number(name, label, Unit::Rate, [1.0, 1000.0])
    }
}

impl Key<f64> {
    pub(crate) const fn amount(name: Text, label: Text, unit: Unit, range: [f64; 2]) -> Key<f64> {
        Key::number(name, label, unit, range)
    }
}

impl Key<u32> {
    pub(crate) const fn count(name: Text, label: Text, range: [f64; 2]) -> Key<u32> {
        Key::number(name, label, Unit::Count, range)
    }
}

impl Key<List> {
    pub(crate) const fn list(name: Text, label: Text, list: List) -> Key<List> {
        let mut key = Key::new(name, label, Kind::List(list)).shared();
        key.spec.may_be_off = true;
        key
    }
}

impl<T: Choice> Key<T> {
    pub(crate) const fn choice(name: Text, label: Text, default: Text) -> Key<T> {
        let mut key = Key::new(name, label, Kind::Choice(T::WORDS));
        key.spec.default = word_among(T::WORDS, default);
        key
    }

    /// Off by default.
    pub(crate) const fn switch(name: Text, label: Text) -> Key<T> {
        let mut key = Key::choice(name, label, "off");
        key.spec.kind = Kind::Switch(T::WORDS);
        key
    }

    pub(crate) const fn on_by_default(mut self) -> Key<T> {
        self.spec.default = word_among(T::WORDS, "on");
        self
    }

    pub(crate) const fn preset_word(&'static self, word: Text) -> Preset {
        Preset { key: &self.spec, value: word_among(T::WORDS, word) }
    }
}

const fn word_among(words: &[&str], word: &str) -> Value {
    let (mut place, mut letter) = (0, 0);
    while letter < word.len() {
        let known = words[place].as_bytes();
        if known.len() == word.len() && known[letter] == word.as_bytes()[letter] {
            letter += 1;
        } else {
            (place, letter) = (place + 1, 0);
        }
    }
    Value::Choice(place)
}
