//! What one run of a game drew. Times are in milliseconds since the switch.

use crate::judge::measures::{Sample, between, frame_rate, sum};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Where something is.
    Position,
    /// Its size, angle, opacity or brightness, which picture it shows, or whether it is drawn.
    Look,
    /// A number that is written on the screen, or how many things of a style have come.
    Count,
    /// How many things of a style there are.
    Population,
    /// Anything that the browser moves by itself, as it does a CSS animation.
    Animation,
}

/// A way of drawing or moving that cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unseen {
    Worker,
    Socket,
    Pixels,
    Frame,
    Crowd,
}

/// Things of one style, most of which are somewhere else in each frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LostLayer {
    /// A hash of all that it drew.
    pub digest: i32,
    /// How often one of them was not where it was looked for.
    pub misses: u32,
    pub frames: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Recording {
    pub series: Vec<Series>,
    /// The refreshes for which something was drawn, and each time that one of them was drawn again.
    pub drawn_ms: Vec<f64>,
    pub redrawn_ms: Vec<f64>,
    /// For each of the first, a hash of everything that has been drawn so far.
    pub digests: Vec<i32>,
    /// The share of the frames in which the game asked for a random number.
    pub random_share: f64,
    /// How many it asked for in all.
    pub random_numbers: u32,
    pub lost: Vec<LostLayer>,
    pub unseen: Vec<Unseen>,
    /// The last error that the game threw, and when.
    pub thrown: Option<(f64, String)>,
    /// When the page tried to leave, and for where. A reload has no address.
    pub left: Option<(f64, String)>,
}

impl Recording {
    pub(super) fn find(&self, id: &str) -> Option<&Series> {
        self.series.iter().find(|series| series.id == id)
    }

    /// Whether the two drew the same, at the same moments, up to this one.
    pub(super) fn matches(&self, other: &Recording, until_ms: f64) -> bool {
        let last = |run: &Recording| {
            let frames = run.drawn_ms.iter().copied().zip(run.digests.iter().copied());
            frames.take_while(|(at, _)| *at <= until_ms).last()
        };
        last(self) == last(other)
    }

    fn frames_during(&self, times: &Range<f64>) -> usize {
        self.drawn_ms.iter().filter(|at| times.contains(at)).count()
    }

    pub(super) fn fps(&self, times: &Range<f64>) -> f64 {
        frame_rate(self.frames_during(times), times.end - times.start)
    }

    pub(super) fn redraws_a_frame(&self, times: &Range<f64>) -> f64 {
        let redrawn = self.redrawn_ms.iter().filter(|at| times.contains(at)).count();
        redrawn as f64 / self.frames_during(times).max(1) as f64
    }

    pub(super) fn is_random(&self) -> bool {
        self.random_share > 0.5
    }

    /// An error after which nothing more was drawn.
    pub(super) fn fatal_error(&self) -> Option<&str> {
        let (at, message) = self.thrown.as_ref()?;
        self.drawn_ms.last().is_none_or(|last| *last < at + 100.0).then_some(message)
    }
}

/// One coordinate of one drawn thing. A sample's `ms` holds its value.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub id: String,
    pub kind: Kind,
    /// The size of a whole pixel, or 0 if that is not known.
    pub pixel: f64,
    pub samples: Vec<Sample>,
    /// A change of more than this between two frames is a jump, as from one edge to the other. No two come in a row.
    jump: f64,
}

/// Between samples that are further apart, the thing stood still and then jumped.
const LONGEST_GLIDE_MS: f64 = 70.0;

impl Series {
    pub(crate) fn new(id: String, kind: Kind, pixel: f64, times: &[f64], values: &[f64]) -> Series {
        let all = times.iter().zip(values).map(|(&at, &ms)| Sample { at, ms });
        let mut samples: Vec<Sample> =
            all.filter(|it| it.at.is_finite() && it.ms.is_finite()).collect();
        samples.sort_by(|a, b| a.at.total_cmp(&b.at));
        let sizes: Vec<f64> = moves(&samples).map(|step| step.ms.abs()).collect();
        let kept_up = sizes.windows(2).map(|pair| pair[0].min(pair[1])).fold(0.0, f64::max);
        Series { id, kind, pixel, jump: kept_up * 4.0, samples }
    }

    /// From its first sample to its last.
    pub(super) fn life(&self) -> Range<f64> {
        self.samples.first().map_or(0.0, |it| it.at)..self.samples.last().map_or(0.0, |it| it.at)
    }

    /// It was there at the switch, and so is the same thing in every run.
    pub(super) fn is_rooted(&self) -> bool {
        self.life().start <= 0.0
    }

    pub(super) fn is_rooted_position(&self) -> bool {
        self.kind == Kind::Position && self.is_rooted()
    }

    /// The samples of `times`, after the last one before it.
    pub(super) fn during(&self, times: &Range<f64>) -> &[Sample] {
        let count_by = |time: f64| self.samples.partition_point(|sample| sample.at <= time);
        let end = count_by(times.end);
        &self.samples[count_by(times.start).saturating_sub(1).min(end)..end]
    }

    /// What is on the screen at a moment.
    pub(super) fn shown_at(&self, ms: f64) -> Option<f64> {
        self.during(&(ms..ms)).first().map(|sample| sample.ms)
    }

    /// Its value at any moment of its life, on a straight line between two frames.
    pub(super) fn value_at(&self, ms: f64) -> Option<f64> {
        let next = self.samples.partition_point(|sample| sample.at < ms);
        let (from, to) = (self.samples.get(next.checked_sub(1)?)?, self.samples.get(next)?);
        let share = (ms - from.at) / (to.at - from.at);
        Some(match self.glides(from, to) {
            true => from.ms + (to.ms - from.ms) * share,
            false if to.at - ms < (to.at - from.at).min(LONGEST_GLIDE_MS) / 2.0 => to.ms,
            false => from.ms,
        })
    }

    pub(super) fn glides(&self, from: &Sample, to: &Sample) -> bool {
        to.at - from.at <= LONGEST_GLIDE_MS && (to.ms - from.ms).abs() <= self.jump
    }

    /// The least change that means anything: most of a pixel, or what a 32-bit float can tell apart.
    pub(super) fn grain(&self) -> f64 {
        let size = self.samples.first().map_or(0.0, |sample| sample.ms.abs());
        (self.pixel.min(1.0) * 0.75).max(size * 2e-5).max(1e-4)
    }

    /// From its least value during `times` to its greatest.
    pub(super) fn reach(&self, times: &Range<f64>) -> f64 {
        let values = || self.during(times).iter().map(|sample| sample.ms);
        values()
            .reduce(f64::max)
            .zip(values().reduce(f64::min))
            .map_or(0.0, |(most, least)| most - least)
    }

    pub(super) fn moves_during(&self, times: &Range<f64>) -> bool {
        self.reach(times) > self.grain()
    }

    /// It still changes once the first moment of `times` is over.
    pub(super) fn goes_on_during(&self, times: &Range<f64>) -> bool {
        !self.steps(&(times.start + 500.0..times.end - 20.0)).is_empty()
    }

    /// Each change during `times`.
    pub(super) fn steps(&self, times: &Range<f64>) -> Vec<Sample> {
        moves(self.during(times)).collect()
    }

    /// How often it turns round, jumps apart.
    pub(super) fn turns(&self, times: &Range<f64>) -> usize {
        let steps = self.steps(times);
        let ways: Vec<bool> = steps
            .iter()
            .filter(|step| step.ms.abs() <= self.jump)
            .map(|step| step.ms > 0.0)
            .collect();
        ways.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    /// It changes at random in each frame, as a flame or a shaken screen does, and so has no speed.
    pub(super) fn flickers(&self) -> bool {
        let life = self.life();
        let (steps, turns) = (self.steps(&life), self.turns(&life));
        let is_quick = |pair: &&[Sample]| pair[1].at - pair[0].at < 20.0;
        turns >= 6
            && turns * 3 > steps.len()
            && steps.windows(2).filter(is_quick).count() * 2 > steps.len()
    }

    /// Whether the two are the same throughout `times`.
    pub(super) fn agrees_with(&self, other: &Series, times: &Range<f64>) -> bool {
        let (own, others) =
            (between(&self.samples, times.clone()), between(&other.samples, times.clone()));
        let agrees = |samples: &[Sample], with: &Series| {
            samples.iter().all(|it| {
                with.shown_at(it.at).is_some_and(|value| (value - it.ms).abs() <= self.grain())
            })
        };
        agrees(own, other) && agrees(others, self)
    }

    /// The distance that it covers during `times`, jumps apart.
    pub(super) fn travel(&self, times: &Range<f64>) -> f64 {
        sum(self.steps(times).iter().map(|step| step.ms.abs()).filter(|size| *size <= self.jump))
    }
}

/// Each change of value, dated when it was shown.
fn moves(samples: &[Sample]) -> impl Iterator<Item = Sample> {
    let changes =
        samples.windows(2).map(|pair| Sample { at: pair[1].at, ms: pair[1].ms - pair[0].ms });
    changes.filter(|change| change.ms != 0.0)
}
