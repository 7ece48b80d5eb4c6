//! Cuts a capture where its pace, or what holds it back, changes for good.
//!
//! For the pace, the frames start as short blocks. The two neighbours that differ least are joined, over and over, as
//! long as they are alike or one of them is too brief to stand alone.

use super::cause::Cause;
use super::pace::Pace;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Two paces are alike if the slower is under this many times the faster.
pub(super) const ALIKE: f64 = 1.15;
/// A slower pace must last this long to be a stretch. If it is briefer, it is a dip.
const LASTING_SLOW_MS: f64 = 5000.0;
/// A faster pace need last only this long, which is enough to show what the game can do.
const LASTING_FAST_MS: f64 = 2000.0;
const LASTING_CAUSE_MS: f64 = 3000.0;
/// A block takes the cause of most of the blocks within this many of it.
const VOTING_BLOCKS: usize = 4;

/// Blocks that have been joined.
struct Piece {
    /// The first block of the piece before, and of the piece after.
    previous: Option<usize>,
    next: usize,
    ms: f64,
    /// The logarithm of its pace.
    level: f64,
}

impl Piece {
    fn is_like(&self, other: &Piece) -> bool {
        (self.level - other.level).abs() < libm::log(ALIKE)
    }

    fn is_brief_beside(&self, other: &Piece) -> bool {
        self.ms < if self.level > other.level { LASTING_SLOW_MS } else { LASTING_FAST_MS }
    }

    /// How much joining the two would blur, by Ward's measure, as bits that sort. `None` if they must stay apart.
    fn cost_of_joining(&self, other: &Piece) -> Option<u64> {
        let may = self.is_like(other) || self.is_brief_beside(other) || other.is_brief_beside(self);
        let (gap, weight) = (self.level - other.level, self.ms * other.ms / (self.ms + other.ms));
        may.then(|| (weight * gap * gap).to_bits())
    }

    /// A piece that lasts keeps its level when it takes in a dip, so that it is still like the piece beyond the dip.
    fn level_joined_with(&self, other: &Piece) -> f64 {
        match (self.is_like(other), self.is_brief_beside(other), other.is_brief_beside(self)) {
            (false, false, true) => self.level,
            (false, true, false) => other.level,
            _ => (self.level * self.ms + other.level * other.ms) / (self.ms + other.ms),
        }
    }
}

/// All the frames, in parts that each have one pace.
pub(super) fn cut_by_pace(pace: &Pace) -> Vec<Range<usize>> {
    let blocks = pace.blocks(pace.all_frames());
    let piece = |(index, block): (usize, &Range<usize>)| {
        let (ms, level) = (pace.total_ms(block.clone()), libm::log(pace.mean_ms(block.clone())));
        Some(Piece { previous: index.checked_sub(1), next: index + 1, ms, level })
    };
    let mut pieces: Vec<Option<Piece>> = blocks.iter().enumerate().map(piece).collect();
    let offer = |pieces: &[Option<Piece>], index: usize| {
        let piece = pieces[index].as_ref()?;
        Some(Reverse((piece.cost_of_joining(pieces.get(piece.next)?.as_ref()?)?, index)))
    };
    let mut offers: BinaryHeap<_> = (0..pieces.len()).filter_map(|i| offer(&pieces, i)).collect();
    while let Some(best @ Reverse((_, index))) = offers.pop() {
        // An offer lapses when either of its pieces changes.
        if offer(&pieces, index) != Some(best) {
            continue;
        }
        let Some(first) = pieces[index].take() else { continue };
        let Some(second) = pieces[first.next].take() else { continue };
        if let Some(Some(third)) = pieces.get_mut(second.next) {
            third.previous = Some(index);
        }
        let (ms, level) = (first.ms + second.ms, first.level_joined_with(&second));
        pieces[index] = Some(Piece { previous: first.previous, next: second.next, ms, level });
        offers.extend(first.previous.into_iter().chain([index]).filter_map(|i| offer(&pieces, i)));
    }
    let cuts = pieces.iter().enumerate().filter_map(|(index, piece)| {
        let (piece, before) = (piece.as_ref()?, pieces[piece.as_ref()?.previous?].as_ref()?);
        let between_ms = libm::exp((piece.level + before.level) / 2.0);
        let is_later = |frame| (pace.at(frame) > between_ms) == (piece.level > before.level);
        Some(exact_cut(&blocks, index, &is_later))
    });
    parts(pace.all_frames(), cuts)
}

/// `frames`, in parts that each have one cause, with that cause.
pub(super) fn cut_by_cause(
    pace: &Pace,
    frames: Range<usize>,
    cause_of: &dyn Fn(Range<usize>) -> Cause,
) -> Vec<(Range<usize>, Cause)> {
    let blocks = pace.blocks(frames.clone());
    let vote = |block: &Range<usize>| (cause_of(block.clone()), pace.total_ms(block.clone()));
    let votes: Vec<_> = blocks.iter().map(vote).collect();
    let winner = |blocks: Range<usize>| Cause::of_most(votes[blocks].iter().copied());
    let around = |i: usize| i.saturating_sub(VOTING_BLOCKS)..votes.len().min(i + VOTING_BLOCKS + 1);
    // Each cause that lasts, with its first block.
    let mut lasting: Vec<(usize, Cause)> = Vec::new();
    let (mut from, mut current, mut ms) = (0, None, 0.0);
    for (block, (_, block_ms)) in votes.iter().enumerate() {
        let cause = winner(around(block));
        if current != Some(cause) {
            (from, current, ms) = (block, Some(cause), 0.0);
        }
        ms += block_ms;
        if ms >= LASTING_CAUSE_MS && lasting.last().is_none_or(|(_, last)| *last != cause) {
            lasting.push((from, cause));
        }
    }
    // Causes that take turns have no run that lasts, so each part is given to the cause of most of its time.
    let mut found: Vec<(usize, Cause)> = Vec::new();
    for part in parts(0..blocks.len(), lasting.iter().skip(1).map(|(from, _)| *from)) {
        found.push((part.start, winner(part)));
    }
    found.dedup_by_key(|(_, cause)| *cause);
    let cuts = found.iter().skip(1).map(|&(block, cause)| {
        exact_cut(&blocks, block, &|frame| cause_of(frame..frame + 1) == cause)
    });
    parts(frames, cuts).into_iter().zip(found.iter().map(|(_, cause)| *cause)).collect()
}

/// The frame, within a block of the start of `block`, that leaves the fewest frames on the wrong side of a cut.
fn exact_cut(blocks: &[Range<usize>], block: usize, is_later: &dyn Fn(usize) -> bool) -> usize {
    let (mut wrong, mut best) = (0_isize, (isize::MAX, blocks[block].start));
    for frame in blocks[block - 1].start..blocks[block].end - 1 {
        wrong += if is_later(frame) { 1 } else { -1 };
        best = best.min((wrong, frame + 1));
    }
    best.1
}

/// No part is empty, even if two cuts have crossed.
fn parts(whole: Range<usize>, cuts: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut from = whole.start;
    let part = |cut: usize| {
        let to = cut.max(from + 1);
        std::mem::replace(&mut from, to)..to
    };
    cuts.chain([whole.end]).map(part).collect()
}
