//! The plain measures of a series of frames, each defined once for every judge.
//!
//! A series may come from a simulated lane, from a visitor's loop or from a capture. A measure gives a number and
//! never a verdict: the numbers that verdicts turn on are in [`super::thresholds`]. Times are in milliseconds.

use std::ops::Range;

/// Adds in order, starting from zero, so the same series always gives the same bits.
pub(crate) fn sum(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |total, value| total + value)
}

/// The share that some frames are of all, or 0 of none.
pub(crate) fn share(some: u64, all: u64) -> f64 {
    some as f64 / all.max(1) as f64
}

/// The mean, or 0 of nothing.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(total, count): (f64, usize), value: f64| (total + value, count + 1);
    let (total, count) = values.into_iter().fold((0.0, 0), add);
    total / count.max(1) as f64
}

/// The mean frame, from frames that were sampled at even times. A long frame is sampled more often, so rates are averaged.
pub(crate) fn mean_of_timed(sample_ms: &[f64]) -> f64 {
    1.0 / mean(sample_ms.iter().filter(|ms| **ms > 0.0).map(|ms| 1.0 / ms))
}

/// The root mean square, or 0 of nothing. Of motion errors, this is judder.
pub(crate) fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(squares, count): (f64, usize), value: f64| (squares + value * value, count + 1);
    let (squares, count) = values.into_iter().fold((0.0, 0), add);
    (squares / count.max(1) as f64).sqrt()
}

/// From each value to the next. Of the times at which frames came, these are the frame times.
pub(crate) fn changes(values: &[f64]) -> impl Iterator<Item = f64> {
    values.windows(2).map(|pair| pair[1] - pair[0])
}

/// How much further the game moved between two pictures than the real time between them.
pub(crate) fn motion_error(game_ms: f64, real_ms: f64) -> f64 {
    game_ms - real_ms
}

/// Something that happened at a time and has a length: an update and its step, or a picture and its game time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub at: f64,
    pub ms: f64,
}

/// The part of a series, which is in order of time, that falls in `times`.
pub(crate) fn between(samples: &[Sample], times: Range<f64>) -> &[Sample] {
    let count_before = |time| samples.partition_point(|sample| sample.at < time);
    &samples[count_before(times.start)..count_before(times.end)]
}

pub(crate) fn total(samples: &[Sample]) -> f64 {
    sum(samples.iter().map(|sample| sample.ms))
}

/// The first of the samples that are furthest from zero, if any is. A nanosecond makes no difference.
pub(crate) fn peak(samples: impl IntoIterator<Item = Sample>) -> Option<Sample> {
    samples.into_iter().fold(None, |peak, sample| {
        let highest = peak.map_or(0.0, |peak| peak.ms.abs());
        if sample.ms.abs() > highest + 1e-6 { Some(sample) } else { peak }
    })
}

/// The wait from each time to the next, dated at its start.
pub(crate) fn gaps(times: impl IntoIterator<Item = f64>) -> Vec<Sample> {
    let times: Vec<f64> = times.into_iter().collect();
    times.iter().zip(changes(&times)).map(|(&at, ms)| Sample { at, ms }).collect()
}

/// The [`motion_error`] of each picture but the first.
pub(crate) fn motion_errors(pictures: &[Sample]) -> impl Iterator<Item = Sample> {
    pictures.iter().zip(pictures.iter().skip(1)).map(|(last, next)| Sample {
        at: next.at,
        ms: motion_error(next.ms - last.ms, next.at - last.at),
    })
}

/// Game time over real time during `times`, from a game's updates.
///
/// Updates come in bursts, and each burst pays for the time before it. So the speed is taken from the end of one
/// burst to the end of another, and the size of a step plays no part. If those two do not span most of `times`,
/// or the updates give out early, all of it counts.
pub(crate) fn game_speed(steps: &[Sample], times: Range<f64>) -> f64 {
    let (steps, real_ms) = (between(steps, times.clone()), times.end - times.start);
    let pauses = gaps(steps.iter().map(|step| step.at));
    let longest_ms = peak(pauses.iter().copied()).map_or(0.0, |pause| pause.ms);
    let ends_burst = |pause: &Sample| pause.ms >= longest_ms / 4.0;
    if let Some(first) = pauses.iter().position(ends_burst)
        && let Some(last) = pauses.iter().rposition(ends_burst)
    {
        let spanned_ms = steps[last].at - steps[first].at;
        let lasts_to_the_end = times.end - steps[pauses.len()].at <= longest_ms * 2.0;
        if spanned_ms > real_ms * 0.8 && lasts_to_the_end {
            return total(&steps[first + 1..=last]) / spanned_ms;
        }
    }
    total(steps) / real_ms
}

/// The frame rate at which frames take `frame_ms` each.
pub(crate) fn fps(frame_ms: f64) -> f64 {
    1000.0 / frame_ms
}

/// The frame rate of `frames` frames that took `total_ms` together.
pub(crate) fn frame_rate(frames: usize, total_ms: f64) -> f64 {
    1000.0 * frames as f64 / total_ms
}

/// How many of a series, which is in order of time, come in each second of `times`.
pub(crate) fn rate_during(samples: &[Sample], times: Range<f64>) -> f64 {
    frame_rate(between(samples, times.clone()).len(), times.end - times.start)
}

/// How far `value` is from `target`, as a share of the target.
pub(crate) fn relative_error(value: f64, target: f64) -> f64 {
    (value / target - 1.0).abs()
}

/// Whether `value` is within a share of `usual`, on either side.
pub(crate) fn is_near(value: f64, usual: f64, share: f64) -> bool {
    (value - usual).abs() <= usual * share
}

/// The first of the items that are largest by `size`.
pub(crate) fn first_largest<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> f64,
) -> Option<T> {
    items.into_iter().reduce(|most, item| if size(&most) >= size(&item) { most } else { item })
}

/// The middle value, or the larger of the middle two, or 0 of nothing.
pub(crate) fn median(values: &[f64]) -> f64 {
    nth_smallest(values.to_vec(), values.len() / 2)
}

/// The value that `count` others are no larger than, or 0 if there is none. It spares a sort of millions of frames.
pub(crate) fn nth_smallest(mut values: Vec<f64>, count: usize) -> f64 {
    if count < values.len() { *values.select_nth_unstable_by(count, f64::total_cmp).1 } else { 0.0 }
}

/// A series in order of size, for the measures that do not care when a frame came.
pub(crate) struct Distribution(Vec<f64>);

impl Distribution {
    pub(crate) fn of(mut values: Vec<f64>) -> Distribution {
        values.sort_unstable_by(f64::total_cmp);
        Distribution(values)
    }

    /// Adding the smallest first loses the least to rounding.
    pub(crate) fn total(&self) -> f64 {
        sum(self.0.iter().copied())
    }

    pub(crate) fn mean(&self) -> f64 {
        self.total() / self.0.len().max(1) as f64
    }

    /// The least value that a share of the values do not exceed, or 0 of nothing.
    pub(crate) fn percentile(&self, share: f64) -> f64 {
        let rank = (self.0.len() as f64 * share).ceil() as usize;
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }

    /// The length that a share of the time is spent at or under. By count, a menu at 500 fps would outvote the game.
    pub(crate) fn percentile_by_time(&self, share: f64) -> f64 {
        let mut left = self.total() * share;
        let is_reached = |ms: &f64| {
            left -= ms;
            left <= 0.0
        };
        self.0.iter().copied().find(is_reached).unwrap_or_default()
    }

    /// The `count` largest values, or all that there are, smallest first.
    pub(crate) fn largest(&self, count: usize) -> &[f64] {
        &self.0[self.0.len().saturating_sub(count)..]
    }

    /// The frame rate of the slowest 1% of frames taken together.
    pub(crate) fn one_percent_low_fps(&self) -> f64 {
        let slowest = self.largest(self.0.len().div_ceil(100));
        frame_rate(slowest.len(), sum(slowest.iter().copied()))
    }
}

/// How much longer than its neighbours a frame must be to stand out: both by a factor and by a time.
#[derive(Clone, Copy)]
pub(crate) struct Excess {
    pub factor: f64,
    pub ms: f64,
}

impl Excess {
    /// The longest frame that does not stand out among frames of `usual_ms`.
    pub(crate) fn limit(self, usual_ms: f64) -> f64 {
        (usual_ms * self.factor).max(usual_ms + self.ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_a_value_of_the_series() {
        let frames = Distribution::of((1..=200).rev().map(f64::from).collect());
        assert_eq!((median(&frames.0), frames.percentile(0.99)), (101.0, 198.0));
        assert_eq!(frames.one_percent_low_fps(), 2000.0 / 399.0);
    }

    #[test]
    fn many_short_frames_do_not_outvote_the_time_spent_in_long_ones() {
        let frames = Distribution::of([vec![2.0; 100], vec![20.0; 11]].concat());
        assert_eq!((median(&frames.0), frames.percentile_by_time(0.5)), (2.0, 20.0));
    }

    #[test]
    fn game_speed_does_not_depend_on_the_step_but_sees_a_game_that_stops() {
        let updates = |ms: f64, until: f64| -> Vec<Sample> {
            (0..(until / ms) as u32).map(|i| Sample { at: f64::from(i + 1) * ms, ms }).collect()
        };
        for step_ms in [1.0, 16.0, 700.0] {
            assert_eq!(game_speed(&updates(step_ms, 10_000.0), 1000.0..10_000.0), 1.0);
        }
        assert_eq!(game_speed(&updates(10.0, 8990.0), 0.0..10_000.0), 0.899);
        assert_eq!(game_speed(&[], 0.0..10_000.0), 0.0);
    }

    #[test]
    fn measures_of_nothing_are_zero() {
        assert_eq!(
            [sum([]), Distribution::of(Vec::new()).mean(), rms([]), median(&[])].map(f64::to_bits),
            [0; 4]
        );
    }

    #[test]
    fn rms_weighs_large_changes_more_and_ignores_their_sign() {
        assert_eq!(rms(changes(&[0.0, 1.0, -6.0])), 5.0);
    }

    #[test]
    fn of_equals_the_first_is_the_largest() {
        assert_eq!(first_largest([(0, 1.0), (1, 3.0), (2, 3.0)], |item| item.1), Some((1, 3.0)));
    }
}
