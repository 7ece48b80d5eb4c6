//! Frame generation in a file that does not mark it.
//!
//! A generator may hand over a real frame and those that it made in one burst, and leave the display to space them out.
//! Each burst is then one frame of the game's.

use crate::capture::{Capture, Series, Timings};
use crate::judge::measures::{Distribution, frame_rate, is_near, median, sum};
use std::ops::Range;

/// Presents are looked at this many at a time, because a game can switch its generator on and off.
const WINDOW: usize = 48;
/// A present follows another at once if the gap is under this share of the long gaps around it.
const AT_ONCE: f64 = 0.15;
const LONG_PERCENTILE: f64 = 0.9;
/// A window is in bursts if it has this many, and this share of its presents follow another at once.
const FEWEST_BURSTS: usize = 6;
const FOLLOWING_SHARE: f64 = 0.4;
/// The display is even if this share of presents reach it, this near to the median interval.
const EVEN_SHARE: f64 = 0.85;
const EVEN_WITHIN: f64 = 0.25;
/// Fewer windows in bursts than this are an accident, unless the capture has no more.
const FEWEST_WINDOWS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Bursts {
    None,
    /// The display does not show them evenly, or the file does not say, so they are left as they are.
    Unexplained,
    Generated {
        game_fps: f64,
        screen_fps: f64,
        ms: f64,
    },
}

/// The gap under which a present of this window follows another at once, if the window is in bursts.
fn burst_gap_ms(gaps: &[f64]) -> Option<f64> {
    let is_short = |ms: &&f64| **ms < gaps.iter().copied().fold(0.0, f64::max) * AT_ONCE;
    // Most captures have no short gap at all, and are spared the sort.
    gaps.iter().copied().reduce(f64::min).iter().find(is_short)?;
    let gap_ms = Distribution::of(gaps.to_vec()).percentile(LONG_PERCENTILE) * AT_ONCE;
    let following = gaps.iter().filter(|ms| **ms < gap_ms).count();
    let bursts = gaps.windows(2).filter(|pair| pair[0] >= gap_ms && pair[1] < gap_ms).count();
    (bursts >= FEWEST_BURSTS && following as f64 >= gaps.len() as f64 * FOLLOWING_SHARE)
        .then_some(gap_ms)
}

fn is_shown_evenly(timings: &Timings, presents: Range<usize>) -> bool {
    let shown: Vec<f64> = timings.display_interval_ms.values(presents.clone()).collect();
    let usual_ms = median(&shown);
    let even = shown.iter().filter(|ms| is_near(**ms, usual_ms, EVEN_WITHIN)).count();
    even as f64 >= presents.len() as f64 * EVEN_SHARE
}

/// Makes one frame of each burst, if the bursts are a generator's.
pub(super) fn fold_bursts(capture: &mut Capture) -> Bursts {
    // A capture that a page has kept was folded before it was saved.
    if capture.timings.are_bursts_folded {
        return rates_of_folded(capture);
    }
    let gaps = &capture.frame_ms;
    let window = |index: usize| index * WINDOW..gaps.len().min((index + 1) * WINDOW);
    let limits: Vec<_> = gaps.chunks(WINDOW).map(burst_gap_ms).collect();
    let in_bursts = || (0..limits.len()).filter(|index| limits[*index].is_some());
    if capture.is_sampled() || in_bursts().count() < FEWEST_WINDOWS.min(limits.len()) {
        return Bursts::None;
    }
    let even = in_bursts().filter(|index| is_shown_evenly(&capture.timings, window(*index)));
    if even.count() * 2 <= in_bursts().count() {
        return Bursts::Unexplained;
    }
    // Generation seldom starts or stops just where a window does.
    let limit_ms = |present: usize| {
        let index = present / WINDOW;
        [index, index + 1, index.saturating_sub(1)].into_iter().find_map(|i| *limits.get(i)?)
    };
    // The gap before a burst belongs to it, so the presents that open a file have no whole frame.
    let follows = |present: &usize| limit_ms(*present).is_some_and(|ms| gaps[*present] < ms);
    let starts: Vec<usize> = (0..gaps.len()).filter(|present| !follows(present)).collect();
    let ends = starts.iter().copied().skip(1).chain([gaps.len()]);
    let frames: Vec<_> = starts.iter().zip(ends).map(|(start, end)| *start..end).collect();
    capture.frame_ms =
        frames.iter().map(|burst| sum(gaps[burst.clone()].iter().copied())).collect();
    capture.timings = folded(&capture.timings, &frames);
    rates_of_folded(capture)
}

fn rates_of_folded(Capture { frame_ms, timings, .. }: &Capture) -> Bursts {
    let bursts = || (0..frame_ms.len()).filter(|frame| timings.presents.at(*frame) > Some(1.0));
    let ms = sum(bursts().map(|frame| frame_ms[frame]));
    let game_fps = frame_rate(bursts().count(), ms);
    let screen_fps = game_fps * timings.presents.mean(bursts()).unwrap_or(1.0);
    Bursts::Generated { game_fps, screen_fps, ms }
}

/// Work adds up over a burst. The rest is that of its first present.
fn folded(timings: &Timings, frames: &[Range<usize>]) -> Timings {
    let by = |value: &dyn Fn(Range<usize>) -> Option<f64>| {
        let mut series = Series::default();
        frames
            .iter()
            .enumerate()
            .for_each(|(frame, burst)| series.set(frame, value(burst.clone())));
        series
    };
    let total = |series: &Series| by(&|burst| series.values(burst).reduce(|a, b| a + b));
    let first = |series: &Series| by(&|burst| series.values(burst).next());
    Timings {
        cpu_busy_ms: total(&timings.cpu_busy_ms),
        gpu_busy_ms: total(&timings.gpu_busy_ms),
        gpu_load: first(&timings.gpu_load),
        // It tells of the generator's queue, and not of the game's.
        until_rendered_ms: Series::default(),
        display_latency_ms: first(&timings.display_latency_ms),
        display_interval_ms: first(&timings.display_interval_ms),
        sync_interval: first(&timings.sync_interval),
        presents: by(&|burst| Some(burst.len() as f64)),
        are_bursts_folded: true,
    }
}
