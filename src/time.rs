//! Integer time, so that a run is the same on every platform.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

/// A length of time, or an instant counted from the start of the run, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(pub i64);

impl Span {
    pub(crate) const ZERO: Span = Span(0);
    /// Later than any run, with headroom so that sums cannot overflow.
    pub(crate) const NEVER: Span = Span(i64::MAX / 4);

    pub(crate) const fn ms(count: i64) -> Span {
        Span(count * 1_000_000)
    }

    pub(crate) const fn secs(count: i64) -> Span {
        Span::ms(count * 1000)
    }

    pub(crate) fn from_ms(ms: f64) -> Span {
        Span::ms(1).scaled(ms)
    }

    pub(crate) fn as_ms(self) -> f64 {
        self.0 as f64 / 1e6
    }

    pub(crate) fn as_secs(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// The part of this that is a whole number of `step`s.
    pub(crate) fn whole(self, step: Span) -> Span {
        self - self % step
    }

    pub(crate) fn scaled(self, factor: f64) -> Span {
        Span((self.0 as f64 * factor).round() as i64).clamp(-Span::NEVER, Span::NEVER)
    }
}

impl Add for Span {
    type Output = Span;
    fn add(self, other: Span) -> Span {
        Span(self.0 + other.0)
    }
}

impl Sub for Span {
    type Output = Span;
    fn sub(self, other: Span) -> Span {
        Span(self.0 - other.0)
    }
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

impl Rem for Span {
    type Output = Span;
    fn rem(self, other: Span) -> Span {
        Span(self.0 % other.0)
    }
}

/// A frequency in millionths of a hertz, so that 59.94 is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate(pub i64);

const NANOS_BY_MICROHERTZ: i64 = 1_000_000_000_000_000;

impl Rate {
    pub(crate) fn hz(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Rounded down: a rounded-up step would give a 60 Hz game on a 60 Hz display an empty frame.
    pub(crate) fn period(self) -> Span {
        Span(NANOS_BY_MICROHERTZ / self.0)
    }

    /// The time of beat `k`, computed from `k` because added periods would drift.
    pub(crate) fn beat(self, k: i64) -> Span {
        self.period() * k + Span(NANOS_BY_MICROHERTZ % self.0 * k / self.0)
    }

    /// The number of the last beat at or before `time`.
    pub(crate) fn beats_by(self, time: Span) -> i64 {
        // The float estimate is within one beat of the answer.
        let mut k = (time.as_secs() * self.hz()) as i64 + 1;
        while self.beat(k) > time {
            k -= 1;
        }
        k
    }
}
