//! Takes a capture apart: first its hitches, then its stretches, and then the dips and uneven frames in each of those.
//!
//! The hitches are set apart first, so that they cut nothing and do not drag the pace by which the rest is found.

use super::cadence::Cadence;
use super::cause::Evidence;
use super::cuts::{ALIKE, cut_by_cause, cut_by_pace};
use super::hitches::{Sifted, sift};
use super::late::Late;
use super::pace::{PACE_FRAMES, Pace};
use super::refresh::detect_refresh_hz;
use super::screen::{are_fault, find_late_pictures};
use super::stills::find_stills;
use super::stretch::Stretch;
use super::uneven::{Unevenness, find_uneven};
use crate::capture::Capture;
use crate::judge::measures::first_largest;
use std::ops::Range;

pub(super) struct Survey {
    pub pace: Pace,
    /// There is at least one, and together they hold every frame once.
    pub stretches: Vec<Stretch>,
    pub refresh_hz: Option<f64>,
    pub hitches: Vec<Late>,
    pub pauses: Vec<Late>,
    pub stills: Vec<Late>,
    pub late_pictures: Vec<Late>,
    pub dips: Vec<Late>,
    pub uneven: Vec<Late>,
    pub unevenness: Option<Unevenness>,
}

impl Survey {
    pub(super) fn of(capture: &Capture) -> Survey {
        let sifted = sift(capture);
        let (stretches, refresh_hz) = find_stretches(capture, &sifted.pace);
        let dips = find_dips(&stretches, &sifted.pace);
        let uneven = find_uneven(&sifted, &stretches, &dips);
        let unevenness = Unevenness::of(&uneven, &capture.frame_ms);
        let Sifted { hitches, pauses, pace, .. } = sifted;
        let (stills, late_pictures) = (find_stills(capture, &pace), find_late_pictures(capture));
        Survey {
            stills,
            late_pictures,
            pace,
            stretches,
            refresh_hz,
            hitches,
            pauses,
            dips,
            uneven,
            unevenness,
        }
    }

    pub(super) fn slowest(&self) -> &Stretch {
        first_largest(&self.stretches, |stretch| stretch.pace_ms).unwrap_or(&self.stretches[0])
    }

    /// The pace that half of the time is spent at or under.
    pub(super) fn usual_ms(&self) -> f64 {
        self.pace.kept_for(self.pace.all_frames(), 0.5)
    }

    pub(super) fn is_shown_unevenly(&self) -> bool {
        are_fault(&self.late_pictures, self.pace.all_frames().len())
    }

    /// Whether so much of the capture is pauses that it shows no frame rate.
    pub(super) fn is_mostly_paused(&self) -> bool {
        self.pauses.len() * 3 > self.pace.all_frames().len()
    }
}

/// The stretches, and the display's rate. That is the fastest that any of them keeps to, since the rest may be halved.
fn find_stretches(capture: &Capture, pace: &Pace) -> (Vec<Stretch>, Option<f64>) {
    let timings = &capture.timings;
    let measure = |part: Range<usize>| {
        let cadence = Cadence::of(pace, part.clone());
        let rate = detect_refresh_hz(timings, pace, part.clone(), &cadence);
        (part, cadence, rate.filter(|_| !capture.is_sampled()))
    };
    let parts: Vec<_> = cut_by_pace(pace).into_iter().map(measure).collect();
    let refresh_hz = parts.iter().filter_map(|(_, _, rate)| *rate).reduce(f64::max);
    let evidence = Evidence { timings, pace, refresh_hz };
    let mut stretches: Vec<Stretch> = Vec::new();
    for (part, cadence, rate) in parts {
        let limit = |frames| evidence.limit(frames, &cadence, rate.is_some());
        for (frames, bottleneck) in cut_by_cause(pace, part.clone(), &limit) {
            let start_ms = stretches.last().map_or(0.0, Stretch::end_ms);
            let own = if frames == part { cadence } else { Cadence::of(pace, frames.clone()) };
            stretches.push(Stretch::of(capture, pace, frames, start_ms, bottleneck, own));
        }
    }
    (stretches, refresh_hz)
}

/// A passage that leads into or out of a slower stretch is part of that change, and no dip.
fn find_dips(stretches: &[Stretch], pace: &Pace) -> Vec<Late> {
    let mut dips = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        let beside = &stretches[index.saturating_sub(1)..stretches.len().min(index + 2)];
        let is_transition = |dip: &Late| {
            beside.iter().any(|other| {
                other.pace_ms > stretch.pace_ms * ALIKE
                    && other.pace_ms * ALIKE > dip.mean_ms()
                    && dip.frames.start < other.frames.end + PACE_FRAMES
                    && other.frames.start < dip.frames.end + PACE_FRAMES
            })
        };
        dips.extend(stretch.dips(pace).filter(|dip| !is_transition(dip)));
    }
    dips
}
