//! Integer time, so that a run is the same on every platform.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

/// `f64::round`, which is a call in wasm. Just under a half, so that 0.49999999999999994 stays below 1.
#[inline(always)]
pub(crate) fn nearest_whole(value: f64) -> f64 {
    (value + (0.5 - f64::EPSILON / 4.0).copysign(value)).trunc()
}

/// A length of time, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(pub i64);

impl Span {
    pub(crate) const ZERO: Span = Span(0);
    pub(crate) const NANOSECOND: Span = Span(1);
    pub(crate) const HOUR: Span = Span::secs(3600);
    /// Longer than any run, with headroom so that sums cannot overflow.
    pub(crate) const LONGEST: Span = Span(i64::MAX / 4);

    pub(crate) const fn ms(count: i64) -> Span {
        Span(count * 1_000_000)
    }

    pub(crate) const fn secs(count: i64) -> Span {
        Span::ms(count * 1000)
    }

    pub(crate) fn from_ms(ms: f64) -> Span {
        Span::ms(1).scaled(ms)
    }

    #[inline(always)]
    pub(crate) fn as_ms(self) -> f64 {
        self.0 as f64 / 1e6
    }

    #[inline(always)]
    pub(crate) fn as_secs(self) -> f64 {
        self.0 as f64 / 1e9
    }

    pub(crate) fn abs(self) -> Span {
        Span(self.0.abs())
    }

    /// The part of this that is a whole number of `step`s.
    pub(crate) fn whole(self, step: Span) -> Span {
        // Dividing is slow, and an accumulator seldom holds a whole step.
        if (Span::ZERO..step).contains(&self) { Span::ZERO } else { self - self % step }
    }

    /// As [`Span::scaled`], and quick at the usual scale of 1.
    #[inline(always)]
    pub(crate) fn at_scale(self, scale: f64) -> Span {
        if scale == 1.0 { self } else { self.scaled(scale) }
    }

    pub(crate) fn scaled(self, factor: f64) -> Span {
        Span(nearest_whole(self.0 as f64 * factor) as i64).min(Span::LONGEST).max(-Span::LONGEST)
    }
}

/// A moment on the simulated machine's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(i64);

impl Instant {
    pub(crate) const START: Instant = Instant(0);
    /// Later than any run.
    pub(crate) const NEVER: Instant = Instant::at(Span::LONGEST);

    pub(crate) const fn at(since_start: Span) -> Instant {
        Instant(since_start.0)
    }

    pub(crate) const fn since_start(self) -> Span {
        Span(self.0)
    }

    pub(crate) fn as_ms(self) -> f64 {
        self.since_start().as_ms()
    }

    /// Rounded down to a multiple of `step`.
    pub(crate) fn whole(self, step: Span) -> Instant {
        Instant::at(self.since_start().whole(step))
    }

    /// Rounded up to a multiple of `step`.
    pub(crate) fn rounded_up(self, step: Span) -> Instant {
        (self + step - Span::NANOSECOND).whole(step)
    }

    /// The first moment after this one, which ends a range that includes it.
    pub(crate) fn next(self) -> Instant {
        self + Span::NANOSECOND
    }
}

/// Implements `$left $op $right -> $output` on the counts of nanoseconds.
macro_rules! operators {
    ($($trait:ident $method:ident: $left:ident $op:tt $right:ident -> $output:ident;)*) => {$(
        impl $trait<$right> for $left {
            type Output = $output;
            #[inline(always)]
            fn $method(self, other: $right) -> $output {
                $output(self.0 $op other.0)
            }
        }
    )*};
}

operators! {
    Add add: Span + Span -> Span;
    Sub sub: Span - Span -> Span;
    Rem rem: Span % Span -> Span;
    Add add: Instant + Span -> Instant;
    Sub sub: Instant - Span -> Instant;
    Sub sub: Instant - Instant -> Span;
}

impl AddAssign for Span {
    fn add_assign(&mut self, other: Span) {
        self.0 += other.0;
    }
}

impl SubAssign for Span {
    fn sub_assign(&mut self, other: Span) {
        self.0 -= other.0;
    }
}

impl Neg for Span {
    type Output = Span;
    fn neg(self) -> Span {
        Span(-self.0)
    }
}

impl Mul<i64> for Span {
    type Output = Span;
    fn mul(self, count: i64) -> Span {
        Span(self.0 * count)
    }
}

impl Div<i64> for Span {
    type Output = Span;
    fn div(self, count: i64) -> Span {
        Span(self.0 / count)
    }
}

impl Div for Span {
    type Output = f64;
    fn div(self, other: Span) -> f64 {
        self.0 as f64 / other.0 as f64
    }
}

/// A frequency in millionths of a hertz, so that 59.94 is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    microhertz: i64,
    period: Span,
    /// What rounding the period left over, in nanoseconds times microhertz.
    remainder: i64,
}

const NANOS_BY_MICROHERTZ: i64 = 1_000_000_000_000_000;

impl Rate {
    pub(crate) fn from_microhertz(microhertz: i64) -> Rate {
        let (period, remainder) =
            (NANOS_BY_MICROHERTZ / microhertz, NANOS_BY_MICROHERTZ % microhertz);
        Rate { microhertz, period: Span(period), remainder }
    }

    /// The rate nearest to one beat in each `period`, in microhertz.
    pub(crate) fn microhertz_for(period: Span) -> i64 {
        (NANOS_BY_MICROHERTZ + period.0 / 2) / period.0
    }

    pub(crate) fn hz(&self) -> f64 {
        self.microhertz as f64 / 1e6
    }

    /// Rounded down: a rounded-up step would give a 60 Hz game on a 60 Hz display an empty frame.
    #[inline(always)]
    pub(crate) fn period(&self) -> Span {
        self.period
    }

    /// The time of beat `k`, computed from `k` because added periods would drift.
    pub(crate) fn beat(&self, k: i64) -> Instant {
        Instant::at(self.period * k + Span(self.remainder * k / self.microhertz))
    }

    /// The number of the last beat at or before `time`.
    pub(crate) fn beats_by(&self, time: Instant) -> i64 {
        // The float estimate is within one beat of the answer.
        let mut k = (time.since_start().as_secs() * self.hz()) as i64 + 1;
        while self.beat(k) > time {
            k -= 1;
        }
        k
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beats_do_not_drift_in_thirty_days() {
        let rate = Rate::from_microhertz(59_940_000);
        let beats = 5994 * 25_920;
        assert_eq!(rate.beat(beats), Instant::at(Span::HOUR * 720));
        for k in [1, 2, 5994, beats] {
            assert_eq!(rate.beats_by(rate.beat(k)), k);
            assert_eq!(rate.beats_by(rate.beat(k) - Span::NANOSECOND), k - 1);
        }
    }

    #[test]
    fn rounding_leaves_a_multiple_alone() {
        let (step, at) = (Span::ms(10), |ms| Instant::at(Span::ms(ms)));
        assert_eq!([at(20).whole(step), at(29).whole(step)], [at(20); 2]);
        assert_eq!([at(20).rounded_up(step), at(10).next().rounded_up(step)], [at(20); 2]);
    }

    #[test]
    fn rounding_agrees_with_the_standard_librarys() {
        for half in [0.5, 1.5, 2.5, 16_666_666.5, 4_503_599_627_370_495.5_f64] {
            for value in [half.next_down(), half, half.next_up()] {
                assert_eq!(
                    [nearest_whole(value), nearest_whole(-value)],
                    [value.round(), -value.round()]
                );
            }
        }
    }

    #[test]
    fn scaling_saturates_and_takes_any_number() {
        assert_eq!(Span::from_ms(f64::INFINITY), Span::LONGEST);
        assert_eq!(Span::from_ms(f64::NEG_INFINITY), -Span::LONGEST);
        assert_eq!(Span::from_ms(f64::NAN), Span::ZERO);
    }
}
