//! How each stretch fits a loop's tick rate: too slow for it, held under it, or beating against it.

use super::cause::Cause;
use super::late::{Late, overlapping};
use super::stretch::Stretch;
use super::survey::Survey;
use crate::judge::measures::{first_largest, relative_error, sum};
use crate::judge::thresholds::{evidence, too_slow};
use std::ops::Range;

const SHORTEST_OVERLOAD_MS: f64 = 1000.0;
/// More than this share is most of the frames.
const MOST: f64 = 0.55;
/// A rate must miss the tick rate by this many times its own error.
const SURE_ERRORS: f64 = 4.0;
const BEATS_TO_SHOW: f64 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Tick {
    pub hz: f64,
    /// The visitor gave this rate, or a loop that has it.
    pub is_chosen: bool,
}

/// Frames of one stretch that are too slow for the step.
pub(super) struct Overload<'a> {
    pub late: Late,
    pub stretch: &'a Stretch,
}

impl Overload<'_> {
    pub(super) fn is_whole_stretch(&self) -> bool {
        self.late.frames == self.stretch.frames
    }
}

pub(super) struct Beat<'a> {
    pub stretch: &'a Stretch,
    pub every_ms: f64,
    pub clearest: Range<usize>,
}

impl Tick {
    pub(super) fn step_ms(self) -> f64 {
        1000.0 / self.hz
    }

    /// A pace that uneven frames drag down is told of as unevenness: the other frames are on time. But under vsync,
    /// uneven frames are the form that too much work takes.
    fn is_missed_by(self, stretch: &Stretch, survey: &Survey) -> bool {
        let told = survey.unevenness.as_ref().map_or(&[][..], |_| &survey.uneven);
        let late = overlapping(told, &stretch.frames)
            .iter()
            .chain(overlapping(&survey.dips, &stretch.frames));
        let over_step =
            |late: &Late| late.ms - late.frames.len() as f64 * late.usual_ms.max(self.step_ms());
        let misses_vsync =
            stretch.load.vsync().is_some() && matches!(stretch.bottleneck, Cause::Gpu | Cause::Cpu);
        let lost_ms =
            if misses_vsync { 0.0 } else { sum(late.map(over_step).filter(|ms| *ms > 0.0)) };
        stretch.pace_ms - lost_ms / stretch.frames.len() as f64
            > self.step_ms() * (1.0 + too_slow::CAPTURE_SHARE)
    }

    pub(super) fn overloads(self, survey: &Survey) -> Vec<Overload<'_>> {
        let (pace, step_ms, mut found) = (&survey.pace, self.step_ms(), Vec::new());
        for stretch in &survey.stretches {
            let limit_ms = match stretch.is_held() {
                true => (1000.0 / stretch.cadence.fps * too_slow::CAPTURE_CAPPED_FRAMES)
                    .max(step_ms * too_slow::CAPTURE_STEPS),
                false => step_ms * too_slow::CAPTURE_STEPS,
            };
            let passages = if !stretch.is_held() && self.is_missed_by(stretch, survey) {
                vec![stretch.frames.clone()]
            } else {
                let slow = pace.passages_over(stretch.frames.clone(), &|_| limit_ms).into_iter();
                let slow =
                    slow.filter(|slow| slow.slow_frames as f64 > slow.frames.len() as f64 * MOST);
                slow.map(|slow| slow.frames).collect()
            };
            let late = |frames: Range<usize>| Late {
                ms: pace.total_ms(frames.clone()),
                usual_ms: step_ms,
                frames,
            };
            let lasting =
                passages.into_iter().map(late).filter(|late| late.ms >= SHORTEST_OVERLOAD_MS);
            found.extend(lasting.map(|late| Overload { late, stretch }));
        }
        found
    }

    /// The longest stretch that vsync or a cap holds under the tick rate. Just under a chosen one, it is only a beat.
    pub(super) fn capped(self, survey: &Survey) -> Option<&Stretch> {
        let is_capped = |stretch: &&Stretch| {
            let is_beat = self.beat_ms(stretch).is_some()
                && self.hz < stretch.cadence.fps * too_slow::CAPTURE_CAPPED_FRAMES;
            stretch.is_held()
                && !is_beat
                && self.hz > stretch.cadence.fps * (1.0 + too_slow::CAPTURE_SHARE)
        };
        first_largest(survey.stretches.iter().filter(is_capped), |stretch| stretch.ms)
    }

    /// Nearly every rate beats against some tick rate, so one that nobody chose counts only if the game aims at it.
    fn beat_ms(self, Stretch { cadence, ms, .. }: &Stretch) -> Option<f64> {
        let is_aimed_at = relative_error(self.hz, cadence.fps) <= too_slow::CAPTURE_SHARE;
        // The faster rate slips against the nearest whole multiple of the slower.
        let (slower, faster) = (cadence.fps.min(self.hz), cadence.fps.max(self.hz));
        let slip_hz = (faster - slower * (faster / slower).round()).abs();
        let is_sure = slip_hz > faster * cadence.fps_error * SURE_ERRORS && slip_hz * ms >= 2000.0;
        (cadence.is_steady && (self.is_chosen || is_aimed_at) && is_sure).then(|| 1000.0 / slip_hz)
    }

    /// The beat of the longest stretch that has one.
    pub(super) fn beat(self, survey: &Survey) -> Option<Beat<'_>> {
        let beats =
            survey.stretches.iter().filter_map(|stretch| Some((stretch, self.beat_ms(stretch)?)));
        let (stretch, every_ms) = first_largest(beats, |(stretch, _)| stretch.ms)?;
        let shown_ms = evidence::CAPTURE_MS.max(every_ms * BEATS_TO_SHOW);
        let (calm, wanted) =
            (calmest(survey, stretch), (shown_ms / stretch.pace_ms).ceil() as usize);
        Some(Beat { stretch, every_ms, clearest: calm.start..calm.start + calm.len().min(wanted) })
    }
}

/// The longest part of a stretch with no hitch or dip in it, where a beat is all that there is to see.
fn calmest(survey: &Survey, Stretch { frames, .. }: &Stretch) -> Range<usize> {
    let late = [&survey.hitches, &survey.pauses, &survey.dips].map(|all| overlapping(all, frames));
    let mut upsets: Vec<_> = late.into_iter().flatten().map(|late| late.frames.clone()).collect();
    upsets.push(frames.end..frames.end);
    upsets.sort_by_key(|upset| upset.start);
    let (mut calmest, mut from) = (frames.start..frames.start + 1, frames.start);
    for upset in upsets {
        if (from..upset.start).len() > calmest.len() {
            calmest = from..upset.start;
        }
        from = from.max(upset.end);
    }
    calmest
}
