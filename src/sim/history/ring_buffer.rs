//! A bounded queue that reads as a slice.

#[derive(Clone)]
pub(crate) struct RingBuffer<T> {
    entries: Vec<T>,
    /// Entries before this are forgotten. They are removed once they outnumber the rest.
    first: usize,
    room: usize,
}

impl<T: Copy> RingBuffer<T> {
    pub(crate) fn new(room: usize) -> RingBuffer<T> {
        RingBuffer { entries: Vec::new(), first: 0, room }
    }

    #[inline(always)]
    pub(in crate::sim) fn is_recording(&self) -> bool {
        self.room > 0
    }

    /// Whether it may have dropped entries for lack of room.
    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.room
    }

    /// As [`RingBuffer::push`], but a ring with no room never makes the entry.
    #[inline(always)]
    pub(in crate::sim) fn record(&mut self, entry: impl FnOnce() -> T) {
        if self.is_recording() {
            self.make_and_push(entry);
        }
    }

    // Out of line, so that a run that records nothing pays for no more than the test.
    #[inline(never)]
    fn make_and_push(&mut self, entry: impl FnOnce() -> T) {
        self.push(entry());
    }

    /// For a ring with some room. A full one forgets its oldest entry.
    #[inline]
    pub(crate) fn push(&mut self, entry: T) {
        self.forget(usize::from(self.is_full()));
        self.entries.push(entry);
    }

    /// The entries from the first that `is_past` rejects.
    pub(crate) fn since(&self, is_past: impl Fn(&T) -> bool) -> std::slice::Iter<'_, T> {
        self[self.count_past(&is_past)..].iter()
    }

    pub(in crate::sim) fn count_past(&self, is_past: &dyn Fn(&T) -> bool) -> usize {
        self.partition_point(is_past)
    }

    pub(super) fn forget(&mut self, count: usize) {
        self.first += count;
        if self.first > self.len() {
            self.entries.copy_within(self.first.., 0);
            self.entries.truncate(self.len());
            self.first = 0;
        }
    }

    pub(in crate::sim) fn clear(&mut self) {
        self.forget(self.len());
    }

    pub(super) fn forget_past(&mut self, is_past: &dyn Fn(&T) -> bool) {
        self.forget(self.count_oldest(is_past));
    }

    /// As [`RingBuffer::count_past`], but quicker for the few that grow old in a frame.
    pub(super) fn count_oldest(&self, is_past: &dyn Fn(&T) -> bool) -> usize {
        self.iter().take_while(|entry| is_past(entry)).count()
    }

    pub(in crate::sim) fn newest_mut(&mut self) -> Option<&mut T> {
        self.entries[self.first..].last_mut()
    }
}

impl<T> std::ops::Deref for RingBuffer<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.entries[self.first..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_newest_in_bounded_memory() {
        let mut ring = RingBuffer::new(3);
        (0..1000).for_each(|entry| ring.record(|| entry));
        assert_eq!(ring[..], [997, 998, 999]);
        assert!(ring.is_full() && ring.entries.len() <= 7);
        ring.forget_past(&|entry| *entry < 999);
        assert_eq!(ring[..], [999]);
    }

    #[test]
    fn with_no_room_it_makes_no_entry() {
        let mut ring = RingBuffer::<u8>::new(0);
        ring.record(|| panic!("made"));
        assert!(ring.is_empty());
    }
}
