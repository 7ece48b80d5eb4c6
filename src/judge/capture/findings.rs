//! The rules that say what is wrong with a capture. A finding holds its figures, and `wording` puts it into words.

use super::study::Study;
use super::survey::{Hitch, STEADY_WITHIN, SlowStretch, Survey};
use crate::judge::measures::{first_largest, fps, is_near, median, relative_error, share, sum};
use crate::judge::thresholds::{evidence, stutter, too_slow};
use std::ops::Range;

/// Frames keep to one rate if this share of them are near the median.
const STEADY_SHARE: f64 = 0.85;
/// More than this share is most of the frames.
const MOST: f64 = 0.55;
const SHORTEST_OVERLOAD_MS: f64 = 1000.0;
/// Hitches are regular if this share of their gaps, and this many, are this near to the median gap.
const REGULAR_SHARE: f64 = 0.75;
const REGULAR_GAPS: f64 = 3.0;
const REGULAR_WITHIN: f64 = 0.1;
pub(super) const START_UP_MS: f64 = 2000.0;
/// A hitch at the start may be start-up if it is this many times as long as any later.
const START_UP_FACTOR: f64 = 1.5;
const USUAL_CAPS: [f64; 13] =
    [15.0, 20.0, 24.0, 25.0, 30.0, 36.0, 40.0, 45.0, 48.0, 50.0, 60.0, 72.0, 90.0];
const USUAL_CAP_WITHIN: f64 = 0.015;
/// Frames at any other rate must be this steady to pass for a cap.
const CAPPED_WITHIN: f64 = 0.04;
/// A cap that is badly paced still holds the mean this near to the median.
const CAPPED_MEAN_WITHIN: f64 = 0.02;
/// Uneven frames alternate with short ones if they are over this share of all.
const ALTERNATING_SHARE: f64 = 0.45;
/// They are missed refreshes if over this share of them last twice as long.
const DOUBLED_SHARE: f64 = 0.7;
/// Unevenness is shown by this many frames on each side of where it is thickest.
const FRAMES_TO_SHOW: usize = 60;
const BEATS_TO_SHOW: f64 = 4.0;

/// The frames that show a finding.
pub(super) enum Place {
    Frame(usize),
    Stretch(Range<usize>),
}

pub(super) enum Unevenness {
    Alternating,
    MissedRefreshes,
    Irregular,
}

pub(super) enum Finding<'a> {
    Hitches {
        worst: &'a Hitch,
        longest_frame: usize,
        every_ms: Option<f64>,
        may_be_start_up: bool,
        worst_after_start_up: Option<&'a Hitch>,
    },
    Overload {
        longest: Range<usize>,
        total_ms: f64,
        mean_ms: f64,
        /// It holds for most of the capture, so a setting could be chosen to suit it.
        prevails: bool,
    },
    Dips {
        count: usize,
        worst: &'a SlowStretch,
    },
    Uneven {
        pattern: Unevenness,
        thickest: Range<usize>,
    },
    Capped {
        fps: f64,
    },
    Beat {
        every_ms: f64,
        clearest: Range<usize>,
    },
    /// The rows are samples, so no rule applies.
    Samples,
    /// Nothing was found, but rates are often means over many frames, and no file says whether they are.
    Rates,
    Short,
    Clean,
}

impl Finding<'_> {
    pub(super) fn place(&self) -> Option<Place> {
        match self {
            Finding::Hitches { longest_frame, .. } => Some(Place::Frame(*longest_frame)),
            Finding::Dips { worst, .. } => Some(Place::Stretch(worst.frames.clone())),
            Finding::Overload { longest: frames, .. }
            | Finding::Uneven { thickest: frames, .. }
            | Finding::Beat { clearest: frames, .. } => Some(Place::Stretch(frames.clone())),
            _ => None,
        }
    }
}

/// What is wrong with the frames of a game that ticks at `tick_hz`. There is always at least one finding.
pub(super) fn findings(study: &Study, tick_hz: f64) -> Vec<Finding<'_>> {
    if study.capture.is_sampled() {
        return vec![Finding::Samples];
    }
    let (survey, median_ms, step_ms) =
        (&study.survey, study.statistics.median_ms, 1000.0 / tick_hz);
    let is_steady = study.share_near_median(STEADY_WITHIN) >= STEADY_SHARE;
    let is_capped = median_ms > step_ms * too_slow::CAPTURE_STEADY_STEPS
        && looks_capped(study, is_steady)
        && !study.is_gpu_bound();
    let limit_ms = match (is_capped, is_steady) {
        (true, _) => median_ms * too_slow::CAPTURE_STEADY_STEPS,
        (false, true) => step_ms * too_slow::CAPTURE_STEADY_STEPS,
        (false, false) => step_ms * too_slow::CAPTURE_STEPS,
    };
    let mut overloads = survey.pace.stretches_over(limit_ms);
    // A pace that some long frames drag down is unevenness: most frames are on time.
    overloads.retain(|SlowStretch { frames, ms, slow_frames }| {
        *ms >= SHORTEST_OVERLOAD_MS && *slow_frames as f64 > frames.len() as f64 * MOST
    });
    let cap_fps = if is_steady { survey.common_fps } else { fps(median_ms) };
    let found = [
        find_hitches(study),
        find_overload(survey, &overloads),
        find_dips(survey, &overloads),
        find_uneven(study),
        is_capped.then_some(Finding::Capped { fps: cap_fps }),
        is_steady.then(|| find_beat(study, tick_hz)).flatten(),
    ];
    let found: Vec<_> = found.into_iter().flatten().collect();
    if found.is_empty() { vec![nothing_found(study)] } else { found }
}

fn nothing_found(study: &Study) -> Finding<'_> {
    let is_enough = study.frame_ms().len() >= evidence::CAPTURE_FRAMES
        && study.survey.total_ms >= evidence::CAPTURE_MS;
    match (study.capture.is_of_rates(), is_enough) {
        (true, _) => Finding::Rates,
        (false, false) => Finding::Short,
        (false, true) => Finding::Clean,
    }
}

fn looks_capped(study: &Study, is_steady: bool) -> bool {
    let is_usual = |fps| USUAL_CAPS.iter().any(|cap| relative_error(fps, *cap) < USUAL_CAP_WITHIN);
    let (median_ms, held_share) =
        (study.statistics.median_ms, study.share_near_median(CAPPED_WITHIN));
    if is_steady {
        return is_usual(study.survey.common_fps) || held_share >= STEADY_SHARE;
    }
    let if_held_ms = median_ms * study.frame_ms().len() as f64;
    relative_error(if_held_ms, study.survey.total_ms) < CAPPED_MEAN_WITHIN
        && is_usual(fps(median_ms))
        && held_share > MOST
}

fn find_hitches(study: &Study) -> Option<Finding<'_>> {
    let (frame_ms, Survey { hitches, total_ms, .. }) = (study.frame_ms(), &study.survey);
    let worst = first_largest(hitches, |hitch| hitch.ms)?;
    let (mut after_start_up, mut elapsed_ms) = (0, 0.0);
    while after_start_up < frame_ms.len() && elapsed_ms < START_UP_MS.min(total_ms / 4.0) {
        (elapsed_ms, after_start_up) = (elapsed_ms + frame_ms[after_start_up], after_start_up + 1);
    }
    let later = hitches.iter().filter(|hitch| hitch.frames.start >= after_start_up);
    let worst_after_start_up = first_largest(later, |hitch| hitch.ms);
    Some(Finding::Hitches {
        worst,
        longest_frame: first_largest(worst.frames.clone(), |frame| frame_ms[*frame])?,
        every_ms: period_ms(hitches, frame_ms),
        may_be_start_up: worst.frames.start < after_start_up
            && worst_after_start_up.is_none_or(|later| worst.ms > later.ms * START_UP_FACTOR),
        worst_after_start_up,
    })
}

/// The time between hitches, if there are several and most keep to one.
fn period_ms(hitches: &[Hitch], frame_ms: &[f64]) -> Option<f64> {
    let gap =
        |pair: &[Hitch]| sum(frame_ms[pair[0].frames.start..pair[1].frames.start].iter().copied());
    let gaps: Vec<f64> = hitches.windows(2).map(gap).collect();
    let usual_ms = median(&gaps);
    let regular = gaps.iter().filter(|gap| is_near(**gap, usual_ms, REGULAR_WITHIN)).count();
    (regular as f64 >= REGULAR_GAPS.max(gaps.len() as f64 * REGULAR_SHARE)).then_some(usual_ms)
}

fn find_overload<'a>(survey: &Survey, overloads: &[SlowStretch]) -> Option<Finding<'a>> {
    let longest = first_largest(overloads, |overload| overload.ms)?.frames.clone();
    let total_ms = sum(overloads.iter().map(|overload| overload.ms));
    let frames: usize = overloads.iter().map(|overload| overload.frames.len()).sum();
    let (mean_ms, prevails) = (total_ms / frames as f64, total_ms * 2.0 > survey.total_ms);
    Some(Finding::Overload { longest, total_ms, mean_ms, prevails })
}

fn find_dips<'a>(survey: &'a Survey, overloads: &[SlowStretch]) -> Option<Finding<'a>> {
    // Both lists are in order. A dip within an overload is told of there, unless the overload is the rule.
    let mut overloads = overloads.iter().peekable();
    let is_untold = |dip: &&SlowStretch| {
        while overloads.next_if(|overload| overload.frames.end <= dip.frames.start).is_some() {}
        overloads.peek().is_none_or(|around| {
            around.frames.start >= dip.frames.end
                || around.mean_ms() < survey.usual_ms * too_slow::CAPTURE_STEADY_STEPS
        })
    };
    let dips: Vec<_> = survey.dips.iter().filter(is_untold).collect();
    let lost_ms = |dip: &&SlowStretch| dip.ms - dip.frames.len() as f64 * survey.usual_ms;
    Some(Finding::Dips { count: dips.len(), worst: first_largest(dips, lost_ms)? })
}

fn find_uneven(study: &Study) -> Option<Finding<'_>> {
    let (uneven, frames) = (&study.survey.uneven, study.frame_ms().len());
    let uneven_share = share(uneven.count as u64, frames as u64);
    if uneven.count < stutter::CAPTURE_FRAMES || uneven_share < stutter::CAPTURE_SHARE {
        return None;
    }
    let pattern = if uneven_share > ALTERNATING_SHARE {
        Unevenness::Alternating
    } else if uneven.doubled as f64 > uneven.count as f64 * DOUBLED_SHARE {
        Unevenness::MissedRefreshes
    } else {
        Unevenness::Irregular
    };
    let middle = uneven.thickest_at;
    let thickest = middle.saturating_sub(FRAMES_TO_SHOW)..frames.min(middle + FRAMES_TO_SHOW);
    Some(Finding::Uneven { pattern, thickest })
}

fn find_beat(study: &Study, tick_hz: f64) -> Option<Finding<'_>> {
    let Survey { common_fps, total_ms, .. } = study.survey;
    // The faster rate slips against the nearest whole multiple of the slower.
    let (slower, faster) = (common_fps.min(tick_hz), common_fps.max(tick_hz));
    let every_ms = 1000.0 / (faster - slower * (faster / slower).round()).abs();
    (every_ms * 2.0 <= total_ms).then(|| {
        let shown_ms = evidence::CAPTURE_MS.max(every_ms * BEATS_TO_SHOW);
        let (calm, wanted) = (calmest(study), (common_fps * shown_ms / 1000.0).ceil() as usize);
        Finding::Beat { every_ms, clearest: calm.start..calm.start + calm.len().min(wanted) }
    })
}

/// The longest stretch with no hitch or dip in it, where a beat is all that there is to see.
fn calmest(study: &Study) -> Range<usize> {
    let (Survey { hitches, dips, .. }, end) = (&study.survey, study.frame_ms().len());
    let mut upsets: Vec<_> = hitches.iter().map(|hitch| hitch.frames.clone()).collect();
    upsets.extend(dips.iter().map(|dip| dip.frames.clone()));
    upsets.push(end..end);
    upsets.sort_by_key(|upset| upset.start);
    let (mut calmest, mut from) = (0..1, 0);
    for upset in upsets {
        if (from..upset.start).len() > calmest.len() {
            calmest = from..upset.start;
        }
        from = from.max(upset.end);
    }
    calmest
}
