//! A capture's findings in words. People count frames from 1.

use super::findings::{Finding, START_UP_MS, Unevenness};
use super::study::Study;
use super::survey::Hitch;
use crate::judge::measures::fps;
use crate::number::{grouped, to_fixed};
use crate::words::{Joined, say};

fn seconds(ms: f64) -> String {
    to_fixed(ms / 1000.0, if ms < 1000.0 { 2 } else { 1 })
}

fn rate(frame_ms: f64) -> String {
    to_fixed(fps(frame_ms), u32::from(frame_ms > 100.0))
}

impl Finding<'_> {
    /// Its name for programs, and the lesson that explains it.
    pub(super) fn kind_and_lesson(&self) -> (&'static str, Option<&'static str>) {
        match self {
            Finding::Hitches { .. } => ("hitches", Some("tunnelling")),
            Finding::Overload { .. } => ("overload", Some("catch-up")),
            Finding::Dips { .. } => ("dips", Some("catch-up")),
            Finding::Uneven { .. } => ("uneven", Some("steady-30")),
            Finding::Capped { .. } => ("capped", Some("steady-30")),
            Finding::Beat { .. } => ("beat", Some("beat")),
            Finding::Samples | Finding::Rates => ("samples", None),
            Finding::Short => ("short", None),
            Finding::Clean => ("clean", None),
        }
    }

    pub(super) fn text(&self, study: &Study, tick_hz: f64) -> String {
        let (Study { survey, statistics, .. }, frames) = (study, study.frame_ms().len() as f64);
        let ticks = to_fixed(tick_hz, 2);
        match *self {
            Finding::Hitches { worst, every_ms, may_be_start_up, worst_after_start_up, .. } => {
                let sentences = [
                    Some(say!("Isolated hitches: {0}.", survey.hitches.len())),
                    Some(worst_hitch(worst)),
                    every_ms.map(regular_hitches),
                    may_be_start_up.then(start_up),
                    worst_after_start_up.filter(|_| may_be_start_up).map(later_hitch),
                ];
                sentences.into_iter().flatten().joined(" ")
            }
            Finding::Overload { total_ms, mean_ms, .. } => say!(
                "Sustained overload: for {0} s of {1} s, frames took about {2} ms against a step of {3} ms. A fixed rate would run slow there, and a catch-up loop would need extra updates.",
                seconds(total_ms),
                seconds(survey.total_ms),
                to_fixed(mean_ms, 1),
                to_fixed(1000.0 / tick_hz, 1)
            ),
            Finding::Dips { count, worst } => say!(
                "Dips: {0}. In the worst, the rate falls from {1} to {2} fps for {3} s, starting at frame {4}. Look at what the game was doing there: no loop can draw frames that it has no time for.",
                count,
                rate(survey.usual_ms),
                rate(worst.mean_ms()),
                seconds(worst.ms),
                worst.frames.start + 1
            ),
            Finding::Uneven { ref pattern, .. } => {
                let count = say!(
                    "Uneven frames: {0} of {1} are much longer than the frames around them, and the mean is {2} fps.",
                    grouped(survey.uneven.count as f64),
                    grouped(frames),
                    rate(survey.total_ms / frames)
                );
                format!("{count} {}", unevenness(pattern))
            }
            Finding::Capped { fps } => say!(
                "Held at {0} fps, as a cap or vsync would hold it. If that is meant, it is no fault: at {1} ticks a second, a catch-up loop runs {2} updates a frame.",
                to_fixed(fps, 1),
                ticks,
                to_fixed(tick_hz / fps, 1)
            ),
            Finding::Beat { every_ms, .. } => say!(
                "A beat: steady frames at {0} a second do not line up with {1} ticks a second, so about every {2} a frame gets one update more or fewer than the rest, even where none is late.",
                to_fixed(survey.common_fps, 2),
                ticks,
                if every_ms < 1000.0 {
                    to_fixed(every_ms, 0) + " ms"
                } else {
                    seconds(every_ms) + " s"
                }
            ),
            Finding::Samples => say!(
                "These are {0} samples, not every frame. They average {1} ms ({2} fps), and the slowest is {3} ms. What happened between them is unknown, so hitches and beats can be neither found nor ruled out. Log every frame for a diagnosis.",
                grouped(frames),
                to_fixed(statistics.mean_ms, 1),
                rate(statistics.mean_ms),
                to_fixed(statistics.longest_ms, 1)
            ),
            Finding::Rates => say!(
                "Nothing stands out, but a column of rates may hold averages, which hide hitches. Log frame times to be sure."
            ),
            Finding::Short => say!(
                "Nothing stands out, but {0} s is too short to tell. Capture a minute of play.",
                seconds(survey.total_ms)
            ),
            Finding::Clean => say!(
                "A clean bill for these {0} s: no hitch, no slow stretch, and no steady beat against {1} ticks a second. Uneven frames: {2} of {3}.",
                seconds(survey.total_ms),
                ticks,
                survey.uneven.count,
                grouped(frames)
            ),
        }
    }
}

fn worst_hitch(Hitch { frames, ms, usual_ms }: &Hitch) -> String {
    let (ms, usual) = (to_fixed(*ms, 1), to_fixed(*usual_ms, 1));
    match frames.len() {
        1 => say!(
            "The worst is frame {0}, which took {1} ms among frames of {2} ms.",
            frames.end,
            ms,
            usual
        ),
        _ => say!(
            "The worst spans frames {0} to {1}, which took {2} ms together, among frames of {3} ms.",
            frames.start + 1,
            frames.end,
            ms,
            usual
        ),
    }
}

fn regular_hitches(every_ms: f64) -> String {
    say!(
        "They come about every {0} s, which points to work on a timer, such as saving or collecting garbage.",
        seconds(every_ms)
    )
}

fn start_up() -> String {
    say!("It comes in the first {0} s, so it may be start-up and not play.", seconds(START_UP_MS))
}

fn later_hitch(Hitch { frames, ms, .. }: &Hitch) -> String {
    say!("The worst after that is {0} ms, at frame {1}.", to_fixed(*ms, 1), frames.start + 1)
}

fn unevenness(pattern: &Unevenness) -> String {
    match pattern {
        Unevenness::Alternating => {
            say!(
                "Short and long frames alternate, so the mean rate looks better than the game does."
            )
        }
        Unevenness::MissedRefreshes => say!(
            "Most last twice as long, as when a frame misses a refresh. A steady lower rate can look smoother."
        ),
        Unevenness::Irregular => say!("That shows as stutter, even at a high mean rate."),
    }
}
