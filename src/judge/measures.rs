//! The plain measures of a series of frames, each defined once for every judge.
//!
//! A series may come from a simulated lane, from a visitor's loop or from a capture. A measure gives a number and
//! never a verdict: the numbers that verdicts turn on are in [`super::thresholds`]. Times are in milliseconds.
#![allow(dead_code, reason = "the checks and the diagnosis are on their way")]

/// Adds in order, starting from zero, so the same series always gives the same bits.
pub(crate) fn sum(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |total, value| total + value)
}

/// The mean, or 0 of nothing.
pub(crate) fn mean(values: &[f64]) -> f64 {
    sum(values.iter().copied()) / values.len().max(1) as f64
}

/// The share that some frames are of all, or 0 of none.
pub(crate) fn share(some: u64, all: u64) -> f64 {
    some as f64 / all.max(1) as f64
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

/// The frame rate at which frames take `frame_ms` each.
pub(crate) fn fps(frame_ms: f64) -> f64 {
    1000.0 / frame_ms
}

/// The frame rate of `frames` frames that took `total_ms` together.
pub(crate) fn frame_rate(frames: usize, total_ms: f64) -> f64 {
    1000.0 * frames as f64 / total_ms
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
    Distribution::of(values.to_vec()).median()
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

    pub(crate) fn median(&self) -> f64 {
        self.0.get(self.0.len() / 2).copied().unwrap_or_default()
    }

    /// The least value that a share of the values do not exceed, or 0 of nothing.
    pub(crate) fn percentile(&self, share: f64) -> f64 {
        let rank = (self.0.len() as f64 * share).ceil() as usize;
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }

    /// The length that half of the time is spent at or under. By count, a menu at 500 fps would outvote the game.
    pub(crate) fn median_by_time(&self) -> f64 {
        let mut left = self.total() / 2.0;
        let is_halfway = |ms: &f64| {
            left -= ms;
            left <= 0.0
        };
        self.0.iter().copied().find(is_halfway).unwrap_or_default()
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
        assert_eq!((frames.median(), frames.percentile(0.99)), (101.0, 198.0));
        assert_eq!(frames.one_percent_low_fps(), 2000.0 / 399.0);
    }

    #[test]
    fn many_short_frames_do_not_outvote_the_time_spent_in_long_ones() {
        let frames = Distribution::of([vec![2.0; 100], vec![20.0; 11]].concat());
        assert_eq!((frames.median(), frames.median_by_time()), (2.0, 20.0));
    }

    #[test]
    fn measures_of_nothing_are_zero() {
        assert_eq!([sum([]), mean(&[]), rms([]), median(&[])].map(f64::to_bits), [0; 4]);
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
