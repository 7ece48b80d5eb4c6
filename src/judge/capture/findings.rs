//! What is wrong with a capture. A finding holds its figures, and `wording` puts it into words.

use super::cause::Cause;
use super::generated::Bursts;
use super::late::{Late, overlapping, period_ms};
use super::slowdown::{Slowdown, find_slow_start, find_slowdown};
use super::stills::held_ms;
use super::stretch::Stretch;
use super::study::Study;
use super::survey::Survey;
use super::tick::{Beat, Overload, Tick};
use super::uneven::Unevenness;
use crate::judge::measures::{first_largest, sum};
use std::ops::Range;

pub(super) const START_UP_MS: f64 = 2000.0;
/// A hitch at the start may be start-up if it is this many times as long as any later.
const START_UP_FACTOR: f64 = 1.5;

/// The frames that show a finding.
pub(super) enum Place {
    Frame(usize),
    Frames(Range<usize>),
}

pub(super) enum Finding<'a> {
    Generated {
        game_fps: f64,
        screen_fps: f64,
        ms: f64,
    },
    Undisplayed {
        longest: &'a Late,
    },
    LatePictures {
        longest: &'a Late,
    },
    Slowdown(Slowdown<'a>),
    Hitches {
        worst: &'a Late,
        longest_frame: usize,
        every_ms: Option<f64>,
        may_be_start_up: bool,
        worst_after_start_up: Option<&'a Late>,
    },
    Overload {
        longest: Range<usize>,
        total_ms: f64,
        mean_ms: f64,
        /// It holds for most of the capture, so a setting could be chosen to suit it.
        prevails: bool,
        cause: Cause,
    },
    /// It has a slow start, some dips or both.
    Dips {
        slow_start: Option<Slowdown<'a>>,
        dips: Vec<&'a Late>,
    },
    Uneven(&'a Unevenness),
    Capped(&'a Stretch),
    Beat(Beat<'a>),
    Pauses {
        longest: &'a Late,
    },
    /// The rows are samples, so no rule applies.
    Samples,
    /// Nothing was found, but rates are often means over many frames, and no file says whether they are.
    Rates,
    /// Nothing was found, but the game drew other frames too.
    Partial,
    Short,
    Clean,
}

pub(super) fn worst_dip<'a>(dips: &[&'a Late]) -> Option<&'a Late> {
    first_largest(dips.iter().copied(), |dip| dip.lost_ms())
}

impl Finding<'_> {
    pub(super) fn place(&self) -> Option<Place> {
        let frames = match self {
            Finding::Hitches { longest_frame, .. } => return Some(Place::Frame(*longest_frame)),
            Finding::Pauses { longest } => {
                return Some(Place::Frame(longest.frames.start));
            }
            Finding::Slowdown(slowdown) | Finding::Dips { slow_start: Some(slowdown), .. } => {
                slowdown.frames()
            }
            Finding::Dips { dips, .. } => worst_dip(dips)?.frames.clone(),
            Finding::Overload { longest: frames, .. }
            | Finding::Uneven(Unevenness { thickest: frames, .. })
            | Finding::Beat(Beat { clearest: frames, .. }) => frames.clone(),
            _ => return None,
        };
        Some(Place::Frames(frames))
    }

    /// What is behind the finding's own frames.
    pub(super) fn cause(&self, study: &Study) -> Cause {
        let (evidence, survey) = (study.evidence(), &study.survey);
        match self {
            Finding::Slowdown(slowdown) | Finding::Dips { slow_start: Some(slowdown), .. } => {
                // A slide may begin in a stretch that vsync still holds, so each counts by the time that it loses.
                let lost_ms = |part: &Stretch| part.ms * (1.0 - slowdown.fast_ms / part.pace_ms);
                Cause::of_most(
                    slowdown.stretches.iter().map(|part| (part.bottleneck, lost_ms(part))),
                )
            }
            Finding::Hitches { .. } => evidence.of_late(survey.hitches.iter()),
            Finding::Dips { dips, .. } => evidence.of_late(dips.iter().copied()),
            Finding::Uneven(_) => evidence.of_late(survey.uneven.iter()),
            Finding::Overload { cause, .. } => *cause,
            Finding::Capped(stretch) | Finding::Beat(Beat { stretch, .. }) => stretch.bottleneck,
            _ => Cause::Unknown,
        }
    }
}

/// What is wrong with the frames of a game that ticks so. There is always at least one finding.
pub(super) fn findings(study: &Study, tick: Tick) -> Vec<Finding<'_>> {
    let survey = &study.survey;
    if study.capture.is_sampled() {
        return vec![Finding::Samples];
    }
    let pauses =
        first_largest(&survey.pauses, |pause| pause.ms).map(|longest| Finding::Pauses { longest });
    if survey.is_mostly_paused() {
        return pauses.into_iter().collect();
    }
    let overloads = tick.overloads(survey);
    let generated = match study.bursts {
        Bursts::Generated { game_fps, screen_fps, ms } => {
            Some(Finding::Generated { game_fps, screen_fps, ms })
        }
        Bursts::None | Bursts::Unexplained => None,
    };
    let found = [
        generated,
        first_largest(&survey.stills, |still| held_ms(still, study.frame_ms(), &survey.pace))
            .map(|longest| Finding::Undisplayed { longest }),
        find_slowdown(&survey.stretches).map(Finding::Slowdown),
        find_hitches(study),
        find_overload(study, &overloads),
        find_dips(survey, &overloads),
        survey.unevenness.as_ref().map(Finding::Uneven),
        first_largest(&survey.late_pictures, |late| late.ms)
            .filter(|_| survey.is_shown_unevenly())
            .map(|longest| Finding::LatePictures { longest }),
        tick.capped(survey).map(Finding::Capped),
        tick.beat(survey).map(Finding::Beat),
        pauses,
    ];
    let found: Vec<_> = found.into_iter().flatten().collect();
    if found.is_empty() { vec![nothing_found(study)] } else { found }
}

fn nothing_found(study: &Study) -> Finding<'_> {
    match (study.capture.is_of_rates(), study.is_short()) {
        _ if study.capture.omits_swap_chain => Finding::Partial,
        (true, _) => Finding::Rates,
        (false, true) => Finding::Short,
        (false, false) => Finding::Clean,
    }
}

fn find_hitches(study: &Study) -> Option<Finding<'_>> {
    let (frame_ms, hitches) = (study.frame_ms(), &study.survey.hitches);
    let worst = first_largest(hitches, |hitch| hitch.ms)?;
    let start_up_ms = START_UP_MS.min(study.statistics.total_ms / 4.0);
    let (mut after_start_up, mut elapsed_ms) = (0, 0.0);
    while after_start_up < frame_ms.len() && elapsed_ms < start_up_ms {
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

fn find_overload<'a>(study: &Study, overloads: &[Overload]) -> Option<Finding<'a>> {
    let longest = first_largest(overloads, |overload| overload.late.ms)?.late.frames.clone();
    let total_ms = sum(overloads.iter().map(|overload| overload.late.ms));
    let frames: usize = overloads.iter().map(|overload| overload.late.frames.len()).sum();
    let vote = |overload @ Overload { late, stretch }: &Overload| match overload.is_whole_stretch()
    {
        true => (stretch.bottleneck, late.lost_ms()),
        false => (study.limit_of(late.frames.clone()), late.lost_ms()),
    };
    Some(Finding::Overload {
        longest,
        total_ms,
        mean_ms: total_ms / frames as f64,
        prevails: total_ms * 2.0 > study.statistics.total_ms,
        cause: Cause::of_most(overloads.iter().map(vote)),
    })
}

/// A dip that is an overload is told of there, unless all of its stretch is one.
fn find_dips<'a>(survey: &'a Survey, overloads: &[Overload]) -> Option<Finding<'a>> {
    let passages = overloads.iter().filter(|overload| !overload.is_whole_stretch());
    let told: Vec<Late> = passages.map(|overload| overload.late.clone()).collect();
    let is_untold = |dip: &&Late| overlapping(&told, &dip.frames).is_empty();
    let dips: Vec<_> = survey.dips.iter().filter(is_untold).collect();
    let slow_start = find_slow_start(&survey.stretches, &survey.pace);
    (slow_start.is_some() || !dips.is_empty()).then_some(Finding::Dips { slow_start, dips })
}
