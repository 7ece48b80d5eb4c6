//! A capture in one sentence, and its stretches as a page or a program is given them.

use super::cause::Cause;
use super::cuts::ALIKE;
use super::generated::Bursts;
use super::phrases::rate;
use super::slowdown::{Shape, find_slowdown};
use super::stretch::Stretch;
use super::study::Study;
use crate::number::{grouped, percent, to_fixed};
use crate::record::record;
use crate::words::{Joined, say};

/// A slide is the story of a capture if it takes over this share of the time.
const SLIDING_SHARE: f64 = 0.75;
/// The share of the time in pauses is given if it is over this.
const NOTABLE_PAUSES: f64 = 0.1;

record! {
    /// The frames from `from` up to but not including `to`.
    struct StretchSummary {
        from: usize,
        to: usize,
        mean_ms: f64,
        bottleneck: String,
        /// Its rate, hitches apart, and its bottleneck if that is known, in a few words each.
        rate: String,
        limit: Option<String>,
    }
}

impl Cause {
    pub(super) fn label(self) -> Option<String> {
        match self {
            Cause::Gpu => Some("GPU".into()),
            Cause::Cpu => Some("CPU".into()),
            Cause::Display => Some(say!("Vsync")),
            Cause::Unknown => None,
        }
    }
}

/// Whether two stretches differ only in their bottleneck.
fn have_one_rate(a: &Stretch, b: &Stretch) -> bool {
    a.pace_ms.max(b.pace_ms) < a.pace_ms.min(b.pace_ms) * ALIKE.sqrt()
}

fn whole_seconds(ms: f64) -> String {
    to_fixed(ms / 1000.0, 0)
}

impl Study {
    /// Samples have none.
    pub(crate) fn stretches(&self) -> Vec<StretchSummary> {
        let summary = |stretch: &Stretch| StretchSummary {
            from: stretch.frames.start,
            to: stretch.frames.end,
            mean_ms: stretch.ms / stretch.frames.len() as f64,
            bottleneck: stretch.bottleneck.name().into(),
            rate: rate(if self.survey.is_mostly_paused() {
                self.statistics.mean_ms
            } else {
                stretch.pace_ms
            }) + " fps",
            limit: stretch.bottleneck.label(),
        };
        self.survey.stretches.iter().filter(|_| !self.capture.is_sampled()).map(summary).collect()
    }

    pub(crate) fn summary(&self) -> String {
        if self.capture.is_sampled() {
            let samples = grouped(self.frame_ms().len() as f64);
            return say!("Averages {0} fps over {1} samples.", rate(self.mean_frame_ms()), samples);
        }
        if self.survey.is_mostly_paused() {
            return say!("Draws too seldom to show a frame rate.");
        }
        let clauses = [
            self.generation_clause(),
            self.limit_clause(),
            self.fault_clause(),
            self.pause_clause(),
        ];
        self.pace_sentence(&clauses.into_iter().flatten().joined(""))
    }

    /// Each of the `clauses` brings its own comma, since languages write theirs differently.
    fn pace_sentence(&self, clauses: &str) -> String {
        let (stretches, pace) = (&self.survey.stretches, &self.survey.pace);
        if let Some(slide) = find_slowdown(stretches)
            && slide.shape == Shape::Slide
            && slide.ms() > self.statistics.total_ms * SLIDING_SHARE
        {
            let (from, to) = (rate(slide.fast_ms), rate(slide.slow_ms));
            let frames = slide.sliding_frames(pace);
            let [before, during] =
                [0..frames.start, frames.clone()].map(|frames| whole_seconds(self.ms_of(frames)));
            return match slide.frames().start == 0 && frames.start > 0 {
                true => say!(
                    "Runs at {0} fps for {1} s, then slides to {2}{3}.",
                    from,
                    before,
                    to,
                    clauses
                ),
                false => {
                    say!("Slides from {0} to {1} fps over {2} s{3}.", from, to, during, clauses)
                }
            };
        }

        let part = |alike: &[Stretch]| {
            let (first, last) = (&alike[0], &alike[alike.len() - 1]);
            (pace.mean_ms(first.frames.start..last.frames.end), last.end_ms() - first.start_ms)
        };
        let parts: Vec<(f64, f64)> = stretches.chunk_by(have_one_rate).map(part).collect();
        match parts[..] {
            [(only, _)] if matches!(self.bursts, Bursts::Unexplained) => {
                say!("Presents {0} frames a second{1}.", rate(only), clauses)
            }
            [(only, _)] => say!("Runs at {0} fps{1}.", rate(only), clauses),
            [(first, ms), (last, _)] => {
                say!(
                    "Runs at {0} fps for {1} s, then at {2}{3}.",
                    rate(first),
                    whole_seconds(ms),
                    rate(last),
                    clauses
                )
            }
            [(first, first_ms), (second, second_ms), (last, _)] => say!(
                "Runs at {0} fps for {1} s, at {2} for {3} s, then at {4}{5}.",
                rate(first),
                whole_seconds(first_ms),
                rate(second),
                whole_seconds(second_ms),
                rate(last),
                clauses
            ),
            _ => {
                let paces = || parts.iter().map(|(pace_ms, _)| *pace_ms);
                let (slowest, fastest) =
                    (paces().fold(0.0, f64::max), paces().fold(f64::MAX, f64::min));
                say!("Runs at between {0} and {1} fps{2}.", rate(slowest), rate(fastest), clauses)
            }
        }
    }

    fn generation_clause(&self) -> Option<String> {
        let Bursts::Generated { screen_fps, .. } = self.bursts else { return None };
        Some(say!(", shown at {0} with generated frames", to_fixed(screen_fps, 0)))
    }

    fn limit_clause(&self) -> Option<String> {
        let (stretches, slowest) = (&self.survey.stretches, self.survey.slowest());
        // After "then at 70", the clause is read as being about that last rate.
        let is_last =
            matches!(&stretches[..], [first, last] if last.pace_ms > first.pace_ms * ALIKE);
        let is_alike = |stretch: &Stretch| {
            stretch.bottleneck == slowest.bottleneck && stretch.is_held() == slowest.is_held()
        };
        let when = if is_last || stretches.iter().all(is_alike) {
            String::new()
        } else if stretches.iter().all(|stretch| have_one_rate(stretch, slowest)) {
            say!(" for part of the time")
        } else {
            say!(" at its slowest")
        };
        let is_inferred = self.is_inferred(slowest.bottleneck);
        Some(match slowest.bottleneck {
            Cause::Gpu if is_inferred => say!(", probably held back by the GPU{0}", when),
            Cause::Gpu => say!(", held back by the GPU{0}", when),
            Cause::Cpu if slowest.may_be_asleep() => {
                say!(", held back by the CPU or a cap{0}", when)
            }
            Cause::Cpu if is_inferred => say!(", probably held back by the CPU{0}", when),
            Cause::Cpu => say!(", held back by the CPU{0}", when),
            Cause::Display => say!(", paced by vsync{0}", when),
            Cause::Unknown if slowest.is_held() && self.capture.presenting.is_some() => {
                say!(", as if capped{0}", when)
            }
            Cause::Unknown => return None,
        })
    }

    fn pause_clause(&self) -> Option<String> {
        let share = self.paused_share();
        match share > NOTABLE_PAUSES {
            true => Some(say!(", with pauses for {0} of the time", percent(share))),
            false => (share > 0.0).then(|| say!(", between pauses")),
        }
    }

    /// The rates leave out what is brief, so the sentence must not.
    fn fault_clause(&self) -> Option<String> {
        let survey = &self.survey;
        Some(match (survey.hitches.len(), survey.dips.len()) {
            _ if !survey.stills.is_empty() => say!(", with frames that never reach the screen"),
            (1, _) => {
                say!(", apart from one hitch of {0} ms", grouped(survey.hitches[0].ms.round()))
            }
            (count @ 2.., _) => say!(", apart from {0} hitches", grouped(count as f64)),
            (_, 1) => say!(", with one dip"),
            (_, count @ 2..) => say!(", with {0} dips", grouped(count as f64)),
            _ if survey.unevenness.is_some() => say!(", with uneven frames"),
            _ if survey.is_shown_unevenly() => say!(", shown unevenly"),
            _ => return None,
        })
    }
}
