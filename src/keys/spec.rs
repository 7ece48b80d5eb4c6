//! A key as the grammar, the controls and the reference page see it.

use super::quantity::Quantity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Off,
    /// In the smallest step of the key's [`super::Unit`].
    Number(i64),
    /// A place among the key's words.
    Choice(usize),
}

/// What one key was given: a value for all lanes, or one for each. `None` leaves a lane its default.
pub(crate) type Lanes = Vec<Option<Value>>;

/// The keys whose commas separate entries and not lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    Hitches,
    Hidden,
    Unfocused,
    Outages,
    Loads,
    Frames,
    Actions,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Number(Quantity),
    Choice(&'static [&'static str]),
    /// A choice that starts with off and on, which also answer to false and true.
    Switch(&'static [&'static str]),
    List(List),
}

pub(crate) struct Spec {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// How people write each of a choice's words in any language, if the grammar spells them otherwise.
    pub titles: &'static [&'static str],
    pub default: Value,
    /// One value for all lanes.
    pub shared: bool,
    /// Can change in mid-run; any other key starts the run again.
    pub live: bool,
    pub may_be_off: bool,
    /// The useful stretch of a slider: minimum, maximum and step.
    pub slider: Option<[f32; 3]>,
    /// Off is like none of it, and not like more than any, so it has no notch at the slider's top.
    pub is_off_least: bool,
}

/// Each key is one static.
impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Spec {
    /// The words that a choice accepts; empty for other kinds.
    pub(crate) const fn words(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Choice(words) | Kind::Switch(words) => words,
            _ => &[],
        }
    }

    pub(crate) const fn quantity(&self) -> Option<Quantity> {
        if let Kind::Number(quantity) = self.kind { Some(quantity) } else { None }
    }

    /// `value` in the unit's usual symbol, if it is a number.
    pub(crate) fn amount(&self, value: Value) -> Option<f64> {
        let Value::Number(number) = value else { return None };
        Some(self.quantity()?.unit.amount(number))
    }
}

/// A loop's or a scene's own default for a key.
pub(crate) struct Preset {
    pub key: &'static Spec,
    pub value: Value,
}

/// Keys that stand together under a heading, in the sandbox and the reference page.
#[derive(Clone, Copy)]
pub(crate) struct KeyGroup {
    pub heading: &'static str,
    /// Groups go by this, and then by the order of their modules. So does canonical text, which links depend on.
    pub order: u8,
    /// Only a loop or a scene that names one of these uses it. Otherwise they are the machine's, and every lane does.
    pub is_opt_in: bool,
    pub keys: &'static [&'static Spec],
}
