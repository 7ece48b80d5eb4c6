//! A quick hash and an index by it, for finding a shape or a text again in the next picture.
//!
//! They do the work of the standard `HashMap`, which nothing else in a figure's download uses.

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Hash(u64);

impl Hash {
    /// A product carries a difference only upwards, so the high half is folded down again.
    #[inline(always)]
    pub(crate) fn and_bits(self, bits: u64) -> Hash {
        let product = (self.0 ^ bits).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Hash(product ^ (product >> 32))
    }

    #[inline(always)]
    pub(super) fn and(self, number: f64) -> Hash {
        self.and_bits(number.to_bits())
    }

    pub(crate) fn and_text(mut self, text: &str) -> Hash {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            (self, rest) = (self.and_bits(u64::from(*byte)), after);
        }
        self
    }
}

/// Finds places in a list by the hashes of its entries, with linear probing.
pub(crate) struct HashIndex {
    /// Each is one more than a place, or 0 if it is free. Their number is a power of two.
    slots: Vec<u32>,
}

impl HashIndex {
    /// It must never be given more than `capacity` places.
    pub(crate) fn with_capacity(capacity: usize) -> HashIndex {
        HashIndex { slots: vec![0; (capacity * 2).next_power_of_two()] }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: Hash, place: usize) {
        let mask = self.slots.len() - 1;
        let mut slot = hash.0 as usize & mask;
        while self.slots[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = place as u32 + 1;
    }

    /// Of the places that may have `hash`, the first to be inserted that `is_wanted`.
    #[inline(always)]
    pub(crate) fn find(&self, hash: Hash, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash.0 as usize & mask;
        while self.slots[slot] != 0 {
            let place = self.slots[slot] as usize - 1;
            if is_wanted(place) {
                return Some(place);
            }
            slot = (slot + 1) & mask;
        }
        None
    }
}
