//! A loop's variable, kept inside the machine so that it can be shown and restored.

use super::machine::Machine;
use super::trace::Verb;
use crate::time::Span;
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::panic::Location;

/// A time: exact, or in floating-point milliseconds as JavaScript engines keep it.
pub(crate) trait Time: Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> {
    fn into_bits(self) -> u64;
    fn of_bits(bits: u64) -> Self;
    fn span(self) -> Span;
}

impl Time for Span {
    fn into_bits(self) -> u64 {
        self.0 as u64
    }
    fn of_bits(bits: u64) -> Span {
        Span(bits as i64)
    }
    fn span(self) -> Span {
        self
    }
}

impl Time for f64 {
    fn into_bits(self) -> u64 {
        self.to_bits()
    }
    fn of_bits(bits: u64) -> f64 {
        f64::from_bits(bits)
    }
    fn span(self) -> Span {
        Span::from_ms(self)
    }
}

pub(crate) struct Watch<'m, T> {
    machine: &'m Machine,
    slot: usize,
    kind: PhantomData<T>,
}

impl Machine {
    /// Declares a variable that lasts from frame to frame. After a rewind it has its saved value.
    #[track_caller]
    pub(crate) fn watch<T: Time>(&self, name: &'static str, initial: T) -> Watch<'_, T> {
        let mut processor = self.processor_mut();
        let variables = &mut processor.state.variables;
        let slot = variables.iter().position(|v| v.name == name || v.name.is_empty());
        let slot = slot.expect("a loop watches at most three variables");
        let is_new = std::mem::replace(&mut variables[slot].name, name).is_empty();
        if name == "lag" {
            processor.lag_slot = Some(slot);
        }
        drop(processor);
        let mut watch = Watch { machine: self, slot, kind: PhantomData };
        if is_new {
            watch.set(initial);
        }
        watch
    }
}

impl<T: Time> Watch<'_, T> {
    #[track_caller]
    pub(crate) fn get(&self) -> T {
        let mut processor = self.machine.processor_mut();
        processor.trace(Location::caller().line(), Verb::Compute);
        T::of_bits(processor.state.variables[self.slot].bits)
    }

    #[track_caller]
    pub(crate) fn set(&mut self, value: T) {
        let mut processor = self.machine.processor_mut();
        let variable = &mut processor.state.variables[self.slot];
        (variable.bits, variable.shown) = (value.into_bits(), value.span());
        processor.trace(Location::caller().line(), Verb::Compute);
    }
}

impl<T: Time> AddAssign<T> for Watch<'_, T> {
    #[track_caller]
    fn add_assign(&mut self, other: T) {
        self.set(self.get() + other);
    }
}

impl<T: Time> SubAssign<T> for Watch<'_, T> {
    #[track_caller]
    fn sub_assign(&mut self, other: T) {
        self.set(self.get() - other);
    }
}

impl<T: Time> PartialEq<T> for Watch<'_, T> {
    #[track_caller]
    fn eq(&self, other: &T) -> bool {
        self.get() == *other
    }
}

// The provided comparisons would report their own line in the standard library, not the loop's.
impl<T: Time> PartialOrd<T> for Watch<'_, T> {
    #[track_caller]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        self.get().partial_cmp(other)
    }

    #[track_caller]
    fn lt(&self, other: &T) -> bool {
        self.get() < *other
    }

    #[track_caller]
    fn le(&self, other: &T) -> bool {
        self.get() <= *other
    }

    #[track_caller]
    fn gt(&self, other: &T) -> bool {
        self.get() > *other
    }

    #[track_caller]
    fn ge(&self, other: &T) -> bool {
        self.get() >= *other
    }
}
