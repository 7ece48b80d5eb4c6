//! A limit on the real work that one call may do, whatever the loop does.

/// A few milliseconds of work.
const SLICE: i64 = 40_000;
/// Enough to bring the lanes to one instant, unless a loop does something out of the ordinary.
const RESERVE: i64 = 12_000;

/// Counted in verbs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fuel(i64);

impl Fuel {
    pub(in crate::sim) const NONE: Fuel = Fuel(0);

    pub(crate) const fn slice() -> Fuel {
        Fuel(SLICE)
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, verbs: u32) {
        self.0 -= i64::from(verbs);
    }

    #[inline(always)]
    pub(super) fn is_spent(self) -> bool {
        self.0 <= 0
    }

    /// Too little is left to begin something new.
    pub(crate) fn is_low(self) -> bool {
        self.0 < RESERVE
    }

    /// Whether so much has gone since `before` that the reserve might not cover twice as much.
    pub(in crate::sim) fn took_much_since(self, before: Fuel) -> bool {
        before.0 - self.0 > RESERVE / 3
    }
}
