//! The values that were given for keys, and one lane's reading of them.

use super::key::{Key, Typed};
use super::spec::{Lanes, Preset, Spec, Value};

/// Only the keys that were given, in order of name so that equal sets compare equal.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Given(Vec<(&'static Spec, Lanes)>);

impl Given {
    /// Empty for a key that was not given.
    pub(crate) fn values(&self, key: &Spec) -> &[Option<Value>] {
        self.0.iter().find(|(given, _)| *given == key).map_or(&[], |(_, values)| values)
    }

    pub(crate) fn value(&self, key: &Spec, lane: usize) -> Option<Value> {
        let values = self.values(key);
        *values.get(lane).or(values.first())?
    }

    pub(crate) fn set(&mut self, key: &'static Spec, values: Lanes) {
        self.0.retain(|(given, _)| *given != key);
        if !values.is_empty() {
            let place = self.0.partition_point(|(given, _)| given.name < key.name);
            self.0.insert(place, (key, values));
        }
    }

    /// The length of the longest list.
    pub(crate) fn lanes(&self) -> usize {
        self.0.iter().map(|(_, values)| values.len()).max().unwrap_or(1)
    }

    /// `key`'s value, spelled out for each of `lanes`.
    pub(crate) fn spread(&self, key: &Spec, lanes: usize) -> Lanes {
        (0..lanes).map(|lane| self.value(key, lane)).collect()
    }

    /// Shortens each list of equal values to one, and drops those that give nothing.
    pub(crate) fn shorten(&mut self) {
        self.0.retain_mut(|(_, values)| {
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(1);
            }
            values[..] != [None]
        });
    }
}

/// One lane's value for every key.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub given: &'a Given,
    pub lane: usize,
    /// Those of its scene and of its loop.
    pub presets: [&'static [Preset]; 2],
}

impl Settings<'_> {
    pub(crate) fn value(&self, key: &Spec) -> Value {
        self.given.value(key, self.lane).unwrap_or_else(|| {
            let own = self.presets.into_iter().flatten().find(|preset| preset.key == key);
            own.map_or(key.default, |preset| preset.value)
        })
    }

    pub(crate) fn get<T: Typed>(&self, key: &Key<T>) -> T {
        T::of(self.value(&key.spec)).expect("a key's constructor ties its kind to its type")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Span;

    static LIMIT: Key<Option<Span>> = Key::time("limit", "", [1.0, 99.0]).or_off();
    static COUNT: Key<u32> = Key::count("count", "", [0.0, 9.0]).usually(3.0);
    static PRESETS: &[Preset] = &[LIMIT.preset(20.0)];

    #[test]
    fn a_given_value_beats_a_preset_which_beats_the_default() {
        let mut given = Given::default();
        given.set(&LIMIT.spec, vec![Some(Value::Number(5)), Some(Value::Off), None]);
        let read = |lane, presets| Settings { given: &given, lane, presets: [&[], presets] };
        let limits = [0, 1, 2].map(|lane| read(lane, PRESETS).get(&LIMIT));
        assert_eq!(limits, [Some(Span(5)), None, Some(Span::ms(20))]);
        assert_eq!((read(2, &[]).get(&LIMIT), read(2, PRESETS).get(&COUNT)), (None, 3));
    }

    #[test]
    fn equal_settings_compare_equal_in_any_order_and_spelling() {
        let (mut long, mut short) = (Given::default(), Given::default());
        long.set(&LIMIT.spec, vec![Some(Value::Off); 2]);
        long.set(&COUNT.spec, vec![None; 2]);
        short.set(&LIMIT.spec, vec![Some(Value::Off)]);
        assert!(long != short && long.lanes() == 2);
        long.shorten();
        assert!(long == short);
    }
}
