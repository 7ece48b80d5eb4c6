//! The frames that are much longer than their neighbours, but are neither hitches nor the start of a slower pace.

use super::hitches::{FRAMES_BETWEEN_HITCHES, NEIGHBOURS, Sifted};
use super::late::{Late, period_ms};
use super::stretch::Stretch;
use crate::judge::measures::{first_largest, share};
use crate::judge::thresholds::stutter;
use std::ops::Range;

/// A frame has missed one refresh if it is this near to two of its neighbours.
const DOUBLED_WITHIN: f64 = 0.15;
/// Uneven frames are missed refreshes if over this share of them last twice as long.
const DOUBLED_SHARE: f64 = 0.7;
/// They alternate with short ones if they are over this share of all.
const ALTERNATING_SHARE: f64 = 0.45;
/// They are counted over this many frames, to find where they are thickest.
const THICKNESS_FRAMES: usize = NEIGHBOURS * 4;
/// A shorter period than this is a pattern of frames, and not a timer.
const SHORTEST_PERIOD_MS: f64 = 200.0;

pub(super) enum Pattern {
    Alternating,
    MissedRefreshes,
    Irregular,
}

/// What the uneven frames of a capture come to, where there are enough of them to matter.
pub(super) struct Unevenness {
    pub pattern: Pattern,
    pub every_ms: Option<f64>,
    pub thickest: Range<usize>,
}

pub(super) fn find_uneven(sifted: &Sifted, stretches: &[Stretch], dips: &[Late]) -> Vec<Late> {
    let Sifted { pace, local_medians, .. } = sifted;
    let (mut dips, mut hitches) = (dips.iter().peekable(), sifted.hitches.iter().peekable());
    let mut uneven = Vec::new();
    for frame in stretches.iter().flat_map(|stretch| stretch.frames.clone().skip(1)) {
        while dips.next_if(|dip| frame >= dip.frames.end).is_some() {}
        while hitches.next_if(|hitch| frame >= hitch.frames.end + FRAMES_BETWEEN_HITCHES).is_some()
        {
        }
        let dip_start = dips.peek().map_or(usize::MAX, |dip| dip.frames.start);
        // These are told of already, and so are the short frames that make up for a hitch.
        if frame == dip_start || hitches.peek().is_some_and(|hitch| frame >= hitch.frames.start) {
            continue;
        }
        let (ms, before) = (pace.at(frame), pace.at(frame - 1));
        let usual_ms =
            if frame > dip_start { before } else { before.min(local_medians[frame].into()) };
        if ms
            > stutter::CAPTURE_FRAME
                .limit(usual_ms)
                .min(stutter::CAPTURE_SHORT_FRAME.limit(usual_ms))
        {
            uneven.push(Late { frames: frame..frame + 1, ms, usual_ms });
        }
    }
    uneven
}

impl Unevenness {
    /// A few uneven frames are no fault, unless they keep coming on a timer.
    pub(super) fn of(uneven: &[Late], frame_ms: &[f64]) -> Option<Unevenness> {
        let uneven_share = share(uneven.len() as u64, frame_ms.len() as u64);
        let every_ms = period_ms(uneven, frame_ms).filter(|ms| *ms >= SHORTEST_PERIOD_MS);
        let are_many =
            uneven.len() >= stutter::CAPTURE_FRAMES && uneven_share >= stutter::CAPTURE_SHARE;
        if !are_many && every_ms.is_none() {
            return None;
        }
        let is_doubled = |late: &&Late| (late.ms / late.usual_ms - 2.0).abs() < DOUBLED_WITHIN;
        let doubled = uneven.iter().filter(is_doubled).count();
        let pattern = if uneven_share > ALTERNATING_SHARE {
            Pattern::Alternating
        } else if doubled as f64 > uneven.len() as f64 * DOUBLED_SHARE {
            Pattern::MissedRefreshes
        } else {
            Pattern::Irregular
        };
        let together = |first: usize| {
            let end = uneven[first].frames.start + THICKNESS_FRAMES;
            &uneven[first..uneven.partition_point(|late| late.frames.start < end)]
        };
        let most = first_largest((0..uneven.len()).map(together), |some| some.len() as f64)?;
        let (middle, reach) = (most[most.len() / 2].frames.start, THICKNESS_FRAMES / 2);
        let thickest = middle.saturating_sub(reach)..frame_ms.len().min(middle + reach);
        Some(Unevenness { pattern, every_ms, thickest })
    }
}
