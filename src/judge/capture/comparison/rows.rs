//! The figures by which two captures are compared, and when each is worse.
//!
//! Every test of frames grows with the length of each frame, so a capture that is faster in all of them fails none.

use super::chance::{Estimate, PASSAGE_TOLERANCE, TOLERANCE, is_worst_worse, most_by_chance};
use super::side::{Side, pace_of};
use crate::capture::Series;
use crate::judge::capture::facts::with_rate;
use crate::judge::capture::generated::Bursts;
use crate::judge::capture::late::period_ms;
use crate::judge::capture::screen::{share_despite_drops, shown_share};
use crate::judge::measures::{fps, mean};
use crate::judge::thresholds::stutter;
use crate::number::{grouped, to_fixed};
use crate::words::say;

/// The other capture's frames count as long from this much shorter, so that a pace at the limit does not flicker.
const LENIENCE: f64 = 1.3;
/// If the other's long frames keep to a timer they are no matter of luck, so this many times as many and this many more will do.
const REGULAR_FACTOR: f64 = 1.25;
const REGULAR_EXTRA: f64 = 3.0;
/// Delay differs more from run to run than frame time does.
const DELAY_TOLERANCE: f64 = 1.08;
const DELAY_TOLERANCE_MS: f64 = 1.0;

/// How a figure is ranked, and told of in a sentence.
pub(super) struct Ranking {
    /// Whether the first is worse than the second by more than chance.
    pub is_worse: fn(&Side, &Side) -> bool,
    /// A clause on how it went from the first to the second.
    pub change: fn(&Side, &Side) -> String,
}

pub(super) struct Figure {
    pub id: &'static str,
    pub name: String,
    /// `None` where a file cannot give it.
    pub text: fn(&Side) -> Option<String>,
    pub ranking: Option<Ranking>,
}

/// The figures that suit these two, in the order in which they make a reason.
pub(super) fn figures(sides: &[Side; 2]) -> Vec<Figure> {
    let either = |holds: fn(&Side) -> bool| sides.iter().any(holds);
    let long = grouped(sides[0].yardstick.long_ms);
    let has_long = either(|side| side.statistics.longest_ms > side.yardstick.long_ms);
    let mut of_frames = vec![slowest_passage(), percentile(), one_percent_low(), longest_frame()];
    if has_long {
        of_frames.insert(0, pace(&long));
        of_frames.extend([longest_run(&long), long_frames(&long)]);
    }
    if either(|side| side.study.survey.unevenness.is_some()) {
        of_frames.push(uneven_frames(&grouped(uneven_ms(&sides[0]))));
    }
    if either(|side| side.study.capture.is_sampled()) {
        // Samples miss most frames, so they can give a mean and little more.
        of_frames = [percentile(), one_percent_low()]
            .map(|figure| Figure { ranking: None, ..figure })
            .into();
    }
    let of_screen = [
        either(|side| share_despite_drops(&side.study.capture).is_some()).then(shown_rate),
        either(|side| side.study.survey.is_shown_unevenly()).then(late_pictures),
        Some(delay()),
    ];
    let all = [mean_frame()]
        .into_iter()
        .chain(of_frames)
        .chain(of_screen.into_iter().flatten())
        .chain(explanations());
    all.filter(|figure| sides.iter().any(|side| (figure.text)(side).is_some())).collect()
}

fn exceeds(a: f64, b: f64) -> bool {
    a > b * TOLERANCE
}

/// Whether the frames of `a` cost more than those of `b`, even when they are sped up by the tolerance.
fn costs_more(a: &Side, b: &Side, cost: impl Fn(f64) -> f64) -> bool {
    Estimate::of(&a.frame_ms, |ms| cost(ms / TOLERANCE)).exceeds(Estimate::of(&b.frame_ms, &cost))
}

fn tenths(value: f64) -> String {
    to_fixed(value, 1)
}

fn in_ms(ms: f64) -> String {
    tenths(ms) + " ms"
}

fn mean_frame() -> Figure {
    Figure {
        id: "mean",
        name: say!("Mean"),
        text: |side| Some(with_rate(side.mean_ms())),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let is_slower = exceeds(a.mean_ms(), b.mean_ms());
                if a.sample_ms.is_some() {
                    let less_rate = |ms: f64| if ms > 0.0 { -1.0 / ms } else { 0.0 };
                    return is_slower && (a.has_longer_tail() || costs_more(a, b, less_rate));
                }
                is_slower && (a.has_longer_tail() || is_pace_worse(a, b))
                    || costs_more(a, b, |ms| ms)
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(fps(side.mean_ms())));
                say!("the mean rate goes from {0} to {1} fps", from, to)
            },
        }),
    }
}

fn pace_ms(side: &Side) -> f64 {
    mean(side.frame_ms.iter().map(|ms| ms.min(side.yardstick.long_ms)))
}

fn is_pace_worse(a: &Side, b: &Side) -> bool {
    exceeds(pace_ms(a), pace_ms(b))
        && (a.has_more_slow_play || costs_more(a, b, |ms| ms.min(a.yardstick.long_ms)))
}

/// One freeze can hide a change in all the other frames from the mean.
fn pace(long: &str) -> Figure {
    Figure {
        id: "pace",
        name: say!("Mean, with no frame counted as over {0} ms", long),
        text: |side| Some(with_rate(pace_ms(side))),
        ranking: Some(Ranking {
            is_worse: is_pace_worse,
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(fps(pace_ms(side))));
                say!("the rate apart from hitches goes from {0} to {1} fps", from, to)
            },
        }),
    }
}

/// One heavy scene is a small part of the mean, and to the percentiles it is a single event that might be luck.
fn slowest_passage() -> Figure {
    Figure {
        id: "slowest-passage",
        name: say!("Slowest few seconds"),
        text: |side| Some(with_rate(pace_of(side.slowest_passage()))),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let (passage, other) = (a.slowest_passage(), b.slowest_passage());
                let usual_ms = pace_of(passage);
                let cut = |factor: f64| move |ms: f64| ms.min(usual_ms * 2.0) * factor;
                usual_ms > pace_of(other) * PASSAGE_TOLERANCE
                    && Estimate::of(passage, cut(1.0))
                        .exceeds(Estimate::of(other, cut(PASSAGE_TOLERANCE)))
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(fps(pace_of(side.slowest_passage()))));
                say!("the slowest few seconds go from {0} to {1} fps", from, to)
            },
        }),
    }
}

fn percentile() -> Figure {
    Figure {
        id: "p99",
        name: say!("99th percentile"),
        text: |side| Some(with_rate(side.statistics.p99_ms)),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let (a_ms, b_ms) = (a.statistics.p99_ms / TOLERANCE, b.statistics.p99_ms);
                exceeds(a_ms, b_ms)
                    && (a.has_longer_tail()
                        || costs_more(a, b, |ms| f64::from(ms > (a_ms + b_ms) / 2.0)))
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(side.statistics.p99_ms));
                say!("the 99th percentile goes from {0} to {1} ms", from, to)
            },
        }),
    }
}

fn one_percent_low() -> Figure {
    Figure {
        id: "one-percent-low",
        name: say!("1% low (mean of the slowest 1%)"),
        text: |side| Some(tenths(side.statistics.one_percent_low_fps) + " fps"),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let from_ms = a.statistics.p99_ms.min(b.statistics.p99_ms);
                exceeds(
                    b.statistics.one_percent_low_fps / TOLERANCE,
                    a.statistics.one_percent_low_fps,
                ) && (a.has_longer_tail() || costs_more(a, b, |ms| (ms - from_ms).max(0.0)))
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(side.statistics.one_percent_low_fps));
                say!("the 1% low goes from {0} to {1} fps", from, to)
            },
        }),
    }
}

fn longest_frame() -> Figure {
    Figure {
        id: "longest-frame",
        name: say!("Longest frame"),
        text: |side| Some(in_ms(side.statistics.longest_ms)),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let [(ms, long), (other_ms, others)] = [a, b].map(|side| {
                    (side.statistics.longest_ms, side.peaks_over(side.yardstick.long_ms))
                });
                is_worst_worse(ms, &long, other_ms, &others)
                    || a.has_more_bouts && ms > other_ms * LENIENCE
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(side.statistics.longest_ms));
                say!("the longest frame goes from {0} to {1} ms", from, to)
            },
        }),
    }
}

fn longest_run_ms(side: &Side) -> f64 {
    side.runs_over(side.yardstick.long_ms).iter().map(|run| run.ms).fold(0.0, f64::max)
}

fn longest_run(long: &str) -> Figure {
    Figure {
        id: "longest-run",
        name: say!("Longest run of frames over {0} ms", long),
        text: |side| Some(in_ms(longest_run_ms(side))),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let long_ms = a.yardstick.long_ms;
                let (runs, others) = (a.runs_over(long_ms), b.runs_over(long_ms));
                let other_ms = b.longest_ms(&b.runs_over(long_ms / LENIENCE));
                is_worst_worse(longest_run_ms(a), &runs, other_ms, &others)
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| grouped(longest_run_ms(side).round()));
                say!("the longest run of long frames goes from {0} to {1} ms", from, to)
            },
        }),
    }
}

fn long_frames_a_minute(side: &Side) -> f64 {
    side.a_minute(side.frames_over(side.yardstick.long_ms).len())
}

/// They must be more common by the minute and by the frame, or speeding up the frames between them would count.
fn has_more_long_frames(a: &Side, b: &Side) -> bool {
    let long_ms = a.yardstick.long_ms;
    let (long, others) = (a.frames_over(long_ms * TOLERANCE), b.frames_over(long_ms));
    let scale = a.times_as_long_as(b);
    let (count, expected) = (long.len() as f64, others.len() as f64 * scale);
    let is_regular = period_ms(&others, &b.frame_ms).is_some();
    let is_sure =
        a.has_longer_tail() || is_regular && count >= expected + REGULAR_EXTRA * scale.max(1.0);
    count > expected * REGULAR_FACTOR && (is_sure || costs_more(a, b, |ms| f64::from(ms > long_ms)))
}

fn long_frames(long: &str) -> Figure {
    Figure {
        id: "long-frames",
        name: say!("Frames over {0} ms, a minute", long),
        text: |side| Some(tenths(long_frames_a_minute(side))),
        ranking: Some(Ranking {
            is_worse: has_more_long_frames,
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(long_frames_a_minute(side)));
                say!(
                    "frames over {0} ms go from {1} to {2} a minute",
                    grouped(a.yardstick.long_ms),
                    from,
                    to
                )
            },
        }),
    }
}

/// A frame or a picture over this would be uneven at the yardstick's pace.
fn uneven_ms(side: &Side) -> f64 {
    stutter::CAPTURE_FRAME.limit(side.yardstick.usual_ms).ceil()
}

fn uneven_percent(side: &Side) -> String {
    tenths(side.frames_over(uneven_ms(side)).len() as f64 * 100.0 / side.frame_ms.len() as f64)
        + "%"
}

/// More missed refreshes in one scene hardly move the mean, and leave the slowest frames as long as they were.
fn uneven_frames(limit: &str) -> Figure {
    Figure {
        id: "uneven-frames",
        name: say!("Share of frames over {0} ms", limit),
        text: |side| Some(uneven_percent(side)),
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let limit_ms = uneven_ms(a);
                costs_more(a, b, |ms| f64::from(ms > limit_ms))
            },
            change: |a, b| {
                let [from, to] = [a, b].map(uneven_percent);
                say!(
                    "the share of frames over {0} ms goes from {1} to {2}",
                    grouped(uneven_ms(a)),
                    from,
                    to
                )
            },
        }),
    }
}

fn shown_fps(Side { study, .. }: &Side) -> Option<f64> {
    Some(shown_share(&study.capture)? * fps(study.statistics.mean_ms))
}

fn shown_rate() -> Figure {
    Figure {
        id: "shown",
        name: say!("Frames that reach the screen"),
        text: |side| shown_fps(side).map(|rate| tenths(rate) + " fps"),
        ranking: Some(Ranking {
            is_worse: |a, b| shown_fps(a).map(|rate| rate * PASSAGE_TOLERANCE) < shown_fps(b),
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(shown_fps(side).unwrap_or_default()));
                say!("the rate on the screen goes from {0} to {1} fps", from, to)
            },
        }),
    }
}

fn late_pictures_of(side: &Side) -> usize {
    side.study.survey.late_pictures.iter().filter(|late| late.ms > uneven_ms(side)).count()
}

fn late_pictures() -> Figure {
    Figure {
        id: "late-pictures",
        name: say!("Pictures that stay too long, a minute"),
        text: |side| {
            let is_known = side.study.capture.timings.display_interval_ms.is_recorded();
            is_known.then(|| tenths(side.a_minute(late_pictures_of(side))))
        },
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let others = late_pictures_of(b) as f64;
                late_pictures_of(a) as f64 > most_by_chance(others) * a.times_as_long_as(b).max(1.0)
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(side.a_minute(late_pictures_of(side))));
                say!("pictures that stay too long go from {0} to {1} a minute", from, to)
            },
        }),
    }
}

fn mean_of(side: &Side, series: &Series) -> Option<f64> {
    series.mean(side.study.survey.pace.all_frames())
}

/// Hitches have rows of their own.
fn delays_ms(Side { study, .. }: &Side) -> Vec<f64> {
    let (pace, delays) = (&study.survey.pace, &study.capture.timings.display_latency_ms);
    pace.calm(pace.all_frames()).filter_map(|frame| delays.at(frame)).collect()
}

fn delay() -> Figure {
    Figure {
        id: "delay",
        name: say!("Delay to the display"),
        text: |side| {
            Some(delays_ms(side)).filter(|all| !all.is_empty()).map(|all| in_ms(mean(all)))
        },
        ranking: Some(Ranking {
            is_worse: |a, b| {
                let allowed = |ms: f64| (ms * DELAY_TOLERANCE).max(ms + DELAY_TOLERANCE_MS);
                Estimate::of(&delays_ms(a), |ms| ms).exceeds(Estimate::of(&delays_ms(b), allowed))
            },
            change: |a, b| {
                let [from, to] = [a, b].map(|side| tenths(mean(delays_ms(side))));
                say!("the delay to the display goes from {0} to {1} ms", from, to)
            },
        }),
    }
}

/// These explain a change, and are not ranked: the CPU's time includes waiting, and a GPU with time to spare slows down.
fn explanations() -> [Figure; 6] {
    let unranked = |id, name, text| Figure { id, name, text, ranking: None };
    [
        unranked("bottleneck", say!("Bottleneck"), |side: &Side| {
            let slowest = side.study.survey.slowest();
            side.study
                .bottleneck()
                .map(|_| slowest.bottleneck.label().unwrap_or_else(|| say!("Unknown")))
        }),
        unranked("cpu", say!("CPU time a frame"), |side| {
            mean_of(side, &side.study.capture.timings.cpu_busy_ms).map(in_ms)
        }),
        unranked("gpu", say!("GPU time a frame"), |side| {
            mean_of(side, &side.study.capture.timings.gpu_busy_ms).map(in_ms)
        }),
        unranked("gpu-load", say!("GPU load"), |side| {
            mean_of(side, &side.study.capture.timings.gpu_load).map(|load| to_fixed(load, 0) + "%")
        }),
        unranked("generated", say!("Rate with generated frames"), |side| match side.study.bursts {
            Bursts::Generated { screen_fps, .. } => Some(tenths(screen_fps) + " fps"),
            Bursts::None | Bursts::Unexplained => None,
        }),
        unranked("pauses", say!("Pauses"), |Side { study, .. }| {
            study.capture.draws_on_change().then(|| grouped(study.survey.pauses.len() as f64))
        }),
    ]
}
