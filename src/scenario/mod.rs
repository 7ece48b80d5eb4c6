//! The `key=value` grammar that attributes, links, the command line and the API share.

mod error;
mod keys;
mod limits;
mod plan;
mod quantity;
mod settings;
mod values;

pub use error::ScenarioError;
pub(crate) use error::refuse;
pub(crate) use error::{Checked, choose, nearest, normalised, quoted};
pub(crate) use keys::{Key, Kind};
pub(crate) use plan::{Change, Plan};
pub(crate) use quantity::{Quantity, Unit};
pub(crate) use settings::Settings;
pub(crate) use values::{INSTANT, MOST_FRAMES, MOST_LANES, OFF};

use crate::lessons::LESSONS;
use crate::lists::Lists;
use crate::time::Span;
use std::fmt;
use values::UNSET;

/// What was asked for, with any lesson spelled out. Keys that were not given stay unset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scenario {
    values: Vec<Vec<i64>>,
}

impl Scenario {
    pub(crate) fn parse(text: &str) -> Checked<Scenario> {
        Scenario::from_pairs(&split_pairs(text)?)
    }

    pub(crate) fn from_pairs(pairs: &[(&str, &str)]) -> Checked<Scenario> {
        let mut scenario = Scenario { values: vec![Vec::new(); Key::ALL.len()] };
        let mut given: Vec<usize> = Vec::new();
        let mut names = Key::names();
        names.push("lesson");
        for (name, _) in pairs {
            let position = choose("key", name, &names)?;
            if given.contains(&position) {
                refuse!(
                    "{0} is given twice. For several lanes, separate the values with commas.",
                    names[position]
                );
            }
            given.push(position);
        }
        if let Some(place) = given.iter().position(|&position| position == Key::ALL.len()) {
            let ids: Vec<&str> = LESSONS.iter().map(|(id, _)| *id).listed();
            scenario = Scenario::parse(LESSONS[choose("lesson", pairs[place].1, &ids)?].1)?;
        }
        for (&position, (_, value)) in given.iter().zip(pairs) {
            if let Some(&key) = Key::ALL.get(position) {
                scenario.set(key, key.read(value)?);
            }
        }
        scenario.checked()
    }

    /// This scenario with the pairs of `text` set for one lane, or for all.
    pub(crate) fn edited(&self, text: &str, lane: Option<usize>) -> Checked<Scenario> {
        let mut next = self.clone();
        next.spread(Key::Loop, self.lanes());
        for (name, value) in split_pairs(text)? {
            let key = Key::ALL[choose("key", name, &Key::names())?];
            let values = key.read(value)?;
            match lane.filter(|_| !key.spec().shared) {
                Some(lane) if lane >= self.lanes() => refuse!("There is no lane {0}.", lane + 1),
                Some(lane) if values.len() > 1 => {
                    refuse!(
                        "{0}: lane {1} takes one value, not {2}.",
                        name,
                        lane + 1,
                        quoted(value)
                    )
                }
                Some(lane) => next.spread(key, self.lanes())[lane] = values[0],
                None if key == Key::Loop && values.len() == 1 => {
                    next.set(key, values.repeat(self.lanes()))
                }
                None => next.set(key, values),
            }
        }
        next.checked()
    }

    /// This scenario with copies of the given lanes, in that order.
    pub(crate) fn with_lanes(&self, order: &[usize]) -> Checked<Scenario> {
        if order.is_empty()
            || order.len() > MOST_LANES
            || order.iter().any(|&lane| lane >= self.lanes())
        {
            refuse!("A run has 1 to {0} lanes.", MOST_LANES);
        }
        let mut next = self.clone();
        for &key in Key::ALL.iter().filter(|key| !key.spec().shared) {
            next.set(key, order.iter().map(|&lane| self.given(key, lane)).listed());
        }
        next.checked()
    }

    pub(crate) fn lanes(&self) -> usize {
        let per_lane = Key::ALL.iter().filter(|key| !key.spec().shared);
        per_lane.map(|&key| self.values(key).len()).max().unwrap_or(1).max(1)
    }

    pub(crate) fn values(&self, key: Key) -> &[i64] {
        &self.values[key as usize]
    }

    pub(crate) fn set(&mut self, key: Key, values: Vec<i64>) {
        self.values[key as usize] = values;
    }

    pub(crate) fn record_frame(&mut self, length: Span) {
        self.values[Key::Frames as usize].push(length.0);
    }

    /// Where the run ends; `None` if it does not.
    pub(crate) fn duration(&self) -> Option<Span> {
        let frames = self.values(Key::Frames);
        match self.given(Key::Duration, 0) {
            UNSET | OFF => (!frames.is_empty())
                .then(|| Span(frames.iter().fold(0, |sum, &d| d.saturating_add(sum)))),
            duration => Some(Span(duration)),
        }
    }

    pub(crate) fn settings(&self, lane: usize) -> Settings {
        let mut settings = Settings([OFF; Key::ALL.len()]);
        let mut own_defaults = Vec::new();
        // `scene` and `loop` come first in the table, and bring defaults for the keys after them.
        for &key in Key::ALL.iter().filter(|key| key.entry_size().is_none()) {
            let own = own_defaults.iter().find(|(name, _)| *name == key.name());
            let default = own.map_or(key.spec().default, |(_, value)| *value);
            settings.0[key as usize] = match self.given(key, lane) {
                UNSET => key.read(default).map_or(OFF, |values| values[0]),
                value => value,
            };
            match key {
                Key::Scene => own_defaults.extend(settings.scene().defaults),
                Key::Loop => own_defaults.extend(settings.game_loop().defaults),
                _ => {}
            }
        }
        settings
    }

    /// The keys that were given, as canonical text.
    pub(crate) fn pairs(&self) -> Vec<(&'static str, String)> {
        let given = Key::ALL.iter().filter(|&&key| !self.values(key).is_empty());
        given.map(|&key| (key.name(), key.print(self.values(key)))).listed()
    }

    fn given(&self, key: Key, lane: usize) -> i64 {
        let values = self.values(key);
        values.get(lane).or(values.first()).copied().unwrap_or(UNSET)
    }

    fn spread(&mut self, key: Key, lanes: usize) -> &mut [i64] {
        self.set(key, (0..lanes).map(|lane| self.given(key, lane)).listed());
        &mut self.values[key as usize]
    }

    fn checked(self) -> Checked<Scenario> {
        limits::check(&self)?;
        Ok(self.tidied())
    }

    /// Brings equal scenarios to the same form.
    pub(crate) fn tidied(mut self) -> Scenario {
        let lanes = self.lanes();
        for &key in Key::ALL.iter().filter(|key| key.entry_size().is_none()) {
            let values = &mut self.values[key as usize];
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(usize::from(values.first() != Some(&UNSET)));
            }
        }
        // Identical lanes leave no list to count them by.
        if self.lanes() < lanes {
            self.spread(Key::Loop, lanes);
        }
        self
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<String> =
            self.pairs().iter().map(|(name, value)| format!("{name}={value}")).listed();
        formatter.write_str(&pairs.iter().joined(" "))
    }
}

/// Values may hold spaces (`20 ms`), so a key is the last word before each `=`.
pub(crate) fn split_pairs(text: &str) -> Checked<Vec<(&str, &str)>> {
    let mut pairs = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (name, after) = match rest.split_once('=') {
            Some((name, after))
                if !name.is_empty() && !name.trim_end().contains(char::is_whitespace) =>
            {
                (name, after)
            }
            _ => refuse!("{0} is not a key=value pair, such as loop=catch-up.", quoted(rest)),
        };
        let next_key = after
            .split_once('=')
            .and_then(|(before, _)| before.trim_end().rfind(char::is_whitespace));
        let (value, later) =
            next_key.and_then(|place| after.split_at_checked(place)).unwrap_or((after, ""));
        pairs.push((name.trim(), value.trim().trim_matches('"')));
        rest = later.trim();
    }
    Ok(pairs)
}
