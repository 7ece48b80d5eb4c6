//! What the player does, and when.

use super::scene::Action;
use crate::time::{Instant, Span};
use std::ops::Range;

/// Both lists are in order of time.
#[derive(Default)]
pub(crate) struct Inputs {
    /// Scripted presses, which stop at the first of `presses`.
    pub press_every: Option<Span>,
    pub presses: Vec<Instant>,
    pub actions: Vec<(Instant, Action)>,
}

impl Inputs {
    /// When the player next does anything, at `time` or later.
    pub(super) fn first_from(&self, time: Instant) -> Instant {
        let press = self.presses_in(time..Instant::NEVER).next();
        let action = self.actions_in(time..Instant::NEVER).first().map(|(at, _)| *at);
        press.unwrap_or(Instant::NEVER).min(action.unwrap_or(Instant::NEVER))
    }

    pub(super) fn actions_in(&self, stretch: Range<Instant>) -> &[(Instant, Action)] {
        let before = |time| self.actions.partition_point(|(at, _)| *at < time);
        &self.actions[before(stretch.start)..before(stretch.end)]
    }

    pub(crate) fn presses_in(&self, stretch: Range<Instant>) -> impl Iterator<Item = Instant> {
        let (from, to) = (self.presses_before(stretch.start), self.presses_before(stretch.end));
        let every = self.press_every.unwrap_or_default();
        let scripted = (from.0..to.0).map(move |n| Instant::at(every * (n + 1)));
        scripted.chain(self.presses.get(from.1..to.1).unwrap_or_default().iter().copied())
    }

    pub(crate) fn count_presses_before(&self, time: Instant) -> u64 {
        let (scripted, listed) = self.presses_before(time);
        scripted as u64 + listed as u64
    }

    /// How many are scripted, and how many listed.
    fn presses_before(&self, time: Instant) -> (i64, usize) {
        let script_ends = self.presses.first().map_or(time, |first| time.min(*first));
        let scripted =
            self.press_every.map_or(0, |every| (script_ends.since_start().0 - 1) / every.0);
        (scripted, self.presses.partition_point(|at| *at < time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::at;

    #[test]
    fn the_script_stops_at_the_players_first_press() {
        let inputs = Inputs {
            press_every: Some(Span::ms(100)),
            presses: vec![at(300), at(450)],
            ..Inputs::default()
        };
        let within = |from, to| inputs.presses_in(at(from)..at(to)).collect::<Vec<_>>();
        assert_eq!(within(0, 1000), [at(100), at(200), at(300), at(450)]);
        assert_eq!(within(100, 300), [at(100), at(200)]);
        assert_eq!(inputs.count_presses_before(at(450)), 3);
    }
}
